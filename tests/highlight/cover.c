/* Surfaces close to a subject: doors that hide it, and floors and held things that do not. */
#include "highlight/ways.h"

#include <stdlib.h>

static const solid floor_slab = {SOLID_BOX, {0, -0.5f, 0}, {60, 1, 60}};
static const lens cameras[] = {{{0, 1.2f, 3}, {0, 1, 0}}, {{1.8f, 2.2f, 2.4f}, {0, 1, 0}}, {{-2, 0.6f, 2}, {0, 1, 0}}};

static dfx_style fill_and_lines(float width) {
    dfx_style style = outline_style(width);
    memcpy(style.fill_color, red_fill.fill_color, sizeof style.fill_color);
    return style;
}

static int count_tinted(picture shot) {
    int tinted = 0;
    EACH_PIXEL(shot) {
        tinted += picture_at(shot, x, y)[0] > 0;
    }
    return tinted;
}

TEST(a_thin_door_hides_all_of_one_who_stands_against_it) {
    /* Wholly behind it, half behind its edge, and crouched behind a low wall. */
    const solid covers[] = {{SOLID_BOX, {0, 1, 0.18f}, {3, 2.4f, 0.04f}},
                            {SOLID_BOX, {-0.45f, 1, 0.18f}, {0.9f, 2, 0.04f}},
                            {SOLID_BOX, {0, 0.55f, 0.2f}, {3, 1.1f, 0.08f}}};
    for (int samples = 1; samples <= 4; samples += 3) {
        stage *s = stage_open(&(stage_desc){.camera = cameras[0], .samples = samples});
        for (int i = 0; i < 9; i++) {
            const solid shapes[] = {{SOLID_BOX, {0, 0.9f, 0}, {0.5f, 1.1f, 0.3f}},
                                    {SOLID_BALL, {0, 1.6f, 0}, {0.3f, 0.3f, 0.3f}},
                                    covers[i % 3],
                                    floor_slab};
            s->desc.camera = cameras[i / 3];
            assert_true(assert_filled_where_hidden(s, shoot_either_way(s, &red_fill, shapes, 2, 4), shapes, 2, 4) >
                        100);
        }
        stage_close(s);
    }
}

TEST(a_key_is_hidden_just_behind_a_door_a_small_lid_and_a_trapdoor) {
    const solid key = {SOLID_BOX, {0, 1, 0}, {0.12f, 0.04f, 0.04f}};
    const solid covers[] = {{SOLID_BOX, {0, 1, 0.045f}, {0.9f, 2, 0.04f}},
                            {SOLID_BOX, {0, 1, 0.045f}, {0.3f, 0.3f, 0.04f}},
                            {SOLID_BOX, {0, 1.045f, 0}, {9, 0.04f, 9}}};
    stage *s = stage_open(&(stage_desc){.camera = {{0.3f, 1.8f, 1}, {0, 1, 0}}});
    for (int i = 0; i < COUNT_OF(covers); i++) {
        const solid shapes[] = {key, covers[i]};
        assert_true(assert_filled_where_hidden(s, shoot_either_way(s, &red_fill, shapes, 1, 2), shapes, 1, 2) > 20);
        assert_near(measure(s, 1).hidden, 1, 0);
    }
    stage_close(s);
}

TEST(a_held_sword_rifle_or_shield_hides_nothing) {
    const solid held[] = {{SOLID_BOX, {0.1f, 1.1f, 0.19f}, {0.05f, 1.3f, 0.02f}, {0, 0, 30}},
                          {SOLID_BOX, {0, 1.1f, 0.2f}, {1.1f, 0.15f, 0.06f}, {0, 0, -10}},
                          {SOLID_DISC, {0.15f, 1, 0.21f}, {0.6f, 0.6f}}};
    for (int samples = 1; samples <= 4; samples += 3) {
        stage *s = stage_open(&(stage_desc){.camera = cameras[0], .samples = samples});
        for (int i = 0; i < 9; i++) {
            const solid shapes[] = {{SOLID_BOX, {0, 0.9f, 0}, {0.6f, 1.7f, 0.3f}}, held[i % 3], floor_slab};
            s->desc.camera = cameras[i / 3];
            s->desc.camera.position[0] /= 8;
            assert_int_equal(count_tinted(shoot_either_way(s, &red_fill, shapes, 1, 3)), 0);
        }
        stage_close(s);
    }
}

TEST(a_shoulder_that_sinks_into_a_wall_stays_unlit) {
    const solid shapes[] = {{SOLID_BALL, {0, 1, 0}, {0.6f, 0.6f, 0.6f}}, {SOLID_BOX, {-0.76f, 1, 0}, {1, 9, 9}}};
    stage *s = stage_open(&(stage_desc){.camera = {{0.1f, 1.3f, 1.5f}, {0, 1, 0}}});
    assert_int_equal(count_tinted(shoot_either_way(s, &red_fill, shapes, 1, 2)), 0);
    stage_close(s);
}

