/* Overlays, inner glows, gaps, widths in the world, moving patterns, distance and opacity. */
#include "highlight/ways.h"

#include <stdlib.h>

enum { WIDTH = STAGE_WIDTH, HEIGHT = STAGE_HEIGHT };

static stage *open_flat(void) {
    return stage_open(&(stage_desc){.camera = pixel_lens(HEIGHT)});
}

static bool is_within(int x, int y, int left, int bottom, int width, int height) {
    return x >= left && x < left + width && y >= bottom && y < bottom + height;
}

/* It reaches half a pixel beyond them. */
TEST(an_overlay_colours_the_visible_parts_and_the_fill_the_hidden_ones) {
    stage *s = open_flat();
    const solid shapes[] = {pixel_box(s, 30, 20, 80, 60, 0), pixel_box(s, 70, 0, 90, HEIGHT, 10)};
    dfx_style style = {sizeof style, .overlay_color = {0, 1, 0, 1}};
    for (int filled = 0; filled < 2; filled++) {
        style.fill_color[0] = style.fill_color[3] = filled;
        picture shot = shoot_either_way(s, &style, shapes, 1, 2);
        EACH_PIXEL(shot) {
            const uint32_t expected = !is_within(x, y, 30, 20, 80, 60) ? BLACK : x < 70 ? GREEN : filled ? RED : BLACK;
            if (expected == BLACK && is_within(x, y, 29, 19, 41, 62)) {
                assert_near(picture_at(shot, x, y)[1], 255 * (1.5 - hypot(x == 29, y == 19 || y == 80)), 6);
            } else {
                assert_int_equal(picture_rgb(shot, x, y), expected);
            }
        }
    }
    stage_close(s);
}

TEST(an_overlay_has_a_pattern_of_its_own_and_blends_over_the_subject) {
    stage *s = open_flat();
    solid shape = pixel_box(s, 0, 0, WIDTH, HEIGHT, 0);
    shape.color[2] = 1;
    const dfx_style style = {sizeof style, .pattern = DFX_PATTERN_STRIPES, .overlay_color = {0, 1, 0, 0.25f},
                             .overlay_pattern = DFX_PATTERN_CHECKER, .overlay_pattern_size = 5};
    picture shot = shoot_either_way(s, &style, &shape, 1, 1);
    EACH_PIXEL(shot) {
        const double alpha = (x / 5 + (HEIGHT - 1 - y) / 5) % 2 ? 0 : 0.25;
        assert_near(picture_at(shot, x, y)[1], 255 * alpha, 1);
        assert_near(picture_at(shot, x, y)[2], 255 * (1 - alpha), 1);
    }
    stage_close(s);
}

TEST(an_inner_glow_fades_with_the_distance_from_the_silhouette) {
    stage *s = open_flat();
    /* An L, which the viewport cuts off at the top. */
    solid shapes[] = {pixel_box(s, 21, 13, 50, 200, 0), pixel_box(s, 21, 13, 120, 45, 0),
                      pixel_box(s, 90, 0, 70, 90, 9)};
    shapes[0].color[2] = shapes[1].color[2] = 1;
    double *distances = distances_to(shoot_plain(s, shapes, 2), BLACK);
    double *outside = distances_to(shoot_plain(s, shapes, 2), BLUE);
    shapes[0].color[2] = shapes[1].color[2] = 0;
    for (int width = 3; width < 40; width *= 3) {
        const dfx_style style = {sizeof style, .inner_glow_color = {0, 1, 0, 1},
                                 .hidden_inner_glow_color = {1, 0, 0, 1}, .inner_glow_width = width};
        picture shot = shoot_either_way(s, &style, shapes, 2, 3);
        EACH_PIXEL(shot) {
            const double distance = distances[y * WIDTH + x];
            const double fade = distance > 0 ? fmax(1 - (distance - 0.5) / width, 0) : 0;
            const double skirt = outside[y * WIDTH + x] > 0 ? fmax(1.5 - outside[y * WIDTH + x], 0) : 0;
            assert_near(picture_at(shot, x, y)[x < 90], 255 * (fade * fade + skirt), skirt > 0 ? 6 : 2);
            assert_int_equal(picture_at(shot, x, y)[x >= 90], 0);
        }
    }
    free(distances);
    free(outside);
    stage_close(s);
}

