/* What the GLSL includes and the ready ground show. */
#include "yard.h"

#include <stdlib.h>

static const lens above = {.position = {0, 3, 0}, .ortho_height = 2.4f};

static void press_trail(yard *y) {
    yard_press_ball(y, -0.3, 0.1, 0.4f, 0.2f);
    yard_press_ball(y, 0.64, -0.64, 0.3f, 0.1f);
    yard_stamp(y, &(solid){SOLID_BOX, {0.5f, 0.5f, 0.3f}, {0.3f, 0.7f, 0.6f}, {0, 20, 0}}, 1);
}

/* The height at which a pixel's ray meets the field, by small steps on the CPU. */
static double traced_height(const yard *y, int x, int row) {
    const stage_desc *desc = &y->stage->desc;
    const ray line = lens_ray(&desc->camera, desc->width, desc->height, x + 0.5, row + 0.5);
    const double *from = line.origin, *along = line.direction;
    const double start = (DEPTH + 0.12 - from[1]) / along[1];
    for (int step = 0;; step++) {
        double distance = start + 0.003 * step;
        double height = from[1] + distance * along[1];
        if (height <= DEPTH - yard_dent(y, from[0] + distance * along[0], from[2] + distance * along[2])) {
            return height;
        }
    }
}

/* Of the pixels that see a dent or a rim, the share that shows the traced height. */
static double share_as_traced(const yard *y, picture shot, double tolerance) {
    int marked = 0, right = 0;
    for (int i = 0; i < shot.width * shot.height; i += 7) {
        double shown = yard_height_at(shot, i % shot.width, i / shot.width);
        double traced = isnan(shown) ? DEPTH : traced_height(y, i % shot.width, i / shot.width);
        if (fabs(traced - DEPTH) > 0.005 || fabs(shown - DEPTH) > 0.005) {
            marked++;
            right += fabs(shown - traced) < tolerance;
        }
    }
    assert_true(marked > 100);
    return (double)right / marked;
}

TEST(parallax_and_displacement_show_the_traced_surface_from_high_and_low) {
    const float elevations[] = {70, 30, 8};
    GLuint parallax = yard_height_program(""), displaced = yard_height_program("#define DISPLACED\n");
    GLuint cheap = yard_height_program("#define DFX_GROUND_CHEAP\n");
    yard y = yard_open((stage_desc){.width = 320, .height = 240}, (dfx_field_settings){0});
    press_trail(&y);
    for (int i = 0; i < COUNT_OF(elevations); i++) {
        const float angle = glm_rad(elevations[i]);
        y.stage->desc.camera = (lens){.position = {0, 0.3f + 2 * sinf(angle), 2 * cosf(angle)},
                                      .target = {0, 0.3f, 0},
                                      .fov = fminf(elevations[i] * 1.5f, 45)};
        assert_between(share_as_traced(&y, yard_show_heights(&y, parallax, 1), 0.005), 0.95, 1);
        assert_between(share_as_traced(&y, yard_show_heights(&y, cheap, 1), 0.015), 0.85, 1);
        assert_between(share_as_traced(&y, yard_show_heights(&y, displaced, 200), 0.015), 0.85, 1);
    }
    stage_delete_program(parallax);
    stage_delete_program(displaced);
    stage_delete_program(cheap);
    yard_close(&y);
}

TEST(normals_lean_into_a_dent_with_either_method) {
    yard y = yard_open((stage_desc){0}, (dfx_field_settings){CRISP});
    yard_press_ball(&y, 0, 0, 1, 0.25f);
    for (int i = 0; i < 2; i++) {
        GLuint program = yard_height_program(i ? "#define DISPLACED\n" : "");
        picture shot = yard_show_heights(&y, program, 200);
        for (int x = 55; x < 105; x++) {
            double sum = 0;
            for (int row = 52; row < 68; row++) {
                sum += picture_at(shot, x, row)[2] / 127.5 - 1;
            }
            assert_near(sum / 16, -(x + 0.5 - 80) * CELL, 0.12);
        }
        stage_delete_program(program);
    }
    yard_close(&y);
}

