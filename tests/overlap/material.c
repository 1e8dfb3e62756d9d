/* The ready material. */
#include "overlap/pool.h"

/* A level square 8 m wide, whose u runs along X. Its normals and colours are constants. */
static void draw_square(stage *s, const dfx_overlap *overlap, dfx_gl_surface surface) {
    stage_vertex strip[4];
    for (int i = 0; i < 4; i++) {
        const int u = i % 2, v = i / 2;
        strip[i] = (stage_vertex){{8 * u - 4, 0, 4 - 8 * v}, {3, 4, 0}, {u, v}, {1, 0.5f, 0, 0.5f}};
    }
    surface.size = sizeof surface;
    stage_draw_surface(s, overlap, &surface, strip, 4);
    assert_string_equal(stage_message(s), "");
}

/* Looks straight down at a black floor, and takes the target's values as linear. */
static stage *open_over_floor(float depth) {
    stage *s = stage_open(&(stage_desc){.camera = {.position = {0, 10, 0}, .ortho_height = 5}});
    const solid floor = level(-depth, 40);
    s->frame.color_space = DFX_COLOR_LINEAR;
    pool_begin(s, &floor, 1);
    return s;
}

static dfx_overlap white_surface(void) {
    return (dfx_overlap){sizeof(dfx_overlap), .base_color = {1, 1, 1, 1}, .distance = 0.1f};
}

TEST(it_draws_what_a_games_own_shader_does_under_every_depth_convention) {
    const solid box = {SOLID_BOX, .size = {2, 2, 2}, .rotation = {0, 30, 10}, .color = {0, 0, 1, 1}};
    const dfx_overlap overlap = white_within(1, DFX_MEASURE_VERTICAL);
    for (int trial = 0; trial < 2 * DEPTH_KINDS; trial++) {
        const uint32_t mode = trial & 1 ? DFX_GL_STATE_LEAVE : DFX_GL_STATE_RESTORE;
        stage *s = stage_open(&(stage_desc){.camera = {.position = {1, 4, 7}}, .depth = trial / 2, .state_mode = mode});
        pool_begin(s, &box, 1);
        const picture own = pool_draw_as(s, "dfx_overlap_srgb(u_color)", level(0.25f, 4), &overlap);
        pool_begin(s, &box, 1);
        draw_square(s, &overlap, (dfx_gl_surface){.model = {0.5f, [5] = 1, [10] = 0.5f, [13] = 0.25f, [15] = 1}});
        assert_between(160 * 120 - picture_count(own, 0) - picture_count(own, 0x0000FF), 200, 3000);
        assert_between(picture_differences(own, stage_read(s), 2), 0, 5);
        stage_close(s);
    }
}

TEST(it_writes_no_depth) {
    const dfx_overlap overlap = white_surface();
    solid below = level(-0.5f, 40);
    below.color[0] = 1;
    stage *s = open_over_floor(1);
    draw_square(s, &overlap, (dfx_gl_surface){0});
    assert_int_equal(picture_count(stage_read(s), 0xFFFFFF), 160 * 120);
    stage_draw(s, &below, 1);
    assert_int_equal(picture_count(stage_read(s), 0xFF0000), 160 * 120);
    stage_close(s);
}

TEST(a_texture_is_the_base_that_overlap_is_mixed_into) {
    const uint8_t texels[] = {255, 0, 0, 255, 0, 0, 102, 255};
    dfx_overlap overlap = white_within(1, DFX_MEASURE_VIEW);
    memcpy(overlap.base_color, overlap.color, sizeof overlap.color);
    stage *s = open_over_floor(0.8f);
    const GLuint texture = stage_texture(s, 2, 1, texels);
    draw_square(s, &overlap, (dfx_gl_surface){.uv_attribute = STAGE_UV, .texture = texture});
    const picture shot = stage_read(s);
    assert_int_equal(picture_rgb(shot, 40, 60), 0xFF3333);
    assert_int_equal(picture_rgb(shot, 120, 60), 0x333385);
    stage_delete_texture(s, texture);
    stage_close(s);
}

