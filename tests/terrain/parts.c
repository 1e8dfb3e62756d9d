/* Terrain that streams, is edited, or answers by callback. */
#include "field/tracks.h"

#include <depthfx/terrain.h>

enum { SIDE = 9 };

static double hills(double x, double z) {
    return 0.05 * x - 0.02 * z + 0.001 * x * z; /* which bilinear blending gives exactly */
}

static uint64_t number_of(int column, int row) {
    return (uint64_t)(uint32_t)column << 32 | (uint32_t)(row + 1000);
}

/* 8 m a side. */
static dfx_result stream_in(dfx_field *field, int column, int row, double lift) {
    float heights[SIDE][SIDE];
    for (int z = 0; z < SIDE; z++) {
        for (int x = 0; x < SIDE; x++) {
            heights[z][x] = (float)hills(column * 8 + x, row * 8 + z);
        }
    }
    const dfx_height_map chunk = {sizeof chunk,
                                  SIDE,
                                  SIDE,
                                  .position = {column * 8, lift, row * 8},
                                  .spacing = {1, 1},
                                  heights[0],
                                  .part = number_of(column, row)};
    return dfx_field_set_height_map(field, &chunk);
}

static dfx_shape ball_on_hills(double x, double z) {
    dfx_shape shape = ball(1, x, z, 0.4, 0.1);
    shape.position[1] += hills(x, z);
    return shape;
}

static void answer_hills(void *asked, const dfx_terrain_grid *grid, float *heights) {
    for (uint32_t row = 0; row < grid->rows; row++) {
        for (uint32_t column = 0; column < grid->columns; column++) {
            double x = grid->first[0] + column * grid->spacing;
            double z = grid->first[1] + row * grid->spacing;
            *heights++ = z > 100 ? NAN : (float)hills(x, z);
            *(double *)asked = fmax(*(double *)asked, x);
        }
    }
}

TEST(chunks_come_and_go_in_any_order) {
    dfx_field *field = FIELD(.preset = DFX_FIELD_SNOW);
    bool present[20][20] = {{false}};
    for (int round = 0; round < 3000; round++) {
        int column = (int)random_between(0, 20);
        int row = (int)random_between(0, 20);
        present[row][column] = round == 0 || random_between(0, 1) < 0.6;
        assert_ok(present[row][column] ? stream_in(field, column - 10, row - 10, 0)
                                       : dfx_field_remove_part(field, number_of(column - 10, row - 10)));
        double x = random_between(-80, 80);
        double z = random_between(-80, 80);
        dfx_field_sample sample = sample_at(field, x, z);
        assert_int_equal(sample.covered, present[(int)(z / 8 + 10)][(int)(x / 8 + 10)]);
        assert_near(sample.ground_height, sample.covered ? hills(x, z) : 0, 1e-5);
    }
}

TEST(a_print_across_four_chunks_is_that_on_one_callback) {
    dfx_field *chunks = FIELD(CRISP);
    dfx_field *answered = FIELD(CRISP);
    double asked = 0;
    for (int i = 0; i < 4; i++) {
        assert_ok(stream_in(chunks, i % 2, i / 2, 0));
    }
    assert_ok(dfx_field_set_height_source(
        answered, &(dfx_height_source){sizeof(dfx_height_source), .callback = answer_hills, .user = &asked}));
    press(chunks, ball_on_hills(8, 8));
    press(answered, ball_on_hills(8, 8));
    assert_near(dent_at(chunks, 8, 8), 0.1, 0.002);
    for (int i = 0; i < 400; i++) {
        double x = random_between(7.5, 8.5);
        double z = random_between(7.5, 8.5);
        assert_near(dent_at(chunks, x, z), dent_at(answered, x, z), STEP);
    }
    assert_between(asked, 8, 9);
    assert_false(sample_at(answered, 0, 101).covered);
}

TEST(tracks_return_with_their_chunk_and_follow_its_new_height) {
    dfx_field *field = FIELD(CRISP);
    assert_ok(stream_in(field, 0, 0, 0));
    press(field, ball_on_hills(4, 4));
    uint64_t memory = info_of(field).memory;
    assert_ok(dfx_field_remove_part(field, number_of(0, 0)));
    assert_false(sample_at(field, 4, 4).covered);
    assert_between((double)(memory - info_of(field).memory), SIDE * SIDE * 4, 2000);
    assert_ok(stream_in(field, 0, 0, 7));
    assert_near(sample_at(field, 4, 4).height, hills(4, 4) + 7 + DEPTH - 0.1, 0.002);
}

TEST(a_plane_that_the_game_set_stays_under_other_parts) {
    dfx_field *field = FIELD(.preset = DFX_FIELD_SNOW);
    assert_ok(dfx_field_set_plane(field, (double[]){0, -3, 0}, (float[]){0, 1, 0}));
    const float wall[] = {0, 0, 0, 1, 0, 0, 0, 9, 0};
    const float roof[] = {20, 6, 0, 30, 6, 0, 20, 6, 10};
    assert_ok(dfx_field_set_mesh(field, &(dfx_ground_mesh){sizeof(dfx_ground_mesh), 3, .vertices = wall, .part = 1}));
    assert_ok(dfx_field_set_mesh(field, &(dfx_ground_mesh){sizeof(dfx_ground_mesh), 3, .vertices = roof, .part = 2}));
    assert_ok(stream_in(field, 0, 0, 0));
    assert_near(sample_at(field, 4, 4).ground_height, hills(4, 4), 1e-6);
    assert_near(sample_at(field, 22, 2).ground_height, 6, 1e-6);
    assert_near(sample_at(field, 1e5, 2).ground_height, -3, 1e-6);
}