static float hidden_share(yard *y, const solid *shape) {
    const dfx_style style = {sizeof style, .fill_color = {0, 1, 0, 1}};
    dfx_visibility seen = {sizeof seen};
    stage_begin_frame(y->stage);
    assert_true(stage_mark(y->stage, &style, shape, 1, 1));
    assert_ok(stage_end_frame(y->stage));
    assert_ok(stage_measure(y->stage, 1, &seen));
    return seen.hidden;
}

TEST(a_boot_in_its_print_is_neither_clipped_nor_hidden_under_any_depth_convention) {
    const solid boot = {SOLID_BOX, {0, 0.07f, 0}, {0.3f, 0.1f, 0.5f}, .color = {1, 0, 0}};
    const dfx_shape print = {sizeof print, DFX_SHAPE_BOX, .position = {0, 0.52, 0}, .half_size = {0.2f, 0.5f, 0.35f}};
    for (depth_kind depth = 0; depth < DEPTH_KINDS; depth++) {
        yard y = yard_open((stage_desc){.camera = {.position = {0, 2, 0.3f}}, .depth = depth}, (dfx_field_settings){0});
        stage_draw(y.stage, &boot, 1);
        int whole = picture_count(stage_read(y.stage), 0xff0000);
        yard_show(&y, (dfx_ground_look){0});
        stage_draw(y.stage, &boot, 1);
        assert_int_equal(picture_count(stage_read(y.stage), 0xff0000), 0);
        assert_near(hidden_share(&y, &boot), 1, 0);

        assert_ok(dfx_field_press(y.field, &print, 1));
        yard_show(&y, (dfx_ground_look){0});
        stage_draw(y.stage, &boot, 1);
        assert_between(picture_count(stage_read(y.stage), 0xff0000), 0.99 * whole, whole);
        assert_near(hidden_share(&y, &boot), 0, 0);
        yard_close(&y);
    }
}

TEST(dents_lose_what_falls_at_any_frame_rate_and_snowfall_uploads_nothing) {
    const int rates[] = {1, 30, 144};
    const double dents[] = {0.05, 0.2, 0.29};
    GLuint program = yard_height_program("");
    for (int i = 0; i < COUNT_OF(rates); i++) {
        yard y = yard_open((stage_desc){0}, (dfx_field_settings){CRISP, .refill = 0.01f});
        for (int dent = 0; dent < 3; dent++) {
            yard_stamp(&y, &(solid){SOLID_BOX, {(float)dent - 1, 0.8f - (float)dents[dent], 0}, {0.4f, 1, 0.4f}}, 1);
        }
        assert_ok(dfx_field_advance(y.field, 0.001));
        yard_update(&y, DFX_GROUND_WAIT);
        uint64_t uploaded = yard_stats(&y).uploaded_bytes;
        for (int frame = 0; frame < 10 * rates[i]; frame++) {
            assert_ok(dfx_field_advance(y.field, 1.0 / rates[i]));
            yard_update(&y, 0);
        }
        picture shot = yard_show_heights(&y, program, 1);
        for (int dent = 0; dent < 3; dent++) {
            assert_near(yard_height_at(shot, 30 + 50 * dent, 60), DEPTH - fmax(dents[dent] - 0.1, 0), 0.001);
        }
        assert_ok(dfx_field_advance(y.field, 1e6));
        assert_near(yard_height_at(yard_show_heights(&y, program, 1), 130, 60), DEPTH, 1e-4);
        assert_int_equal(yard_stats(&y).uploaded_bytes, uploaded);
        yard_press_ball(&y, 0, 0, 0.5f, 0.1234f);
        assert_near(yard_height_at(yard_show_heights(&y, program, 1), 80, 60), DEPTH - 0.1234, 0.001);
        yard_close(&y);
    }
    stage_delete_program(program);
}