/* Nothing is red, and the green line runs round the blue pixels and nowhere else. */
static void assert_outlined_where_it_shows(stage *s, const solid *shapes, int count) {
    const dfx_style style = fill_and_lines(3);
    double *distances = distances_to(shoot_plain(s, shapes, count), BLUE);
    picture shot = shoot_either_way(s, &style, shapes, 1, count);
    int line = 0;
    EACH_PIXEL(shot) {
        double away = distances[y * shot.width + x];
        const uint8_t *color = picture_at(shot, x, y);
        line += color[1] == 255;
        if (color[0] > 0 || (away > 5.5 && color[1] > 0) || (away == 2 && color[1] < 128)) {
            picture_keep(shot, "dipped");
            fail_msg("turned %g: pixel %d, %d is %06X, %.1f away", shapes->rotation[2], x, y, picture_rgb(shot, x, y),
                     away);
        }
    }
    assert_true(line > 50);
    free(distances);
}

TEST(a_shape_that_dips_into_the_floor_is_outlined_where_it_shows) {
    const float angles[] = {3, 10, 25, 50, 90};
    const lens views[] = {{{0, 1.5f, 4}, {0, 0, 0}}, {{2, 4, 1.5f}, {0, 0, 0}}};
    stage *s = stage_open(&(stage_desc){.camera = views[0]});
    for (int view = 0; view < COUNT_OF(views); view++) {
        s->desc.camera = views[view];
        for (int i = 0; i < COUNT_OF(angles); i++) {
            const solid plank = {SOLID_BOX, {0, 0, 0}, {2.6f, 0.08f, 0.3f}, {0, 0, angles[i]}, {0, 0, 1}};
            assert_outlined_where_it_shows(s, (solid[]){plank, floor_slab}, 2);
        }
        const solid ball = {SOLID_BALL, {0, -0.2f, 0}, {1.5f, 1.5f, 1.5f}, .color = {0, 0, 1}};
        assert_outlined_where_it_shows(s, (solid[]){ball, floor_slab}, 2);
    }
    stage_close(s);
}

TEST(a_floor_or_a_table_hides_what_is_under_it) {
    const solid figure = {SOLID_BOX, {0, 0.9f, 0}, {0.5f, 1.8f, 0.3f}};
    const solid covers[] = {{SOLID_BOX, {0, 2, 0}, {30, 0.1f, 30}}, {SOLID_BOX, {0, 0.9f, 0.7f}, {3, 0.05f, 1}}};
    stage *s = stage_open(&(stage_desc){.camera = {{0.5f, 3.5f, 3}, {0, 1, 0}}});
    for (int i = 0; i < COUNT_OF(covers); i++) {
        const solid shapes[] = {figure, covers[i], floor_slab};
        assert_true(assert_filled_where_hidden(s, shoot_either_way(s, &red_fill, shapes, 1, 3), shapes, 1, 3) > 100);
    }
    stage_close(s);
}

/* The pixels of this colour that have none like them among their eight neighbours. */
static int count_lone(picture shot, int channel) {
    int lone = 0;
    EACH_PIXEL(shot) {
        int around = 0;
        for (int i = 0; i < 9; i++) {
            around += (picture_rgb(shot, x + i % 3 - 1, y + i / 3 - 1) >> (16 - 8 * channel) & 255) > 32;
        }
        lone += around == 1 && picture_at(shot, x, y)[channel] > 128;
    }
    return lone;
}

TEST(a_sword_through_a_wall_is_filled_from_where_it_enters_with_no_lone_pixels) {
    const dfx_style lines = outline_style(2);
    for (int samples = 1; samples <= 4; samples += 3) {
        stage *s = stage_open(&(stage_desc){.camera = {{1.6f, 1.5f, 1.6f}, {0, 1, 0}}, .samples = samples});
        for (int turn = 0; turn < 8; turn++) {
            const solid shapes[] = {
                {SOLID_BOX, {0, 1, 0}, {0.03f, 0.09f, 1.6f}, {11 * turn - 40, -9 * turn, 20 * turn}, {0, 0, 1}},
                {SOLID_BOX, {0, 1, -0.02f}, {9, 9, 0.04f}}};
            picture filled = shoot_either_way(s, &red_fill, shapes, 1, 2);
            int unfilled = 0;
            EACH_PIXEL(filled) {
                unfilled += isfinite(stage_cast(s, shapes, 1, x, y)) && picture_rgb(filled, x, y) == BLACK;
            }
            /* Depth cannot tell which side of the wall the pixels are on that touch it: a row, or with MSAA two. */
            assert_between(unfilled, 0, samples > 1 ? 14 : 7);
            picture shot = shoot_either_way(s, &lines, shapes, 1, 2);
            assert_int_equal(count_lone(shot, 0) + count_lone(shot, 1), 0);
        }
        stage_close(s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        BOTH_WAYS(a_thin_door_hides_all_of_one_who_stands_against_it),
        BOTH_WAYS(a_key_is_hidden_just_behind_a_door_a_small_lid_and_a_trapdoor),
        BOTH_WAYS(a_held_sword_rifle_or_shield_hides_nothing),
        BOTH_WAYS(a_shoulder_that_sinks_into_a_wall_stays_unlit),
        BOTH_WAYS(a_shape_that_dips_into_the_floor_is_outlined_where_it_shows),
        BOTH_WAYS(a_floor_or_a_table_hides_what_is_under_it),
        BOTH_WAYS(a_sword_through_a_wall_is_filled_from_where_it_enters_with_no_lone_pixels),
    };
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
