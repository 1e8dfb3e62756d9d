/* Many subjects in one draw, and throngs of subjects with a draw each. */
#include "crowd_shaders.h"
#include "highlight/ways.h"

#include <stdlib.h>

/* A colour that tells the number, with no blue. */
static uint32_t rgb_of(int number) {
    return (uint32_t)(1 + number % 255) << 16 | (uint32_t)(1 + number / 255) << 8;
}

static dfx_style numbered(int number, float outline_width) {
    const float color[4] = {(float)(1 + number % 255) / 255, (float)(rgb_of(number) >> 8 & 255) / 255, 0, 1};
    dfx_style style = {.size = sizeof style, .outline_width = outline_width};
    memcpy(outline_width > 0 ? style.outline_color : style.fill_color, color, sizeof color);
    return style;
}

static stage *open_pixels(int width, int height) {
    stage *s = stage_open(&(stage_desc){width, height, pixel_lens(height)});
    s->frame.color_space = DFX_COLOR_LINEAR;
    return s;
}

TEST(members_look_and_measure_as_they_do_one_by_one) {
    stage *s = open_pixels(320, 160);
    solid shapes[7];
    dfx_style styles[6];
    for (int i = 0; i < 6; i++) {
        shapes[i] = pixel_box(s, 28 + 50 * i, 50 + 3 * i, 14, 40, 0);
        styles[i] = outline_style((float)(1 + 2 * i));
        glm_vec4_ucopy((vec4){0, 0.2f * (float)i, 1, 0.8f}, styles[i].fill_color);
        styles[i].pattern = (uint32_t)i % 4;
    }
    shapes[6] = pixel_box(s, 0, 0, 320, 70, 30);
    const picture expected = shoot_declared(s, ONE_BY_ONE, styles, shapes, 6, 7);
    assert_true(picture_count(expected, RED) > 500 && picture_count(expected, GREEN) > 1000);
    for (way how = AS_A_CROWD; how < WAYS; how++) {
        /* A crowd keeps distances to a 32nd of a pixel. */
        assert_int_equal(picture_differences(shoot_declared(s, how, styles, shapes, 6, 7), expected, 9), 0);
        for (int i = 0; i < 6; i++) {
            assert_int_equal(measure(s, i + 1).pixels, 14 * 40);
            assert_near(measure(s, i + 1).hidden, (20 - 3 * i) / 40.0, 1e-6);
        }
    }
    stage_close(s);
}

TEST(a_members_wide_line_has_its_width) {
    stage *s = open_pixels(200, 160);
    solid member = pixel_box(s, 90, 70, 14, 20, 0);
    member.color[2] = 1;
    const picture plain = shoot_plain(s, &member, 1);
    for (int width = 15; width < 70; width += 13) {
        const dfx_style style = outline_style((float)width);
        assert_outlined(shoot_declared(s, AS_A_CROWD, &style, &member, 1, 1), plain, BLUE, width, 1, AT_ANY_ANGLE);
    }
    stage_close(s);
}

TEST(the_nearer_member_has_its_line_over_the_other) {
    stage *s = open_pixels(160, 120);
    for (int near = 0; near < 2; near++) {
        const dfx_style styles[] = {numbered(100, 3), numbered(200, 3)};
        const solid shapes[] = {pixel_box(s, 30, 30, 50, 50, near == 0 ? 9 : 0),
                                pixel_box(s, 60, 50, 50, 50, near == 1 ? 9 : 0)};
        for (way how = 0; how < WAYS; how++) {
            const picture shot = shoot_declared(s, how, styles, shapes, 2, 2);
            for (int x = 20; x < 120; x++) {
                const bool on_first = (x >= 27 && x < 30) || (near == 0 && x >= 80 && x < 83);
                const bool on_second = (x >= 110 && x < 113) || (near == 1 && x >= 57 && x < 60);
                assert_int_equal(picture_rgb(shot, x, 65), on_first ? rgb_of(100) : on_second ? rgb_of(200) : BLACK);
            }
        }
    }
    stage_close(s);
}