TEST(vertex_colours_are_in_the_frames_colour_space_and_blend) {
    const dfx_overlap overlap = white_surface();
    const solid floor = level(-1, 40);
    stage *s = open_over_floor(1);
    for (uint32_t space = 0; space < 2; space++) {
        s->frame.color_space = space;
        pool_begin(s, &floor, 1);
        draw_square(s, &overlap, (dfx_gl_surface){.color_attribute = STAGE_COLOR});
        const uint8_t *pixel = picture_at(stage_read(s), 80, 60);
        assert_near(pixel[0], 127.5, 1);
        assert_near(pixel[1], 63.75, 1);
    }
    stage_close(s);
}

static double red_under_light(dfx_gl_surface surface) {
    const dfx_overlap overlap = white_surface();
    surface.light.sun_color[0] = 0.5f;
    surface.light.sky_color[0] = 0.2f;
    stage *s = open_over_floor(1);
    draw_square(s, &overlap, surface);
    const int red = red_at(stage_read(s), 80, 60);
    stage_close(s);
    return red / 255.0;
}

TEST(light_follows_the_normal_or_else_the_face) {
    assert_near(red_under_light((dfx_gl_surface){.light.to_sun = {0, 7, 0}}), 0.2 + 0.5, 0.005);
    assert_near(red_under_light((dfx_gl_surface){.light.to_sun = {0, -1, 0}}), 0.2, 0.005);
    dfx_gl_surface leaning = {.normal_attribute = STAGE_NORMAL, .light.to_sun = {1, 0, 0}};
    assert_near(red_under_light(leaning), 0.2 + 0.5 * 0.6, 0.005);
    /* Mirrored in X and twice as high, the normal (3, 4, 0) becomes (-3, 2, 0). */
    leaning = (dfx_gl_surface){
        .model = {-1, [5] = 2, [10] = 1, [15] = 1}, .normal_attribute = STAGE_NORMAL, .light.to_sun = {-1}};
    assert_near(red_under_light(leaning), 0.2 + 0.5 * 3 / sqrt(13), 0.005);
}

TEST(a_light_with_only_a_direction_is_daylight) {
    const dfx_overlap overlap = white_surface();
    stage *s = open_over_floor(1);
    draw_square(s, &overlap, (dfx_gl_surface){.light.to_sun = {0, -1, 0}});
    assert_between(red_at(stage_read(s), 80, 60), 50, 130);
    draw_square(s, &overlap, (dfx_gl_surface){.light.to_sun = {0, 1, 0}});
    assert_int_equal(red_at(stage_read(s), 80, 60), 255);
    stage_close(s);
}

TEST(lit_water_glints_only_towards_the_sun) {
    dfx_overlap water = {sizeof water};
    assert_ok(dfx_overlap_set_preset(&water, DFX_OVERLAP_WATER));
    for (int overhead = 0; overhead < 2; overhead++) {
        stage *s = open_over_floor(100);
        draw_square(s, &water,
                    (dfx_gl_surface){.light.to_sun = {overhead ? 0 : 3, 1, 0}, .light.sun_color = {1, 1, 1}});
        const picture shot = stage_read(s);
        int glints = 0;
        for (int i = 0; i < 160 * 120; i++) {
            glints += shot.bytes[4 * i] > 128;
        }
        assert_between(glints, overhead ? 200 : 0, overhead ? 160 * 120 / 2 : 0);
        stage_close(s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_draws_what_a_games_own_shader_does_under_every_depth_convention),
        cmocka_unit_test(it_writes_no_depth),
        cmocka_unit_test(a_texture_is_the_base_that_overlap_is_mixed_into),
        cmocka_unit_test(vertex_colours_are_in_the_frames_colour_space_and_blend),
        cmocka_unit_test(light_follows_the_normal_or_else_the_face),
        cmocka_unit_test(a_light_with_only_a_direction_is_daylight),
        cmocka_unit_test(lit_water_glints_only_towards_the_sun),
    };
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