TEST(an_inner_glow_stays_behind_walls_unless_it_has_a_hidden_colour) {
    stage *s = open_flat();
    const solid shapes[] = {pixel_box(s, 30, 20, 80, 60, 0), pixel_box(s, 0, 0, WIDTH, HEIGHT, 10)};
    const dfx_style style = {sizeof style, .inner_glow_color = {0, 1, 0, 1}, .overlay_color = {0, 1, 0, 1}};
    assert_int_equal(picture_count(shoot_either_way(s, &style, shapes, 1, 2), BLACK), WIDTH * HEIGHT);
    stage_close(s);
}

TEST(a_gap_lies_between_the_subject_and_its_line) {
    stage *s = open_flat();
    solid shape = pixel_box(s, 50, 40, 60, 40, 0);
    shape.color[2] = 1;
    double *distances = distances_to(shoot_plain(s, &shape, 1), BLUE);
    dfx_style style = outline_style(3);
    for (style.outline_gap = 2; style.outline_gap < 25; style.outline_gap *= 3) {
        picture shot = shoot_either_way(s, &style, &shape, 1, 1);
        EACH_PIXEL(shot) {
            const double beyond = distances[y * WIDTH + x] - style.outline_gap;
            assert_near(picture_at(shot, x, y)[1], 255 * glm_clamp(fmin(beyond, 4 - beyond), 0, 1), 12);
        }
    }
    free(distances);
    stage_close(s);
}

TEST(another_subject_shows_in_the_gap) {
    stage *s = open_flat();
    const solid shapes[] = {pixel_box(s, 50, 40, 30, 40, 20), pixel_box(s, 60, 30, 70, 60, 0)};
    dfx_style styles[] = {outline_style(2), {sizeof(dfx_style), .overlay_color = {0, 0, 1, 1}}};
    styles[0].outline_gap = 5;
    for (way how = 0; how < WAYS; how++) {
        picture shot = shoot_declared(s, how, styles, shapes, 2, 2);
        for (int x = 75; x < 95; x++) {
            assert_int_equal(picture_rgb(shot, x, 60), x < 80 ? BLACK : x == 85 || x == 86 ? GREEN : BLUE);
        }
    }
    stage_close(s);
}

static double line_width_right_of_centre(picture shot) {
    const int middle = HEIGHT / 2;
    double width = 0;
    for (int x = WIDTH / 2; x < WIDTH; x++) {
        width += picture_at(shot, x, middle)[1] / 255.0;
    }
    return width;
}

TEST(a_width_in_the_world_narrows_with_distance_between_its_limits) {
    stage *s = stage_open(&(stage_desc){.camera = {.position = {0, 0, 1}, .fov = 90}});
    dfx_style style = outline_style(9);
    style.outline_world_width = 0.5f;
    style.outline_min_width = 2;
    for (int doublings = 0; doublings < 7; doublings++) {
        const float distance = 1.5f * (1 << doublings);
        const solid shape = {SOLID_QUAD, {0, 0, 1 - distance}, {distance, distance}};
        const double expected = glm_clamp(0.5f * HEIGHT / 2 / distance, 2, 9);
        assert_near(line_width_right_of_centre(shoot_either_way(s, &style, &shape, 1, 1)), expected, 0.1);
    }
    s->desc.camera = (lens){.position = {0, 0, 50}, .ortho_height = 12};
    const solid shape = {SOLID_QUAD, .size = {4, 4}};
    assert_near(line_width_right_of_centre(shoot_either_way(s, &style, &shape, 1, 1)), 0.5 * HEIGHT / 12, 0.1);
    stage_close(s);
}

static picture shoot_hidden(stage *s, const dfx_style *style, solid subject) {
    const solid shapes[] = {subject, pixel_box(s, -5, -5, WIDTH + 10, HEIGHT + 10, 10)};
    return shoot_either_way(s, style, shapes, 1, 2);
}