TEST(a_print_never_moves_or_blurs_while_the_centre_creeps_or_goes_500_m_and_back) {
    yard y = yard_open((stage_desc){.camera = above}, (dfx_field_settings){0});
    press_trail(&y);
    picture before = yard_show(&y, (dfx_ground_look){.area = {-2, -2, 2, 2}});
    dfx_ground_view view = {sizeof view};
    for (int frame = 0; frame < 1000; frame++) {
        view.center[0] = 3 - (float)(frame * CELL / 3);
        assert_ok(stage_update_ground(y.stage, &view));
        if (frame % 111 == 0) {
            assert_ok(stage_draw_ground(y.stage, &(dfx_ground_look){sizeof(dfx_ground_look), .area = {-2, -2, 2, 2}}));
            assert_in_range(picture_differences(stage_read(y.stage), before, 2), 0, 2);
            stage_clear(y.stage);
        }
    }
    for (int step = -500; step <= 500; step++) {
        view.center[0] = view.center[2] = 1.5f * (float)(abs(step) - 500);
        assert_ok(stage_update_ground(y.stage, &view));
        assert_true(step != 0 || yard_stats(&y).tiles == 0);
    }
    assert_in_range(picture_differences(yard_show(&y, (dfx_ground_look){.area = {-2, -2, 2, 2}}), before, 2), 0, 2);
    yard_close(&y);
}

TEST(no_copy_of_a_print_shows_where_the_page_table_wraps) {
    GLuint program = yard_height_program("");
    yard y = yard_open((stage_desc){0}, (dfx_field_settings){0});
    press_trail(&y);
    for (int level = 0; level < 6; level++) {
        y.origin[0] = 64 * 32 * CELL * (1 << level);
        picture shot = yard_show_heights(&y, program, 1);
        assert_int_equal(picture_count(shot, picture_rgb(shot, 0, 0)), shot.width * shot.height);
    }
    stage_delete_program(program);
    yard_close(&y);
}

TEST(the_picture_is_the_same_100_km_out_and_after_an_origin_shift) {
    const stage_desc desc = {.camera = {.position = {0.4f, 1.6f, 1.8f}, .target = {0, 0.3f, 0}}};
    picture shots[3];
    for (int far = 0; far < 2; far++) {
        yard y = yard_open(desc, (dfx_field_settings){.roughness = 1e-6f});
        memcpy(y.origin, (double[]){1e5 * far, 0, -1e5 * far}, sizeof y.origin);
        press_trail(&y);
        shots[far] = yard_show(&y, (dfx_ground_look){0});
        assert_ok(dfx_field_shift_origin(y.field, y.origin));
        memset(y.origin, 0, sizeof y.origin);
        shots[2] = yard_show(&y, (dfx_ground_look){0});
        yard_close(&y);
    }
    assert_in_range(picture_differences(shots[0], shots[1], 4), 0, 100);
    assert_in_range(picture_differences(shots[1], shots[2], 4), 0, 100);
}

static double mean_green(picture shot, int x0, int y0, int x1, int y1) {
    double sum = 0;
    for (int y = y0; y < y1; y++) {
        for (int x = x0; x < x1; x++) {
            sum += picture_at(shot, x, y)[1];
        }
    }
    return sum / ((x1 - x0) * (y1 - y0));
}

/* How much rows 30 to 80 of a 160-pixel picture change as it moves a quarter of a pixel, as a mean square. Each pixel
 * is the mean of a square of a picture `scale` times as large. */
static double change_under_a_nudge(yard *y, int scale, picture *shot) {
    const dfx_ground_look look = {.area = {-300, -300, 300, 300}};
    y->stage->desc.width = 160 * scale;
    y->stage->desc.height = 120 * scale;
    stage_resize(y->stage);
    y->stage->desc.camera.shift[0] = y->stage->desc.camera.shift[1] = 0.25f * (float)scale;
    picture moved = yard_show(y, look);
    y->stage->desc.camera.shift[0] = y->stage->desc.camera.shift[1] = 0;
    *shot = yard_show(y, look);
    double sum = 0;
    for (int i = 160 * 30; i < 160 * 80; i++) {
        int x = i % 160 * scale, row = i / 160 * scale;
        sum += pow(
            mean_green(*shot, x, row, x + scale, row + scale) - mean_green(moved, x, row, x + scale, row + scale), 2);
    }
    return sum / (160.0 * 50);
}

