/* The edges of lines and fills, against a picture with 16 samples to a pixel that comes from geometry alone. */
#include "highlight/ways.h"

#include <stdlib.h>

enum { RED_CHANNEL, GREEN_CHANNEL, BLUE_CHANNEL };

/* Blue, and facing the camera of pixel_lens. The first two have the long runs in which steps show most. */
enum { NEAR_LEVEL = 2 };
static const solid flats[] = {{SOLID_QUAD, {0.3f, 0.2f}, {110, 70, 1}, {0, 0, 3}, {0, 0, 1}},
                              {SOLID_QUAD, {0.1f, 0.4f}, {100, 70, 1}, {0, 0, -7}, {0, 0, 1}},
                              {SOLID_QUAD, {0.5f, 0.7f}, {80, 60, 1}, {0, 0, 17}, {0, 0, 1}},
                              {SOLID_QUAD, {0.2f, 0.1f}, {70, 50, 1}, {0, 0, 37}, {0, 0, 1}},
                              {SOLID_DISC, {0.4f, 0.3f}, {87, 87, 1}, {0, 0, 0}, {0, 0, 1}}};

/* From a point of the picture to the shape's edge, negative inside. */
static double distance_to(const solid *shape, double x, double y) {
    x -= STAGE_WIDTH / 2.0 + shape->position[0];
    y -= STAGE_HEIGHT / 2.0 + shape->position[1];
    if (shape->kind == SOLID_DISC) {
        return hypot(x, y) - shape->size[0] / 2;
    }
    const double turn = glm_rad(shape->rotation[2]);
    const double u = fabs(x * cos(turn) + y * sin(turn)) - shape->size[0] / 2;
    const double v = fabs(y * cos(turn) - x * sin(turn)) - shape->size[1] / 2;
    return hypot(fmax(u, 0), fmax(v, 0)) + fmin(fmax(u, v), 0);
}

/* The share of a pixel's 16 samples that lie between these distances. No two share a row or a column. */
static double share_between(const solid *shape, int x, int y, double low, double high) {
    int count = 0;
    for (int i = 0; i < 16; i++) {
        const double away = distance_to(shape, x + (i + 0.5) / 16, y + (i * 7 % 16 + 0.5) / 16);
        count += away > low && away <= high;
    }
    return count / 16.0;
}

/* Blue where a pixel's centre is inside. */
static picture centres_of(const solid *shape) {
    picture inside = picture_make(STAGE_WIDTH, STAGE_HEIGHT);
    EACH_PIXEL(inside) {
        inside.bytes[4 * (y * STAGE_WIDTH + x) + BLUE_CHANNEL] = distance_to(shape, x + 0.5, y + 0.5) <= 0 ? 255 : 0;
    }
    return inside;
}

static double channel_at(picture shot, int x, int y, int channel) {
    return picture_at(shot, x, y)[channel] / 255.0;
}

/* Sums of errors: ours, and that of a picture made from whole pixels of the silhouette. */
typedef struct errors {
    double ours, stepped;
} errors;

/* Of the pixels whose centres lie between `low` and `high` from the shape's edge. */
static errors line_errors(stage *s, int shapes, float width, double low, double high) {
    const dfx_style style = outline_style(width);
    errors sum = {0};
    for (const solid *shape = flats; shape < flats + shapes; shape++) {
        const picture shot = shoot_either_way(s, &style, shape, 1, 1);
        double *distances = distances_to(centres_of(shape), BLUE);
        EACH_PIXEL(shot) {
            const double centre = distance_to(shape, x + 0.5, y + 0.5);
            const double stepped = distances[y * shot.width + x];
            if (centre > low && centre <= high) {
                const double right = share_between(shape, x, y, 0, width);
                sum.ours += fabs(channel_at(shot, x, y, GREEN_CHANNEL) - right);
                sum.stepped += fabs((stepped > 0 ? fmin(fmax(width + 1 - stepped, 0), 1) : 0) - right);
            }
        }
        free(distances);
    }
    return sum;
}

static errors fill_errors(stage *s, int shapes) {
    errors sum = {0};
    for (const solid *shape = flats; shape < flats + shapes; shape++) {
        const solid scene[] = {*shape, pixel_box(s, -9, -9, 200, 200, 50)};
        const picture shot = shoot(s, &red_fill, scene, 1, 2);
        EACH_PIXEL(shot) {
            const double right = share_between(shape, x, y, -INFINITY, 0);
            sum.ours += fabs(channel_at(shot, x, y, RED_CHANNEL) - right);
            sum.stepped += fabs((distance_to(shape, x + 0.5, y + 0.5) <= 0) - right);
        }
    }
    return sum;
}

static double ratio(errors sum) {
    return sum.ours / sum.stepped;
}

static stage *open_flat(int samples, float grey) {
    return stage_open(
        &(stage_desc){.camera = pixel_lens(STAGE_HEIGHT), .samples = samples, .background = {grey, grey, grey, 1}});
}

