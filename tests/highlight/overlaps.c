/* Several subjects in one frame. */
#include "highlight/shots.h"

#include <stdlib.h>

static dfx_style colored(uint32_t rgb, float outline_width) {
    dfx_style style = {.size = sizeof style, .outline_width = outline_width};
    const float color[4] = {rgb >> 16 ? 1 : 0, rgb & GREEN ? 1 : 0, rgb & BLUE ? 1 : 0, 1};
    memcpy(outline_width ? style.outline_color : style.fill_color, color, sizeof color);
    return style;
}

TEST(the_nearer_subject_wins_whether_hidden_or_in_plain_view) {
    stage *s = stage_open(&(stage_desc){.camera = pixel_lens(120)});
    solid shapes[] = {pixel_box(s, 20, 20, 80, 80, 0), pixel_box(s, 60, 40, 80, 40, 10),
                      pixel_box(s, 0, 60, 160, 60, 20)};
    shapes[1].color[2] = 1;
    dfx_style styles[] = {colored(RED, 0), colored(GREEN, 0)};
    picture shot = shoot_each(s, styles, shapes, 2, 3);
    assert_int_equal(picture_count(shot, GREEN), 80 * 20);
    assert_int_equal(picture_count(shot, BLUE), 80 * 20);
    assert_int_equal(picture_count(shot, RED), 80 * 40 - 40 * 20);

    styles[0].flags = DFX_STYLE_THROUGH_SUBJECTS;
    assert_int_equal(picture_count(shoot_each(s, styles, shapes, 2, 3), RED), 80 * 40 + 40 * 20);
    stage_close(s);
}

TEST(subjects_that_pass_through_each_other_win_pixel_by_pixel) {
    const solid shapes[] = {{SOLID_QUAD, {0, 0, 0}, {3, 2}, {0, 40, 0}},
                            {SOLID_QUAD, {0, 0, 0}, {3, 2}, {0, -40, 0}},
                            {SOLID_QUAD, {0, 0, 3}, {9, 9}}};
    stage *s = stage_open(&(stage_desc){.camera = {{0, 0, 5}}});
    picture shot = shoot_each(s, (dfx_style[]){colored(RED, 0), colored(GREEN, 0)}, shapes, 2, 3);
    for (int x = 50; x < 110; x++) {
        bool first = stage_cast(s, &shapes[0], 1, x, 60) < stage_cast(s, &shapes[1], 1, x, 60);
        assert_int_equal(picture_rgb(shot, x, 60), first ? RED : GREEN);
    }
    stage_close(s);
}

TEST(the_order_does_not_matter_when_the_atlas_is_too_small_for_both) {
    stage *s = stage_open(&(stage_desc){.camera = pixel_lens(120)});
    const solid wall = pixel_box(s, 0, 50, 160, 70, 50);
    dfx_style red = colored(RED, 5);
    dfx_style green = colored(GREEN, 3);
    glm_vec4_ucopy((vec4){1, 0, 1, 0.5f}, red.fill_color);
    glm_vec4_ucopy((vec4){0, 1, 1, 0.5f}, green.fill_color);
    for (int apart = 0; apart <= 10; apart += 10) {
        const solid a = pixel_box(s, 10, 10, 110, 90, 0);
        const solid b = pixel_box(s, 40, 20, 110, 90, apart);
        picture one_way = shoot_each(s, (dfx_style[]){red, green}, (solid[]){a, b, wall}, 2, 3);
        assert_int_equal(stage_stats(s).flushes, 2);
        picture other_way = shoot_each(s, (dfx_style[]){green, red}, (solid[]){b, a, wall}, 2, 3);
        assert_int_equal(picture_differences(one_way, other_way, 0), 0);
        assert_true(picture_count(one_way, RED) > 100 && picture_count(one_way, GREEN) > 100);
    }
    stage_close(s);
}