TEST(fills_that_overlap_have_no_seam_where_no_line_is_drawn) {
    stage *s = open_pixels(160, 120);
    const solid shapes[] = {{SOLID_DISC, {-10, 3, 0}, {70, 70, 1}},
                            {SOLID_DISC, {12, -4, 9}, {70, 70, 1}},
                            pixel_box(s, 0, 0, 160, 120, 50)};
    dfx_style styles[] = {red_fill, red_fill};
    for (int lined = 0; lined < 2; lined++) {
        styles[0].outline_color[3] = styles[1].outline_color[3] = (float)lined;
        for (way how = 0; how < WAYS; how++) {
            const picture shot = shoot_declared(s, how, styles, shapes, 2, 3);
            EACH_PIXEL(shot) {
                if (hypot(x - 70, y - 63) < 32 && picture_at(shot, x, y)[0] < 253) {
                    picture_keep(shot, "seam");
                    fail_msg("way %d, lined %d: pixel %d, %d is %06X", how, lined, x, y, picture_rgb(shot, x, y));
                }
            }
        }
    }
    stage_close(s);
}

enum { ACROSS = 40, UP = 25, CELL = 8, INSTANCES = ACROSS * UP };

static void draw_instances(void *user, uint32_t index) {
    (void)index;
    stage_draw_vertices(user, GL_TRIANGLE_STRIP, 4, INSTANCES, false);
}

TEST(one_instanced_draw_gives_a_thousand_members_a_style_and_an_id_each) {
    static dfx_style styles[INSTANCES];
    static dfx_mark marks[INSTANCES];
    stage *s = open_pixels(ACROSS * CELL, UP * CELL);
    for (int i = 0; i < INSTANCES; i++) {
        const solid square = pixel_box(s, i % ACROSS * CELL + 2, i / ACROSS * CELL + 2, 4, 4, 0);
        styles[i] = numbered(i, 0);
        marks[i] = mark_of(&square, &styles[i], i + 1);
    }
    /* It ends in the middle of the 21st row. */
    stage_draw(s, (solid[]){pixel_box(s, 0, 0, ACROSS * CELL, 20 * CELL + 4, 30)}, 1);
    const GLuint solids = s->program;
    s->program = stage_program("", crowd_shaders[0].text, crowd_shaders[1].text);
    mat4 world_to_clip, view, projection;
    memcpy(view, s->frame.view, sizeof view);
    memcpy(projection, s->frame.projection, sizeof projection);
    glm_mat4_mul(projection, view, world_to_clip);
    stage_set_floats(s, "u_world_to_clip", world_to_clip[0], 16);
    assert_ok(stage_highlight(s, &(dfx_highlights){.size = sizeof(dfx_highlights),
                                                   .user = s,
                                                   .draw_crowd = draw_instances,
                                                   .crowds = &(dfx_crowd){sizeof(dfx_crowd), INSTANCES, marks},
                                                   .crowd_count = 1}));
    const picture shot = stage_read(s);
    for (int i = 0; i < INSTANCES; i++) {
        const int row = i / ACROSS;
        assert_int_equal(picture_rgb(shot, i % ACROSS * CELL + 3, row * CELL + 2), row <= 20 ? rgb_of(i) : BLACK);
        assert_int_equal(measure(s, i + 1).pixels, 16);
        assert_near(measure(s, i + 1).hidden, row < 20 ? 1 : row == 20 ? 0.5 : 0, 1e-6);
    }
    stage_delete_program(s->program);
    s->program = solids;
    stage_close(s);
}