TEST(a_callback_is_asked_only_in_its_area_and_in_the_games_present_coordinates) {
    dfx_field *field = FIELD(CRISP);
    double asked = 0;
    assert_ok(dfx_field_shift_origin(field, (double[]){500, 20, 500}));
    assert_ok(dfx_field_set_height_source(
        field, &(dfx_height_source){sizeof(dfx_height_source), .part = 5, .area = {2, 2, 6, 6}, answer_hills, &asked}));
    press(field, ball_on_hills(5.9, 2.1));
    assert_near(dent_at(field, 5.9, 2.1), 0.1, 0.002);
    assert_near(sample_at(field, 3, 3).ground_height, hills(3, 3), 1e-6);
    assert_false(sample_at(field, 6.1, 3).covered);
    assert_between(asked, 5.9, 6.0001);
}

TEST(an_edit_changes_its_rectangle_and_allocates_nothing) {
    dfx_field *field = FIELD(.preset = DFX_FIELD_SNOW);
    assert_ok(stream_in(field, 1, 0, 0));
    uint64_t before = info_of(field).base_revision;
    long allocations = host.allocations;
    dfx_height_edit crater = {sizeof crater, .stride = 12, 2, 3, 2, 2, number_of(1, 0), (float[]){-1, -2, 99, -3, NAN}};
    assert_int_equal(dfx_field_edit_heights(field, &crater), DFX_ERROR_ARGUMENT);
    assert_near(sample_at(field, 10, 3).ground_height, hills(10, 3), 1e-6);
    crater.holes = (uint8_t[]){0, 0, 0, 1};
    assert_ok(dfx_field_edit_heights(field, &crater));
    assert_int_equal(host.allocations, allocations);
    assert_near(sample_at(field, 9.5, 4).ground_height, (hills(9, 4) - 3) / 2, 1e-6);
    assert_near(sample_at(field, 15, 7).ground_height, hills(15, 7), 1e-6);
    assert_false(sample_at(field, 11.2, 4.2).covered);

    assert_true(dfx_field_terrain_changed(field, before, (double[]){9.1, 2.1, 9.2, 2.2}));
    assert_false(dfx_field_terrain_changed(field, before, (double[]){14, 0, 16, 8}));
    assert_false(dfx_field_terrain_changed(field, before + 1, NULL));
    crater.first_column = 8;
    assert_int_equal(dfx_field_edit_heights(field, &crater), DFX_ERROR_ARGUMENT);
    crater.part = 77;
    assert_int_equal(dfx_field_edit_heights(field, &crater), DFX_ERROR_ARGUMENT);
    assert_contains(host.message, "part 77");
}

TEST(a_change_too_old_to_be_remembered_is_still_reported) {
    dfx_field *field = FIELD(.preset = DFX_FIELD_SNOW);
    const double here[4] = {0, 0, 1, 1};
    assert_ok(dfx_field_refresh_terrain(field, here));
    uint64_t after = info_of(field).base_revision;
    for (int i = 0; i < 1000; i++) {
        assert_ok(dfx_field_refresh_terrain(field, (double[]){50, 50, 51, 51}));
        assert_true(dfx_field_terrain_changed(field, after - 1, here));
        assert_true(i > 100 || !dfx_field_terrain_changed(field, after, here));
    }
}

TEST(a_part_without_memory_leaves_the_one_that_it_would_replace) {
    dfx_field *field = FIELD(.preset = DFX_FIELD_SNOW);
    for (int column = 0; column < 40; column++) {
        assert_ok(stream_in(field, column, 0, 0));
        dfx_result result = DFX_ERROR_MEMORY;
        for (long failing = 1; result != DFX_OK; failing++) {
            assert_near(sample_at(field, column * 8 + 1, 1).ground_height, hills(column * 8 + 1, 1), 1e-5);
            host.fail_at = host.allocations + failing;
            result = stream_in(field, column, 0, 1);
            assert_true(result == DFX_OK || result == DFX_ERROR_MEMORY);
        }
        host.fail_at = 0;
    }
}

TEST(a_grid_of_any_shape_reads_as_single_queries_do) {
    static float heights[150 * 70];
    dfx_field *field = FIELD(.preset = DFX_FIELD_SNOW);
    for (int i = 0; i < 8; i++) {
        assert_ok(stream_in(field, i % 3, i / 3, 0));
    }
    const dfx_terrain_grid grid = {sizeof grid, 0, 150, 70, {-1.01, 7.01}, 0.2};
    assert_ok(dfx_field_read_heights(field, &grid, 2, heights));
    for (int i = 0; i < 150 * 70; i += 7) {
        int row = i / 150;
        dfx_field_sample sample = sample_at(field, -1.01 + 0.2 * (i % 150), 7.01 + 0.2 * row);
        assert_near(heights[i], sample.covered ? sample.ground_height - 2 : DFX_NO_HEIGHT, 1e-5);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(chunks_come_and_go_in_any_order),
        FIELD_TEST(a_print_across_four_chunks_is_that_on_one_callback),
        FIELD_TEST(tracks_return_with_their_chunk_and_follow_its_new_height),
        FIELD_TEST(a_plane_that_the_game_set_stays_under_other_parts),
        FIELD_TEST(a_callback_is_asked_only_in_its_area_and_in_the_games_present_coordinates),
        FIELD_TEST(an_edit_changes_its_rectangle_and_allocates_nothing),
        FIELD_TEST(a_change_too_old_to_be_remembered_is_still_reported),
        FIELD_TEST(a_part_without_memory_leaves_the_one_that_it_would_replace),
        FIELD_TEST(a_grid_of_any_shape_reads_as_single_queries_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