TEST(a_small_ball_before_a_big_one_keeps_both_outlines_whole) {
    const solid balls[] = {{SOLID_BALL, {0.75f, 0.2f, 1.5f}, {0.6f, 0.6f, 0.6f}, .color = {0, 0, 1}},
                           {SOLID_BALL, {0, 0, 0}, {2, 2, 2}, .color = {0, 0, 1}}};
    stage *s = stage_open(&(stage_desc){.camera = {{0, 0, 5}}});
    double *to_small = distances_to(shoot_plain(s, &balls[0], 1), BLUE);
    double *to_big = distances_to(shoot_plain(s, &balls[1], 1), BLUE);
    for (int swapped = 0; swapped < 2; swapped++) {
        const float widths[] = {swapped ? 16 : 2, swapped ? 2 : 16};
        picture shot = shoot_each(s, (dfx_style[]){colored(RED, widths[0]), colored(GREEN, widths[1])}, balls, 2, 2);
        picture_keep(shot, swapped ? "balls_16_2" : "balls_2_16");
        EACH_PIXEL(shot) {
            double small = to_small[y * shot.width + x];
            double big = to_big[y * shot.width + x];
            /* A smooth edge lies within half a pixel of the stepped one, and takes up to half of the pixels inside. */
            const uint8_t *found = picture_at(shot, x, y);
            const bool is_past_small = small >= widths[0] + 1.5;
            if (small == 0 || (is_past_small && big == 0)) {
                assert_between(found[2], 127, 255);
            } else if (small <= widths[0] - 0.5) {
                assert_int_equal(picture_rgb(shot, x, y), RED);
            } else if (is_past_small && big <= widths[1] - 0.5) {
                assert_int_equal(picture_rgb(shot, x, y), GREEN);
            } else if (big > 3 && big <= widths[1] - 3) {
                /* The soft edge of one line over the other lets no background through. */
                assert_between(found[0] + found[1], 253, 257);
            }
        }
    }
    free(to_small);
    free(to_big);
    stage_close(s);
}

TEST(one_cube_fading_out_leaves_the_other_two_unchanged) {
    stage *s = stage_open(&(stage_desc){.camera = pixel_lens(120)});
    const solid cubes[] = {pixel_box(s, 10, 40, 30, 30, 0), pixel_box(s, 65, 40, 30, 30, 0),
                           pixel_box(s, 120, 40, 30, 30, 0)};
    dfx_style styles[] = {colored(RED, 2), colored(GREEN, 4), colored(BLUE, 6)};
    picture first = shoot_each(s, styles, cubes, 3, 3);
    for (int fifths = 4; fifths >= 0; fifths--) {
        styles[1].outline_color[3] = fifths / 5.0f;
        picture shot = shoot_each(s, styles, cubes, 3, 3);
        EACH_PIXEL(shot) {
            const uint8_t *before = picture_at(first, x, y);
            assert_int_equal(picture_rgb(shot, x, y) & ~GREEN, picture_rgb(first, x, y) & ~GREEN);
            assert_near(picture_at(shot, x, y)[1], before[1] * fifths / 5.0, 1.5);
        }
    }
    stage_close(s);
}

TEST(a_subject_looks_the_same_alone_and_in_a_crowd_that_fills_the_atlas) {
    stage *s = stage_open(&(stage_desc){.camera = {{0, 0, 5}}});
    const solid shapes[] = {{SOLID_TORUS, {0, 0, 0}, {2, 2, 2}, {30, 20, 0}}, {SOLID_QUAD, {-2, 0, 2}, {4, 4}}};
    dfx_style style = outline_style(3.5f);
    glm_vec4_ucopy((vec4){1, 0.5f, 0, 0.7f}, style.fill_color);
    style.pattern = DFX_PATTERN_DOTS;
    style.glow_width = 20;
    style.flags = DFX_STYLE_CONTRAST;
    picture alone = shoot(s, &style, shapes, 1, 2);
    stage_clear(s);
    stage_draw(s, shapes, 2);
    stage_begin_frame(s);
    for (int i = 0; i < 7; i++) {
        stage_mark(s, &style, shapes, 1, 0);
    }
    assert_ok(stage_end_frame(s));
    assert_true(stage_stats(s).flushes > 1);
    assert_int_equal(picture_differences(stage_read(s), alone, 1), 0);
    stage_close(s);
}

enum { TILED_WIDTH = 480, TILED_HEIGHT = 360 };

/* Square tiles that cover the screen several times, each layer further away, so that only the first one's lines show.
 */
typedef struct tiling {
    stage *s;
    int side, layers;
} tiling;

static int tiles_in_layer(const tiling *tiles) {
    return TILED_WIDTH / tiles->side * (TILED_HEIGHT / tiles->side);
}

static solid tile_at(const tiling *tiles, int index) {
    const int across = TILED_WIDTH / tiles->side;
    const int place = index % tiles_in_layer(tiles);
    const int layer = index / tiles_in_layer(tiles);
    return pixel_box(tiles->s, 3 + place % across * tiles->side, 3 + place / across * tiles->side, tiles->side - 6,
                     tiles->side - 6, -2.0f * (float)layer);
}

static void draw_tile(void *user, uint32_t index) {
    const tiling *tiles = user;
    stage_draw(tiles->s, (solid[]){tile_at(tiles, (int)index)}, 1);
}