TEST(a_pattern_turns_spins_and_scrolls) {
    stage *s = open_flat();
    dfx_style style = red_fill;
    style.pattern = DFX_PATTERN_CHECKER;
    style.pattern_size = 16;
    const dfx_pattern_layout layouts[] = {
        {.angle = 20}, {.scroll = {3, -7}}, {.angle = 5, .spin = 11, .scroll = {2, 0}}};
    for (int i = 0; i < 2 * COUNT_OF(layouts); i++) {
        const dfx_pattern_layout *layout = &layouts[i / 2];
        const double time = style.time = i % 2 ? 1e6f : 1.5f;
        const double angle = (layout->angle + layout->spin * time) * GLM_PI / 180;
        style.fill_layout = *layout;
        picture shot = shoot_hidden(s, &style, pixel_box(s, 0, 0, WIDTH, HEIGHT, 0));
        EACH_PIXEL(shot) {
            const double right = x + 0.5 - layout->scroll[0] * time - (layout->spin ? WIDTH / 2.0 : 0);
            const double down = HEIGHT - y - 0.5 - layout->scroll[1] * time - (layout->spin ? HEIGHT / 2.0 : 0);
            const double u = (right * cos(angle) + down * sin(angle)) / 16;
            const double v = (down * cos(angle) - right * sin(angle)) / 16;
            if (fabs(u - round(u)) > 0.5 / 16 && fabs(v - round(v)) > 0.5 / 16) {
                assert_int_equal(picture_rgb(shot, x, y), fmod(floor(u) + floor(v), 2) == 0 ? RED : BLACK);
            }
        }
    }
    stage_close(s);
}

TEST(a_pattern_can_follow_its_subject) {
    stage *s = open_flat();
    dfx_style style = red_fill;
    style.pattern = DFX_PATTERN_CHECKER;
    style.pattern_size = 5;
    style.fill_layout.follows_subject = true;
    for (int moved = 0; moved < 30; moved += 13) {
        picture shot = shoot_hidden(s, &style, pixel_box(s, 20 + moved, 10 + 2 * moved, 40, 40, 0));
        for (int i = 0; i < 40 * 40; i++) {
            assert_int_equal(picture_rgb(shot, 20 + moved + i % 40, 49 + 2 * moved - i / 40),
                             (i % 40 / 5 + i / 40 / 5) % 2 ? BLACK : RED);
        }
    }
    stage_close(s);
}

TEST(a_pattern_can_come_from_a_texture) {
    stage *s = open_flat();
    const uint8_t texels[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 0};
    const uint32_t colors[] = {RED, GREEN, BLACK, BLACK}; /* times yellow */
    const GLuint texture = stage_texture(s, 2, 2, texels);
    dfx_style style = {sizeof style, .fill_color = {1, 1, 0, 1}, .pattern = DFX_PATTERN_TEXTURE, .pattern_size = 20};
    for (uint32_t i = 0; i < DFX_MAX_PATTERN_TEXTURES; i++) {
        s->frame.pattern_textures[i] = texture;
        style.fill_layout.texture = i;
        picture shot = shoot_hidden(s, &style, pixel_box(s, 0, 0, WIDTH, HEIGHT, 0));
        EACH_PIXEL(shot) {
            assert_int_equal(picture_rgb(shot, x, y), colors[x / 10 % 2 + (HEIGHT - 1 - y) / 10 % 2 * 2]);
        }
        s->frame.pattern_textures[i] = 0;
    }
    stage_delete_texture(s, texture);
    stage_close(s);
}

TEST(beyond_its_greatest_distance_a_subject_keeps_its_line_but_does_not_show_through) {
    stage *s = open_flat();
    const solid shapes[] = {pixel_box(s, 30, 20, 80, 60, 0), pixel_box(s, 70, 0, 90, HEIGHT, 10)};
    dfx_style style = outline_style(2);
    memcpy(style.fill_color, red_fill.fill_color, sizeof style.fill_color);
    style.fade_distance = 40;
    for (style.max_distance = 490; style.max_distance < 560; style.max_distance += 20) {
        picture shot = shoot_either_way(s, &style, shapes, 1, 2);
        const double expected = 255 * glm_clamp((style.max_distance - 500) / 40, 0, 1);
        assert_near(picture_at(shot, 90, 50)[0], expected, 1);
        assert_near(picture_at(shot, 111, 50)[0], expected, 1);
        assert_int_equal(picture_rgb(shot, 29, 50), GREEN);
    }
    stage_close(s);
}

TEST(subjects_that_share_a_style_have_an_opacity_each) {
    stage *s = open_flat();
    dfx_style style = outline_style(3);
    for (int is_rich = 0; is_rich < 2; is_rich++) {
        style.overlay_color[2] = style.overlay_color[3] = is_rich;
        solid shapes[5];
        for (int i = 0; i < COUNT_OF(shapes); i++) {
            shapes[i] = pixel_box(s, 10 + 30 * i, 40, 15, 40, 0);
        }
        shoot_plain(s, shapes, COUNT_OF(shapes));
        stage_begin_frame(s);
        for (int i = 0; i < COUNT_OF(shapes); i++) {
            dfx_subject subject = {sizeof subject, .dimming = i / 4.0f};
            solid_bound(&shapes[i], &subject);
            stage_mark_as(s, &style, &shapes[i], 1, &subject);
        }
        assert_ok(stage_end_frame(s));
        picture shot = stage_read(s);
        for (int i = 0; i < COUNT_OF(shapes); i++) {
            assert_near(picture_at(shot, 8 + 30 * i, 60)[1], 255 * (1 - i / 4.0), 1);
            assert_near(picture_at(shot, 17 + 30 * i, 60)[2], 255 * (1 - i / 4.0) * is_rich, 1);
        }
    }
    stage_close(s);
}

