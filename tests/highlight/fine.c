/* Things with holes a pixel wide: fences and dithered walls in front of a subject, and subjects that fade. */
#include "highlight/dither.h"
#include "highlight/ways.h"

#include <stdlib.h>

static const lens front = {.position = {0, 0, 5}};

/* The subject is blue and the occluder black, so what is blue alone and not behind it is covered. */
static void check_occluder_counts(stage *s, solid occluder, bool has_box) {
    const solid shapes[] = {{SOLID_BOX, .size = {2, 2, 0.5f}, .color = {0, 0, 1}}, occluder};
    int whole = picture_count(shoot_plain(s, shapes, 1), BLUE);
    int covered = whole - picture_count(shoot_plain(s, shapes, 2), BLUE);
    if (has_box) {
        highlight_either_way(s, &red_fill, shapes, 1);
    } else {
        stage_begin_frame(s);
        stage_mark_as(s, &red_fill, shapes, 1, &(dfx_subject){sizeof(dfx_subject), .id = 1});
        assert_ok(stage_end_frame(s));
    }
    picture_keep(stage_read(s), "fine_occluder");
    assert_true(covered > 40);
    assert_near(sum_channel(stage_read(s), 0), covered, 0.1 * covered);
    assert_near(measure(s, 1).hidden * whole, covered, 0.1 * covered);
}

TEST(fences_nets_and_dithered_walls_count_for_what_they_cover) {
    const solid wall = {SOLID_QUAD, {0, 0, 1.5f}, {6, 6}, {0, 15, 0}};
    for (int samples = 1; samples <= 4; samples += 3) {
        stage *s = open_with_holes((stage_desc){.camera = front, .samples = samples});
        for (holes pattern = BAYER_4; pattern <= NET; pattern++) {
            for (int eighths = 1; eighths < 8; eighths += 3) {
                check_occluder_counts(s, with_holes(wall, pattern, eighths / 8.0f), true);
                check_occluder_counts(s, with_holes(wall, pattern, eighths / 8.0f), false);
            }
        }
        check_occluder_counts(s, with_holes(wall, BAYER_8, 1 / 64.0f), true);
        const solid wire = {SOLID_QUAD, {0, 0, 1.5f}, {0.05f, 6}};
        check_occluder_counts(s, with_holes(wire, BARS, 1 / 8.0f), true);
        stage_close(s);
    }
}

/* Compares with the same shape when solid. The edge of a pattern is uncertain by the distance between its dots. */
static void check_fade(stage *s, solid shape, holes pattern, float kept) {
    const dfx_style style = outline_style(3);
    const double slack = (pattern <= BAYER_8 ? 2 : 3) / sqrtf(kept);
    picture solid_shot = shoot_plain(s, &shape, 1);
    double *outside = distances_to(solid_shot, BLUE);
    double *inside = distances_to(solid_shot, BLACK);
    const solid shapes[] = {with_holes(shape, pattern, kept), {SOLID_QUAD, {0, 0, -3}, {20, 20}}};
    picture shot = shoot_either_way(s, &style, shapes, 1, 2);
    double *to_line = distances_to(shot, GREEN);
    EACH_PIXEL(shot) {
        int at = y * shot.width + x;
        bool painted = picture_at(shot, x, y)[1] > 0;
        if (picture_at(shot, x, y)[0] > 0 || (painted && (inside[at] > slack + 1 || outside[at] > 5 + slack / 2)) ||
            (outside[at] == 1 && to_line[at] > slack)) {
            picture_keep(shot, "wrong_fade");
            fail_msg("pattern %d, %g kept: pixel %d, %d is %06X", pattern, kept, x, y, picture_rgb(shot, x, y));
        }
    }
    free(outside);
    free(inside);
    free(to_line);
}

TEST(the_line_goes_round_a_fading_subject_and_not_round_its_holes) {
    const solid ball = {SOLID_BALL, .size = {3.2f, 3.2f, 3.2f}, .color = {0, 0, 1}};
    const float shares[] = {0.98f, 0.92f, 0.75f, 0.5f, 0.25f, 0.125f, 0.0625f};
    stage *s = open_with_holes((stage_desc){.camera = front});
    for (holes pattern = BAYER_4; pattern <= GRADIENT_NOISE; pattern++) {
        for (int i = 0; i < COUNT_OF(shares); i++) {
            check_fade(s, ball, pattern, shares[i]);
        }
    }
    check_fade(s, ball, BAYER_8, 1 / 64.0f);
    stage_close(s);
}

TEST(a_real_hole_in_a_fading_subject_keeps_its_line) {
    const solid ring = {SOLID_TORUS, .size = {3.4f, 3.4f, 3.4f}, .color = {0, 0, 1}};
    stage *s = open_with_holes((stage_desc){.camera = front});
    for (holes pattern = BAYER_4; pattern <= GRADIENT_NOISE; pattern++) {
        check_fade(s, ring, pattern, 0.9f);
        check_fade(s, ring, pattern, 0.5f);
        check_fade(s, ring, pattern, 0.2f);
    }
    stage_close(s);
}

TEST(a_narrow_gap_keeps_its_line_in_a_solid_subject_and_a_half_faded_one) {
    const dfx_style style = outline_style(3);
    stage *s = open_with_holes((stage_desc){.camera = pixel_lens(120)});
    for (int gap = 1; gap <= 5; gap += 4) {
        solid legs[] = {pixel_box(s, 50, 20, 20, 80, 0), pixel_box(s, 70 + gap, 20, 20, 80, 0)};
        for (int i = 0; gap > 1 && i < 2; i++) {
            legs[i] = with_holes(legs[i], BAYER_4, 0.5f);
        }
        picture shot = shoot_either_way(s, &style, legs, 2, 2);
        for (int y = 20; y < 100; y++) {
            assert_true(picture_at(shot, 70 + gap / 2, y)[1] > 128);
        }
    }
    stage_close(s);
}

TEST(a_fading_subject_behind_a_wall_is_filled_with_no_holes) {
    stage *s = open_with_holes((stage_desc){.camera = pixel_lens(120)});
    const solid shapes[] = {with_holes(pixel_box(s, 40, 20, 80, 80, 0), BAYER_4, 0.25f),
                            pixel_box(s, 0, 0, 80, 120, 9)};
    picture shot = shoot_either_way(s, &red_fill, shapes, 1, 2);
    for (int y = 22; y < 98; y++) {
        for (int x = 42; x < 118; x++) {
            assert_true((picture_rgb(shot, x, y) == RED) == (x < 80));
        }
    }
    assert_near(measure(s, 1).hidden, 0.5, 0.03);
    stage_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        BOTH_WAYS(fences_nets_and_dithered_walls_count_for_what_they_cover),
        BOTH_WAYS(the_line_goes_round_a_fading_subject_and_not_round_its_holes),
        BOTH_WAYS(a_real_hole_in_a_fading_subject_keeps_its_line),
        BOTH_WAYS(a_narrow_gap_keeps_its_line_in_a_solid_subject_and_a_half_faded_one),
        BOTH_WAYS(a_fading_subject_behind_a_wall_is_filled_with_no_holes),
    };
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