static dfx_gl_stats mark_tiles(tiling tiles, bool is_declared) {
    stage *s = tiles.s;
    const int count = tiles.layers * tiles_in_layer(&tiles);
    const dfx_style style = colored(GREEN, 1);
    dfx_mark *marks = calloc(count + 1, sizeof *marks);
    stage_clear(s);
    for (int i = 0; i < count; i++) {
        marks[i] = mark_of((solid[]){tile_at(&tiles, i)}, &style, 0);
        draw_tile(&tiles, i);
    }
    if (is_declared) {
        assert_ok(stage_highlight(s, &(dfx_highlights){sizeof(dfx_highlights), count, marks, draw_tile, &tiles}));
    } else {
        stage_begin_frame(s);
        for (int i = 0; i < count; i++) {
            assert_true(stage_mark(s, &style, (solid[]){tile_at(&tiles, i)}, 1, 0));
        }
        assert_ok(stage_end_frame(s));
    }
    free(marks);
    assert_int_equal(picture_count(stage_read(s), GREEN), (count > 0) * tiles_in_layer(&tiles) * 4 * (tiles.side - 6));
    assert_int_equal(stage_stats(s).subjects, count);
    return stage_stats(s);
}

/* Vulkan holds its uploads too, in a buffer of 256 KiB or more for each of the stage's two frames in flight. */
static uint64_t upload_bytes(void) {
    return stage_is_vulkan() ? 2 * (256 << 10) : 0;
}

/* Only the table of subjects grows: 128 bytes for each, in rows that double. */
static void assert_same_images(dfx_gl_stats few, dfx_gl_stats many) {
    assert_between(many.gpu_bytes, few.gpu_bytes, few.gpu_bytes + 2 * 128 * many.subjects + upload_bytes());
}

TEST(memory_and_passes_do_not_grow_with_the_number_of_subjects) {
    stage *s = stage_open(&(stage_desc){TILED_WIDTH, TILED_HEIGHT, pixel_lens(TILED_HEIGHT)});
    const uint64_t new_instance = stage_stats(s).gpu_bytes;
    assert_int_equal(mark_tiles((tiling){s, 60, 0}, true).passes, 0);
    assert_int_equal(stage_stats(s).gpu_bytes, new_instance);
    /* Each of these would fill the atlas three times or more. */
    const dfx_gl_stats few = mark_tiles((tiling){s, 60, 3}, true);
    const dfx_gl_stats smaller = mark_tiles((tiling){s, 30, 3}, true);
    const dfx_gl_stats deeper = mark_tiles((tiling){s, 60, 12}, true);
    assert_same_images(few, smaller);
    assert_same_images(few, deeper);
    assert_int_equal(smaller.passes, few.passes);
    assert_int_equal(deeper.flushes, few.flushes);
    stage_close(s);
}

TEST(a_full_atlas_is_used_again_and_not_made_larger) {
    ONLY_ON_GL();
    stage *s = stage_open(&(stage_desc){TILED_WIDTH, TILED_HEIGHT, pixel_lens(TILED_HEIGHT)});
    const dfx_gl_stats few = mark_tiles((tiling){s, 60, 3}, false);
    const dfx_gl_stats deeper = mark_tiles((tiling){s, 60, 12}, false);
    assert_true(few.flushes >= 3 && deeper.flushes >= 12);
    assert_same_images(few, deeper);
    stage_close(s);
}

TEST(two_screen_filling_subjects_with_the_widest_outline_fit_in_48_megabytes_at_1080p) {
    stage *s = stage_open(&(stage_desc){1920, 1080, pixel_lens(1080)});
    const solid shapes[] = {pixel_box(s, 200, -10, 1520, 1100, 10), pixel_box(s, 900, -10, 1100, 1100, 0)};
    s->frame.flags = DFX_FRAME_MASKS;
    picture shot = shoot_each(s, (dfx_style[]){colored(GREEN, 128), colored(RED, 128)}, shapes, 2, 2);
    assert_int_equal(picture_count(shot, GREEN), 2 * 128 * 1080);
    /* Vulkan's atlas always has a stencil, which a driver may pad to four bytes. */
    assert_between(stage_stats(s).gpu_bytes, 1, 48e6 + stage_is_vulkan() * 4 * 1920 * 1080 + upload_bytes());
    stage_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_nearer_subject_wins_whether_hidden_or_in_plain_view),
        cmocka_unit_test(subjects_that_pass_through_each_other_win_pixel_by_pixel),
        cmocka_unit_test(the_order_does_not_matter_when_the_atlas_is_too_small_for_both),
        cmocka_unit_test(a_small_ball_before_a_big_one_keeps_both_outlines_whole),
        cmocka_unit_test(one_cube_fading_out_leaves_the_other_two_unchanged),
        cmocka_unit_test(a_subject_looks_the_same_alone_and_in_a_crowd_that_fills_the_atlas),
        cmocka_unit_test(memory_and_passes_do_not_grow_with_the_number_of_subjects),
        cmocka_unit_test(a_full_atlas_is_used_again_and_not_made_larger),
        cmocka_unit_test(two_screen_filling_subjects_with_the_widest_outline_fit_in_48_megabytes_at_1080p),
    };
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