TEST(a_rich_subject_changes_no_pixel_of_the_others) {
    stage *s = open_flat();
    const solid shapes[] = {{SOLID_BALL, {-45, 0, 0}, {40, 40, 40}},
                            {SOLID_BALL, {-25, 10, -30}, {40, 40, 40}},
                            pixel_box(s, 120, 40, 20, 20, 0),
                            pixel_box(s, 0, 0, WIDTH, 55, 40)};
    dfx_style styles[] = {outline_style(3), red_fill, outline_style(2)};
    picture plain = shoot_each(s, styles, shapes, 3, 4);
    styles[2].overlay_color[2] = styles[2].overlay_color[3] = 1;
    picture rich = shoot_each(s, styles, shapes, 3, 4);
    assert_int_equal(picture_count(rich, BLUE), 20 * 5);
    EACH_PIXEL(rich) {
        for (int channel = 0; x < 110 && channel < 3; channel++) {
            assert_near(picture_at(rich, x, y)[channel], picture_at(plain, x, y)[channel], 1);
        }
    }
    stage_close(s);
}

TEST(styles_that_cannot_be_drawn_are_refused_by_name) {
    stage *s = open_flat();
    const solid shape = pixel_box(s, 30, 20, 80, 60, 0);
    const struct {
        dfx_style style;
        float dimming;
        const char *named;
    } cases[] = {{{.overlay_color = {1, 1, 1, 2}}, 0, "overlay_color"},
                 {{.overlay_pattern = 9}, 0, "overlay_pattern"},
                 {{.pattern = DFX_PATTERN_TEXTURE}, 0, "pattern_textures"},
                 {{.overlay_pattern = DFX_PATTERN_TEXTURE, .overlay_layout.texture = 4}, 0, "pattern_textures"},
                 {{.fill_layout.spin = NAN}, 0, "fill_layout"},
                 {{.inner_glow_width = 129}, 0, "inner_glow_width"},
                 {{.outline_gap = -1}, 0, "outline_gap"},
                 {{.max_distance = 5}, 0, "no box"},
                 {{.outline_world_width = 1}, 0, "no box"},
                 {{0}, 1.5f, "dimming"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        dfx_style style = cases[i].style;
        style.size = sizeof style;
        stage_clear(s);
        stage_begin_frame(s);
        stage_mark_as(s, &style, &shape, 1, &(dfx_subject){sizeof(dfx_subject), .dimming = cases[i].dimming});
        assert_int_equal(stage_end_frame(s), DFX_ERROR_ARGUMENT);
        assert_non_null(strstr(stage_message(s), cases[i].named));
    }
    stage_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        BOTH_WAYS(an_overlay_colours_the_visible_parts_and_the_fill_the_hidden_ones),
        BOTH_WAYS(an_overlay_has_a_pattern_of_its_own_and_blends_over_the_subject),
        BOTH_WAYS(an_inner_glow_fades_with_the_distance_from_the_silhouette),
        BOTH_WAYS(an_inner_glow_stays_behind_walls_unless_it_has_a_hidden_colour),
        BOTH_WAYS(a_gap_lies_between_the_subject_and_its_line),
        cmocka_unit_test(another_subject_shows_in_the_gap),
        BOTH_WAYS(a_width_in_the_world_narrows_with_distance_between_its_limits),
        BOTH_WAYS(a_pattern_turns_spins_and_scrolls),
        BOTH_WAYS(a_pattern_can_follow_its_subject),
        BOTH_WAYS(a_pattern_can_come_from_a_texture),
        BOTH_WAYS(beyond_its_greatest_distance_a_subject_keeps_its_line_but_does_not_show_through),
        cmocka_unit_test(subjects_that_share_a_style_have_an_opacity_each),
        cmocka_unit_test(a_rich_subject_changes_no_pixel_of_the_others),
        cmocka_unit_test(styles_that_cannot_be_drawn_are_refused_by_name)};
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
