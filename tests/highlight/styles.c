/* How a fill looks: patterns, intensity, colour spaces and contrast. */
#include "highlight/shots.h"

enum { HEIGHT = 120 };

static double to_linear(double value) {
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static double to_srgb(double value) {
    return value <= 0.0031308 ? value * 12.92 : 1.055 * pow(value, 1 / 2.4) - 0.055;
}

/* A subject that fills the screen, behind a wall that does too. */
static picture shoot_behind_wall(stage *s, const dfx_style *style, const float wall[3]) {
    solid shapes[] = {pixel_box(s, 0, 0, 160, HEIGHT, 0), pixel_box(s, -5, -5, 170, 130, 10)};
    memcpy(shapes[1].color, wall, 3 * sizeof *wall);
    return shoot(s, style, shapes, 1, 2);
}

TEST(a_checker_has_cells_of_its_size_from_the_top_left_and_the_wall_between_them) {
    stage *s = stage_open(&(stage_desc){.camera = pixel_lens(HEIGHT)});
    dfx_style style = red_fill;
    style.pattern = DFX_PATTERN_CHECKER;
    const int sizes[] = {1, 4, 7, 50};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        style.pattern_size = sizes[i];
        picture shot = shoot_behind_wall(s, &style, (float[]){0, 0, 1});
        EACH_PIXEL(shot) {
            assert_int_equal(picture_rgb(shot, x, y), (x / sizes[i] + (HEIGHT - 1 - y) / sizes[i]) % 2 ? BLUE : RED);
        }
    }
    stage_close(s);
}

TEST(stripes_cover_half_and_dots_a_circle_in_every_other_cell) {
    stage *s = stage_open(&(stage_desc){.camera = pixel_lens(HEIGHT)});
    dfx_style style = red_fill;
    style.pattern_size = 20;
    style.pattern = DFX_PATTERN_STRIPES;
    assert_int_equal(picture_count(shoot_behind_wall(s, &style, (float[]){0, 0, 1}), RED), 160 * HEIGHT / 2);
    style.pattern = DFX_PATTERN_DOTS;
    picture dots = shoot_behind_wall(s, &style, (float[]){0, 0, 1});
    double area = 0;
    EACH_PIXEL(dots) {
        area += picture_at(dots, x, y)[0] / 255.0;
    }
    assert_near(area / (160 * HEIGHT), GLM_PI / 8, 0.02);
    stage_close(s);
}

TEST(a_pattern_stays_put_while_its_subject_moves) {
    stage *s = stage_open(&(stage_desc){.camera = pixel_lens(HEIGHT)});
    dfx_style style = red_fill;
    for (style.pattern = DFX_PATTERN_CHECKER; style.pattern <= DFX_PATTERN_DOTS; style.pattern++) {
        picture whole = shoot_behind_wall(s, &style, (float[]){0, 0, 0});
        const solid shapes[] = {pixel_box(s, 37, 21, 50, 40, 0), pixel_box(s, 0, 0, 160, HEIGHT, 10)};
        picture part = shoot(s, &style, shapes, 1, 2);
        EACH_PIXEL(part) {
            bool inside = x >= 37 && x < 87 && y >= 21 && y < 61;
            assert_int_equal(picture_rgb(part, x, y), inside ? picture_rgb(whole, x, y) : BLACK);
        }
    }
    stage_close(s);
}

TEST(dimming_scales_fill_and_outline) {
    stage *s = stage_open(&(stage_desc){.camera = pixel_lens(HEIGHT)});
    const solid shapes[] = {pixel_box(s, 40, 40, 40, 40, 0), pixel_box(s, 0, 0, 60, HEIGHT, 10)};
    dfx_style style = outline_style(3);
    style.fill_color[2] = style.fill_color[3] = 1;
    s->frame.dimming = 0.6f;
    picture shot = shoot(s, &style, shapes, 1, 2);
    assert_int_equal(picture_rgb(shot, 50, 60), 0x000066);
    assert_int_equal(picture_rgb(shot, 38, 60), 0x660000);
    assert_int_equal(picture_rgb(shot, 81, 60), 0x006600);
    s->frame.dimming = 1;
    assert_int_equal(picture_count(shoot(s, &style, shapes, 1, 2), BLACK), 160 * HEIGHT);
    stage_close(s);
}

TEST(a_colour_is_encoded_for_its_target) {
    const dfx_style grey = {.size = sizeof grey, .fill_color = {0.2f, 0.2f, 0.2f, 1}};
    const dfx_style half_white = {.size = sizeof half_white, .fill_color = {1, 1, 1, 0.5f}};
    const float black[3] = {0};
    stage *s = stage_open(&(stage_desc){.camera = pixel_lens(HEIGHT)});
    assert_near(picture_at(shoot_behind_wall(s, &grey, black), 9, 9)[0], 255 * to_srgb(0.2), 1);
    s->frame.color_space = DFX_COLOR_LINEAR;
    assert_near(picture_at(shoot_behind_wall(s, &grey, black), 9, 9)[0], 255 * 0.2, 1);
    stage_close(s);

    s = stage_open(&(stage_desc){.camera = pixel_lens(HEIGHT), .color_format = GL_SRGB8_ALPHA8});
    assert_near(picture_at(shoot_behind_wall(s, &grey, black), 9, 9)[0], 255 * to_srgb(0.2), 1);
    assert_near(picture_at(shoot_behind_wall(s, &half_white, black), 9, 9)[0], 255 * to_srgb(0.5), 1);
    stage_close(s);
}