/* More overlap at one place than there are stencil values to tell them apart, and the list is in no order. */
TEST(a_throng_of_separate_draws_shows_the_nearest_at_each_pixel) {
    enum { CARDS = 150 };
    stage *s = open_pixels(320, 60);
    solid shapes[CARDS + 1];
    dfx_style styles[CARDS];
    for (int i = 0; i < CARDS; i++) {
        const int place = i * 67 % CARDS;
        shapes[i] = pixel_box(s, 2 + place, 10, 160, 40, (float)place - 100);
        styles[i] = numbered(place, 0);
    }
    shapes[CARDS] = pixel_box(s, 0, 0, 320, 60, 200);
    const picture shot = shoot_declared(s, ONE_BY_ONE, styles, shapes, CARDS, CARDS + 1);
    assert_between(stage_stats(s).flushes, 0, 1);
    for (int x = 0; x < 320; x++) {
        const int place = x - 2 < CARDS ? x - 2 : CARDS - 1;
        assert_int_equal(picture_rgb(shot, x, 30), x < 2 || x >= 2 + place + 160 ? BLACK : rgb_of(place));
    }
    stage_close(s);
}

TEST(five_thousand_subjects_with_ids_all_keep_their_highlights) {
    enum { SPECKS = 5000 };
    static solid shapes[SPECKS + 1];
    static dfx_style styles[SPECKS];
    stage *s = open_pixels(400, 200);
    for (int i = 0; i < SPECKS; i++) {
        shapes[i] = pixel_box(s, i % 100 * 4 + 1, i / 100 * 4 + 1, 2, 2, 0);
        styles[i] = red_fill;
    }
    shapes[SPECKS] = pixel_box(s, 0, 0, 400, 200, 50);
    assert_int_equal(picture_count(shoot_declared(s, ONE_BY_ONE, styles, shapes, SPECKS, SPECKS + 1), RED), 4 * SPECKS);
    assert_int_equal(measure(s, SPECKS).pixels, 4);
    stage_close(s);
}

static void draw_nothing(void *user, uint32_t index) {
    (void)user;
    (void)index;
}

static void check_refused(stage *s, const dfx_highlights *all, dfx_result result, const char *named) {
    stage_clear(s);
    assert_int_equal(stage_highlight(s, all), result);
    assert_contains(stage_message(s), named);
    assert_int_equal(picture_count(stage_read(s), BLACK), 160 * 120);
}

TEST(a_list_that_makes_no_sense_is_refused_by_name) {
    stage *s = open_pixels(160, 120);
    const dfx_mark boxless = {sizeof boxless, .style = &red_fill};
    dfx_crowd crowd = {sizeof crowd, 1, &boxless};
    dfx_highlights all = {.size = sizeof all, .crowds = &crowd, .crowd_count = 1};
    check_refused(s, &all, DFX_ERROR_ARGUMENT, "draw_crowd is NULL");
    all.draw_crowd = draw_nothing;
    check_refused(s, &all, DFX_ERROR_ARGUMENT, "member has no box");
    crowd.members = NULL;
    check_refused(s, &all, DFX_ERROR_ARGUMENT, "crowd.members is NULL");
    crowd.count = UINT32_MAX;
    check_refused(s, &all, DFX_ERROR_LIMIT, "List fewer");
    check_refused(s, &(dfx_highlights){sizeof all, 1, &boxless}, DFX_ERROR_ARGUMENT, "draw_subject is NULL");
    check_refused(s, NULL, DFX_ERROR_ARGUMENT, "NULL");
    stage_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(members_look_and_measure_as_they_do_one_by_one),
        cmocka_unit_test(a_members_wide_line_has_its_width),
        cmocka_unit_test(the_nearer_member_has_its_line_over_the_other),
        cmocka_unit_test(fills_that_overlap_have_no_seam_where_no_line_is_drawn),
        cmocka_unit_test(one_instanced_draw_gives_a_thousand_members_a_style_and_an_id_each),
        cmocka_unit_test(a_throng_of_separate_draws_shows_the_nearest_at_each_pixel),
        cmocka_unit_test(five_thousand_subjects_with_ids_all_keep_their_highlights),
        cmocka_unit_test(a_list_that_makes_no_sense_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