/* Steps of one pixel, as on a diagonal, do not tell where between two centres the edge is. Those gain less. */
TEST(long_runs_have_under_a_third_of_the_error_of_steps_and_all_angles_under_half) {
    for (int samples = 1; samples <= 4; samples += 3) {
        stage *s = open_flat(samples, 0);
        assert_between(ratio(line_errors(s, NEAR_LEVEL, 4, 2, INFINITY)), 0, 1 / 3.0);
        assert_between(ratio(line_errors(s, COUNT_OF(flats), 4, 2, INFINITY)), 0, 0.5);
        assert_between(ratio(line_errors(s, COUNT_OF(flats), 16, 8, INFINITY)), 0, 0.5);
        assert_between(ratio(fill_errors(s, NEAR_LEVEL)), 0, 1 / 3.0);
        assert_between(ratio(fill_errors(s, COUNT_OF(flats))), 0, 0.5);
        stage_close(s);
    }
}

/* A pixel whose centre is off the subject has none of its colour, so the line must fill it. That leaves the half of the
 * steps' error that lies outside, and we may keep a third of the other half. */
TEST(the_inner_edge_of_a_line_is_smoothed_on_the_subjects_side) {
    stage *s = open_flat(1, 0);
    assert_between(ratio(line_errors(s, COUNT_OF(flats), 4, -INFINITY, 2)), 0, 0.5 + 0.5 / 3);
    stage_close(s);
}

/* The line then covers half a pixel of the subject whole, and its edge lies 0.93 of a pixel inside. */
TEST(under_msaa_the_inner_edge_has_under_half_the_error_of_steps) {
    stage *s = open_flat(4, 0);
    const dfx_style style = outline_style(4);
    errors sum = {0};
    for (const solid *shape = flats; shape < flats + COUNT_OF(flats); shape++) {
        const picture shot = shoot_either_way(s, &style, shape, 1, 1);
        EACH_PIXEL(shot) {
            const double centre = distance_to(shape, x + 0.5, y + 0.5);
            const double right = share_between(shape, x, y, -0.93, INFINITY);
            sum.ours += centre < 2 ? fabs(channel_at(shot, x, y, GREEN_CHANNEL) - right) : 0;
            sum.stepped += centre < 2 ? fabs((centre > -0.93) - right) : 0;
        }
    }
    assert_between(ratio(sum), 0, 0.5);
    stage_close(s);
}

TEST(a_crowds_lines_are_smooth_too) {
    stage *s = open_flat(1, 0);
    assert_between(ratio(line_errors(s, COUNT_OF(flats), 4, 2, INFINITY)), 0, 2 / 3.0);
    stage_close(s);
}

TEST(no_background_shows_between_a_subject_and_its_line) {
    const dfx_style black_line = {.size = sizeof black_line, .outline_color = {0, 0, 0, 1}, .outline_width = 4};
    for (int samples = 1; samples <= 4; samples += 3) {
        stage *s = open_flat(samples, 1);
        for (int i = 0; i < COUNT_OF(flats) - 1; i++) {
            const picture shot = shoot_either_way(s, &black_line, &flats[i], 1, 1);
            EACH_PIXEL(shot) {
                /* The subject is blue, so all red is the background's. One sample of four would be 64. */
                if (distance_to(&flats[i], x + 0.5, y + 0.5) < 2 && picture_at(shot, x, y)[RED_CHANNEL] > 16) {
                    picture_keep(shot, "seam");
                    fail_msg("shape %d: pixel %d, %d is %06X", i, x, y, picture_rgb(shot, x, y));
                }
            }
        }
        stage_close(s);
    }
}

/* A step that passes along a line changes a pixel by all of its colour at once. */
TEST(a_line_does_not_crawl_as_its_subject_moves_by_parts_of_a_pixel) {
    stage *s = open_flat(1, 0);
    const dfx_style style = outline_style(4);
    solid shape = flats[0];
    picture before = shoot(s, &style, &shape, 1, 1);
    for (int sixteenths = 0; sixteenths < 16; sixteenths++) {
        shape.position[1] += 1 / 16.0f;
        const picture after = shoot(s, &style, &shape, 1, 1);
        for (int x = 45; x < 115; x++) {
            for (int y = 0; y < after.height; y++) {
                if (distance_to(&shape, x + 0.5, y + 0.5) > 2) {
                    assert_near(channel_at(after, x, y, GREEN_CHANNEL), channel_at(before, x, y, GREEN_CHANNEL), 0.25);
                }
            }
        }
        before = after;
    }
    stage_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ONE_WAY(long_runs_have_under_a_third_of_the_error_of_steps_and_all_angles_under_half, "", mark_alone),
        BOTH_WAYS(the_inner_edge_of_a_line_is_smoothed_on_the_subjects_side),
        BOTH_WAYS(under_msaa_the_inner_edge_has_under_half_the_error_of_steps),
        ONE_WAY(a_crowds_lines_are_smooth_too, "", mark_in_crowd),
        BOTH_WAYS(no_background_shows_between_a_subject_and_its_line),
        cmocka_unit_test(a_line_does_not_crawl_as_its_subject_moves_by_parts_of_a_pixel),
    };
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
