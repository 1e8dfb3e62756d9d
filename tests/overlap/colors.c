/* From a gap to a colour: curves, alpha, sRGB and the switch. The surface lies 0.25 m over a blue floor. */
#include "overlap/pool.h"

static const uint8_t *draw_over_floor(const char *result, const dfx_overlap *overlap, const vec4 color) {
    solid floor = level(0, 40);
    solid surface = level(0.25f, 40);
    floor.color[2] = 1;
    memcpy(surface.color, color, sizeof surface.color);
    stage *s = stage_open(&(stage_desc){.width = 8, .height = 8, .camera = {.position = {0, 10, 0}}});
    pool_begin(s, &floor, 1);
    const picture shot = pool_draw_as(s, result, surface, overlap);
    stage_close(s);
    return picture_at(shot, 4, 4);
}

static void expect_color(const uint8_t *pixel, double red, double green, double blue) {
    assert_near(pixel[0], 255 * red, 1.5);
    assert_near(pixel[1], 255 * green, 1.5);
    assert_near(pixel[2], 255 * blue, 1.5);
}

TEST(each_curve_has_its_value_at_a_quarter_and_none_past_the_distance) {
    const double shares[] = {[DFX_CURVE_LINEAR] = 0.75,
                             [DFX_CURVE_SMOOTH] = 0.84375,
                             [DFX_CURVE_NARROW] = 0.5625,
                             [DFX_CURVE_WIDE] = 0.9375,
                             [DFX_CURVE_STEP] = 1};
    for (int curve = 0; curve < COUNT_OF(shares); curve++) {
        dfx_overlap overlap = white_within(1, DFX_MEASURE_VIEW);
        overlap.curve = (uint32_t)curve;
        expect_color(draw_over_floor("dfx_overlap(u_color)", &overlap, (vec4){0, 1, 0, 1}), shares[curve], 1,
                     shares[curve]);
        overlap.distance = 0.24f;
        expect_color(draw_over_floor("dfx_overlap(u_color)", &overlap, (vec4){0, 1, 0, 1}), 0, 1, 0);
    }
}

TEST(the_blended_picture_is_linear_in_the_gap_when_alphas_differ) {
    /* Half of opaque white, and half of 20% red over blue. */
    const dfx_overlap overlap = white_within(0.5f, DFX_MEASURE_VIEW);
    expect_color(draw_over_floor("dfx_overlap(u_color)", &overlap, (vec4){1, 0, 0, 0.2f}), 0.6, 0.5, 0.9);
}

TEST(a_soft_particle_fades_without_darkening) {
    dfx_overlap overlap = {sizeof overlap};
    assert_ok(dfx_overlap_set_preset(&overlap, DFX_OVERLAP_SOFT_PARTICLES));
    /* smoothstep(0, 1, 0.25) = 0.15625 of its alpha is left. */
    expect_color(draw_over_floor("dfx_overlap(u_color)", &overlap, (vec4){1, 1, 0, 0.8f}), 0.125, 0.125, 0.875);
}

TEST(a_shader_in_srgb_mixes_in_linear_light) {
    /* sRGB 0.5 is 0.214. Halfway to white are 0.5 and 0.607, which sRGB writes as 0.735 and 0.802. */
    const dfx_overlap overlap = white_within(0.5f, DFX_MEASURE_VIEW);
    expect_color(draw_over_floor("dfx_overlap_srgb(u_color)", &overlap, (vec4){0, 0.5f, 1, 1}), 0.735, 0.802, 1);
}

TEST(switched_off_every_preset_keeps_the_surfaces_colour_and_reads_no_gap) {
    for (uint32_t preset = 0; preset <= DFX_OVERLAP_SOFT_PARTICLES; preset++) {
        dfx_overlap overlap = {sizeof overlap};
        assert_ok(dfx_overlap_set_preset(&overlap, preset));
        overlap.flags = DFX_OVERLAP_OFF;
        expect_color(draw_over_floor("dfx_overlap(u_color)", &overlap, (vec4){0.4f, 0.2f, 0, 0.5f}), 0.2, 0.1, 0.5);
        expect_color(draw_over_floor("vec4(dfx_overlap_gap() == DFX_NO_OVERLAP)", &overlap, (vec4){0}), 1, 1, 1);
    }
}

TEST(a_shader_may_take_its_colour_from_the_settings) {
    dfx_overlap overlap = white_within(1, DFX_MEASURE_VIEW);
    overlap.base_color[1] = 0.6f;
    expect_color(draw_over_floor("dfx_overlap(dfx_overlap_base_color())", &overlap, (vec4){0}), 0.75, 0.9, 0.75);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_curve_has_its_value_at_a_quarter_and_none_past_the_distance),
        cmocka_unit_test(the_blended_picture_is_linear_in_the_gap_when_alphas_differ),
        cmocka_unit_test(a_soft_particle_fades_without_darkening),
        cmocka_unit_test(a_shader_in_srgb_mixes_in_linear_light),
        cmocka_unit_test(switched_off_every_preset_keeps_the_surfaces_colour_and_reads_no_gap),
        cmocka_unit_test(a_shader_may_take_its_colour_from_the_settings),
    };
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