TEST(far_tracks_stay_visible_and_shimmer_no_more_than_with_16_samples_a_pixel) {
    yard y = yard_open((stage_desc){0}, (dfx_field_settings){0});
    for (int i = 0; i < 24 * 24; i++) {
        const int column = i % 24, row = i / 24;
        yard_press_ball(&y, 0.41 * column - 5, 0.37 * row - 4.5, 0.12f, 0.11f);
    }
    const float cameras[][2] = {{2, 12}, {8, 30}, {40, 60}, {100, 200}};
    for (int i = 0; i < COUNT_OF(cameras); i++) {
        y.stage->desc.camera = (lens){.position = {0, cameras[i][0], cameras[i][1]}, .fov = i < 3 ? 30 : 15};
        picture shot;
        const double supersampled = change_under_a_nudge(&y, 4, &shot);
        assert_between(change_under_a_nudge(&y, 1, &shot), 0, supersampled + 0.1); /* for rounding to bytes */
        assert_between(mean_green(shot, 77, 60, 83, 62), 0, mean_green(shot, 0, 90, 160, 91) - 12);
    }
    yard_close(&y);
}

TEST(a_wall_shades_the_floor_and_packed_snow_looks_different) {
    yard y = yard_open((stage_desc){0}, (dfx_field_settings){CRISP, .refill = 0.01f});
    yard_stamp(&y, &(solid){SOLID_BOX, {0, 0.6f, 0}, {1.6f, 1, 1.6f}}, 1);
    /* Walls 0.2 high throw shadows 0.4 long from this sun. */
    for (int side = -1; side <= 1; side += 2) {
        picture shot = yard_show(&y, (dfx_ground_look){.light.to_sun = {2.0f * (float)side, 1, 0}});
        double near_wall = mean_green(shot, 77 + 33 * side, 50, 83 + 33 * side, 70);
        assert_between(near_wall, 0, mean_green(shot, 77 - 33 * side, 50, 83 - 33 * side, 70) - 25);
    }
    const dfx_light dim = {.to_sun = {1, 1, 0}, .sun_color = {0.5f, 0.5f, 0.5f}, .sky_color = {0.3f, 0.4f, 0.6f}};
    picture packed = yard_show(&y, (dfx_ground_look){.light = dim});
    assert_ok(dfx_field_advance(y.field, 3));
    picture covered = yard_show(&y, (dfx_ground_look){.light = dim});
    assert_between(mean_green(packed, 70, 50, 90, 70), 0, mean_green(covered, 70, 50, 90, 70) - 3);
    yard_close(&y);
}

TEST(the_cheap_ready_ground_is_close_to_the_full_one) {
    yard y = yard_open((stage_desc){.camera = {.position = {0.4f, 1.6f, 1.8f}}}, (dfx_field_settings){0});
    picture untouched = yard_show(&y, (dfx_ground_look){0});
    press_trail(&y);
    picture full = yard_show(&y, (dfx_ground_look){0});
    picture cheap = yard_show(&y, (dfx_ground_look){.flags = DFX_GROUND_CHEAP});
    assert_in_range(picture_differences(full, cheap, 25), 1, picture_differences(full, untouched, 25) / 4);
    yard_close(&y);
}

TEST(the_ready_ground_takes_the_games_colour_and_texture) {
    yard y = yard_open((stage_desc){0}, (dfx_field_settings){.preset = DFX_FIELD_SAND});
    picture plain = yard_show(&y, (dfx_ground_look){.color = {0, 0.5f, 0, 1}});
    assert_true(picture_at(plain, 80, 60)[1] > 120 && picture_at(plain, 80, 60)[0] < 20);
    const GLuint texture = stage_texture(y.stage, 2, 1, "\xff\0\0\xff\0\0\xff\xff");
    y.origin[0] = 1e5 + 0.5;
    picture striped = yard_show(&y, (dfx_ground_look){.texture = texture, .texture_size = 2});
    for (int x = 0; x < striped.width; x++) {
        bool is_red = fmod((x + 0.5 - 80) * CELL + 4.5, 2) < 1;
        assert_int_equal(picture_at(striped, x, 60)[0] > picture_at(striped, x, 60)[2], is_red);
    }
    stage_delete_texture(y.stage, texture);
    yard_close(&y);
}

