/* Random calls with extreme numbers: each is refused or leaves a field whose answers make sense. */
#include "field/tracks.h"

#include <depthfx/terrain.h>

#include <float.h>

enum { SIDE = 4 };

static int below(int count) {
    return (int)random_between(0, count);
}

static double number(double low, double high) {
    static const double extremes[] = {0, NAN, INFINITY, FLT_MAX, 1e15, 1.9e7, 2.6e6, 1e-9, 1e-30};
    return below(25) ? random_between(low, high) : extremes[below(COUNT_OF(extremes))] * (below(2) ? 1 : -1);
}

static void fill(float *values, int count, double low, double high) {
    for (int i = 0; i < count; i++) {
        values[i] = (float)(below(4) ? random_between(low, high) : number(low, high));
    }
}

static void any_heights(void *user, const dfx_terrain_grid *grid, float *heights) {
    (void)user;
    fill(heights, (int)(grid->columns * grid->rows), 0, 0.2);
}

static void any_cover(void *user, const dfx_terrain_grid *grid, dfx_cover *covers) {
    (void)user;
    fill(&covers->ground, (int)(grid->columns * grid->rows * sizeof *covers / sizeof(float)), -1, 2);
}

static dfx_result change_ground(dfx_field *field) {
    float values[SIDE * SIDE + 2];
    fill(values, COUNT_OF(values), -1, 3);
    const uint64_t part = (uint64_t)below(5);
    const double x = number(-3, 0), y = number(0, 3), z = number(-3, 0);
    switch (below(5)) {
    case 0:
        return dfx_field_set_height_map(
            field,
            &(dfx_height_map){
                sizeof(dfx_height_map), SIDE, SIDE, 0, {x, y, z}, {number(1, 2), number(1, 2)}, values, .part = part});
    case 1:
        return dfx_field_set_mesh(field, &(dfx_ground_mesh){sizeof(dfx_ground_mesh), 6, .position = {x, y, z},
                                                            .vertices = values, .part = part});
    case 2:
        return dfx_field_set_height_source(
            field,
            &(dfx_height_source){sizeof(dfx_height_source), 0, part, {x, z, number(0, 3), number(0, 3)}, any_heights});
    case 3:
        return dfx_field_edit_heights(field, &(dfx_height_edit){sizeof(dfx_height_edit), 0, below(5) - 1, below(5),
                                                                below(4), below(4), part, values});
    default:
        return dfx_field_remove_part(field, part);
    }
}

static dfx_result change_the_rest(dfx_field *field) {
    static const uint8_t bytes[SIDE * SIDE] = {0, 255, 9, 200, 255, 255, 0, 100};
    float rotation[4];
    fill(rotation, 4, 0, 0.01);
    rotation[3] = 1;
    switch (below(8)) {
    case 0:
        return dfx_field_set_cover(field, &(dfx_cover_rules){sizeof(dfx_cover_rules), below(2), number(10, 89),
                                                             number(0, 1), below(2) ? any_cover : NULL});
    case 1:
        return dfx_field_set_cover_map(field, &(dfx_cover_map){sizeof(dfx_cover_map),
                                                               SIDE,
                                                               SIDE,
                                                               1,
                                                               below(5),
                                                               {number(-3, 0), 0, number(-3, 0)},
                                                               {number(1, 2), number(1, 2)},
                                                               bytes,
                                                               .mud = bytes});
    case 2:
        return dfx_field_set_pose(field, (double[]){number(0, 0.1), 0, 0}, rotation);
    default:
        return dfx_field_advance(field, 0.1);
    }
}

static dfx_result read_and_press(dfx_field *field, int *dents) {
    dfx_shape ball = {sizeof ball, .position = {number(-2, 2), number(0, 5), number(-2, 2)}, .radius = 0.15f};
    dfx_field_sample sample = {sizeof sample};
    if (dfx_field_query_at(field, ball.position, &sample) == DFX_OK && sample.covered && below(4)) {
        memcpy(ball.position, sample.position, sizeof ball.position);
    }
    dfx_field_press(field, &ball, 1);
    if (dfx_field_query_at(field, ball.position, &sample) == DFX_OK && sample.covered) {
        assert_between(sample.thickness, 0, DEPTH + 1e-6);
        assert_between(sample.height - sample.ground_height, 0, 10);
        assert_near(sample.shares[0] + sample.shares[1] + sample.shares[2], 1, 1e-5);
        assert_near(hypotf(hypotf(sample.normal[0], sample.normal[1]), sample.normal[2]), 1, 1e-3);
        *dents += sample.dent > 0;
    }
    dfx_cover covers[3 * 2];
    const dfx_terrain_grid grid = {sizeof grid, below(3), 3, 2, {number(-2, 2), number(-2, 2)}, number(0.01, 2)};
    dfx_result result = dfx_field_read_cover(field, &grid, covers);
    for (int i = 0; result == DFX_OK && i < COUNT_OF(covers); i++) {
        assert_between(covers[i].thickness, 0, 1);
        assert_between(covers[i].ground, -DFX_NO_HEIGHT, DFX_NO_HEIGHT);
    }
    return result;
}

TEST(random_calls_are_refused_or_make_sense) {
    int dents = 0;
    int refusals = 0;
    for (uint32_t round = 0; round < 48; round++) {
        dfx_field *field = FIELD(.up = round % 3 ? DFX_UP_Y : below(6), .storeys = round % 5);
        for (int call = 0; call < 250; call++) {
            const int kind = below(4);
            const dfx_result result = kind == 0   ? change_ground(field)
                                      : kind == 1 ? change_the_rest(field)
                                                  : read_and_press(field, &dents);
            assert_true(result == DFX_OK || result == DFX_ERROR_ARGUMENT);
            refusals += result != DFX_OK;
        }
    }
    assert_true(dents > 300 && refusals > 300);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(random_calls_are_refused_or_make_sense),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