TEST(an_hdr_target_keeps_colours_above_one) {
    const dfx_style bright = {.size = sizeof bright, .fill_color = {8, 2, 0.5f, 0.5f}};
    stage *s = stage_open(&(stage_desc){.camera = pixel_lens(HEIGHT), .color_format = GL_RGBA16F});
    const solid shapes[] = {pixel_box(s, 0, 0, 20, 20, 0), pixel_box(s, 0, 0, 40, 40, 10)};
    stage_draw(s, shapes, 2);
    stage_begin_frame(s);
    stage_mark(s, &bright, shapes, 1, 0);
    assert_ok(stage_end_frame(s));
    float pixel[4];
    stage_read_floats(s, 9, 9, pixel);
    for (int i = 0; i < 3; i++) {
        assert_near(pixel[i], bright.fill_color[i] / 2, 0.01);
    }
    stage_close(s);
}

static double luminance(const uint8_t *rgb) {
    return 0.2126 * to_linear(rgb[0] / 255.0) + 0.7152 * to_linear(rgb[1] / 255.0) + 0.0722 * to_linear(rgb[2] / 255.0);
}

enum { GREYS = 52, HUES = 24, COLORS = GREYS + 2 * HUES };

/* In sRGB: the grey ramp, then the hues bright and dark. */
static void sample_color(int index, float rgb[3]) {
    for (int i = 0; i < 3; i++) {
        float hue = fmodf((index - GREYS) % HUES * 6.0f / HUES + 2 * i, 6);
        float pure = glm_clamp_zo(fabsf(hue - 3) - 1) * (index < GREYS + HUES ? 1 : 0.5f);
        rgb[i] = index < GREYS ? index / (GREYS - 1.0f) : pure;
    }
}

static picture shoot_disc_behind(stage *s, const dfx_style *style, const float wall[3]) {
    solid shapes[] = {{SOLID_DISC, .size = {30, 30}}, pixel_box(s, 0, 0, 48, 48, 40)};
    memcpy(shapes[1].color, wall, 3 * sizeof *wall);
    return shoot(s, style, shapes, 1, 2);
}

/* The area that the style covers, in pixels: what it takes of the difference between a black wall and a white one. */
static double area_painted(stage *s, const dfx_style *style) {
    picture on_black = shoot_disc_behind(s, style, (float[]){0, 0, 0});
    picture on_white = shoot_disc_behind(s, style, (float[]){1, 1, 1});
    double painted = 0;
    EACH_PIXEL(on_black) {
        painted += 1 - (picture_at(on_white, x, y)[0] - picture_at(on_black, x, y)[0]) / 255.0;
    }
    assert_true(painted > 50);
    return painted;
}

static int count_readable(stage *s, const dfx_style *style, const float wall[3]) {
    picture shot = shoot_disc_behind(s, style, wall);
    double behind = luminance(picture_at(shot, 0, 0)) + 0.05;
    int readable = 0;
    EACH_PIXEL(shot) {
        double front = luminance(picture_at(shot, x, y)) + 0.05;
        readable += fmax(front / behind, behind / front) >= 3;
    }
    return readable;
}

TEST(contrast_keeps_a_quarter_of_the_pixels_readable_on_any_wall) {
    stage *s = stage_open(&(stage_desc){48, 48, pixel_lens(48)});
    const dfx_style looks[] = {{.pattern = DFX_PATTERN_SOLID},
                               {.pattern = DFX_PATTERN_CHECKER},
                               {.pattern = DFX_PATTERN_STRIPES},
                               {.pattern = DFX_PATTERN_DOTS},
                               {.pattern = DFX_PATTERN_CHECKER, .pattern_size = 40},
                               {.outline_width = 1},
                               {.outline_width = 2},
                               {.outline_width = 2.5f},
                               {.outline_width = 3},
                               {.outline_width = 4},
                               {.outline_width = 6}};
    for (int look = 0; look < COUNT_OF(looks); look++) {
        double painted = 0;
        for (int i = 0; i < 2 * COLORS; i++) {
            float wall[3];
            float own[3];
            sample_color(i % COLORS, wall);
            sample_color(i < COLORS ? i : (i * 37 + look * 11) % COLORS, own);
            dfx_style style = looks[look];
            style.size = sizeof style;
            style.flags = DFX_STYLE_CONTRAST;
            glm_vec4_ucopy((vec4){to_linear(own[0]), to_linear(own[1]), to_linear(own[2]), 1},
                           style.outline_width ? style.hidden_outline_color : style.fill_color);
            painted = painted > 0 ? painted : area_painted(s, &style);
            double share = count_readable(s, &style, wall) / painted;
            if (share < 0.25) {
                fail_msg("look %d, colours %d: only %g is readable", look, i, share);
            }
        }
    }
    assert_int_equal(count_readable(s, &red_fill, (float[]){1, 0, 0}), 0);
    stage_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_checker_has_cells_of_its_size_from_the_top_left_and_the_wall_between_them),
        cmocka_unit_test(stripes_cover_half_and_dots_a_circle_in_every_other_cell),
        cmocka_unit_test(a_pattern_stays_put_while_its_subject_moves),
        cmocka_unit_test(dimming_scales_fill_and_outline),
        cmocka_unit_test(a_colour_is_encoded_for_its_target),
        cmocka_unit_test(an_hdr_target_keeps_colours_above_one),
        cmocka_unit_test(contrast_keeps_a_quarter_of_the_pixels_readable_on_any_wall),
    };
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