TEST(the_ready_ground_follows_the_base_to_its_edge_and_when_it_changes) {
    const lens side = {.position = {0, 0, 9}, .ortho_height = 2.4f};
    yard y = yard_open((stage_desc){.camera = side}, (dfx_field_settings){0});
    const dfx_ground_look look = {.area = {-2, -2, 2, 2}};
    yard_show(&y, look);
    /* Level in front, and behind rising from 0 on the left to 0.8 on the right. */
    const float heights[] = {0, 0.8f, -1, -1};
    const dfx_height_map map = {sizeof map, 2, 2, 0, {-1, 0, -1}, {2, 2}, heights};
    assert_ok(dfx_field_set_height_map(y.field, &map));
    picture shot = yard_show(&y, look);
    for (int x = 0; x < shot.width; x++) {
        double across = (x + 0.5 - 80) * CELL;
        int top = shot.height;
        while (top > 0 && picture_rgb(shot, x, top - 1) == 0) {
            top--;
        }
        if (fabs(fabs(across) - 1) > 0.03) {
            assert_near(top, fabs(across) < 1 ? 60 + (DEPTH + 0.4 * (across + 1)) / CELL : 0, 1.5);
        }
    }
    yard_close(&y);
}

TEST(the_debug_view_shows_both_captures_and_the_height_field) {
    const solid ball = {SOLID_BALL, {0, 1.05f, 0}, {2, 2, 2}};
    const solid half_floor = {SOLID_BOX, {-2, -0.5f, 0}, {4.8f, 1, 9}};
    yard y = yard_open((stage_desc){0}, (dfx_field_settings){0});
    dfx_capture_camera camera = {sizeof camera};
    assert_true(yard_capture(&y, 1, 0, &ball, 1) && stage_begin_capture(y.stage, NULL, &camera));
    yard_draw_from(&y, &camera, &half_floor, 1);
    stage_end_capture(y.stage, true);
    yard_update(&y, DFX_GROUND_WAIT);
    assert_ok(stage_draw_ground_debug(y.stage));
    picture shot = stage_read(y.stage);
    picture_keep(shot, "ground-debug");
    const int drawn[] = {20, 45}, hatched[] = {1, 76};
    for (int panel = 0; panel < 2; panel++) {
        const uint8_t *grey = picture_at(shot, drawn[panel], 100), *magenta = picture_at(shot, hatched[panel], 82);
        assert_true(grey[0] == grey[1] && grey[1] > 30);
        assert_true(magenta[0] > 2 * magenta[1]);
    }
    assert_true(picture_at(shot, 99, 100)[2] > 2 * picture_at(shot, 99, 100)[0]);
    assert_in_range(picture_at(shot, 82, 82)[0], 127, 128);
    assert_int_equal(picture_count(shot, 0), 160 * 120 - 120 * 40);
    yard_close(&y);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parallax_and_displacement_show_the_traced_surface_from_high_and_low),
        cmocka_unit_test(normals_lean_into_a_dent_with_either_method),
        cmocka_unit_test(a_boot_in_its_print_is_neither_clipped_nor_hidden_under_any_depth_convention),
        cmocka_unit_test(dents_lose_what_falls_at_any_frame_rate_and_snowfall_uploads_nothing),
        cmocka_unit_test(a_print_never_moves_or_blurs_while_the_centre_creeps_or_goes_500_m_and_back),
        cmocka_unit_test(no_copy_of_a_print_shows_where_the_page_table_wraps),
        cmocka_unit_test(the_picture_is_the_same_100_km_out_and_after_an_origin_shift),
        cmocka_unit_test(far_tracks_stay_visible_and_shimmer_no_more_than_with_16_samples_a_pixel),
        cmocka_unit_test(a_wall_shades_the_floor_and_packed_snow_looks_different),
        cmocka_unit_test(the_cheap_ready_ground_is_close_to_the_full_one),
        cmocka_unit_test(the_ready_ground_takes_the_games_colour_and_texture),
        cmocka_unit_test(the_ready_ground_follows_the_base_to_its_edge_and_when_it_changes),
        cmocka_unit_test(the_debug_view_shows_both_captures_and_the_height_field),
    };
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
