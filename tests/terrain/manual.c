/* The code that docs/terrain.md shows. */
#include "field/tracks.h"

#include <depthfx/terrain.h>

static float heights[65 * 65];

TEST(a_level_in_centimetres_with_z_up) {
    dfx_field *snow;
    dfx_field_settings settings = {sizeof settings, .up = DFX_UP_Z, .units_per_meter = 100, .storeys = 2};
    dfx_field_create(&settings, NULL, &snow);

    dfx_shape ball = {sizeof ball, .position = {500, 200, 50}, .radius = 30};
    dfx_field_press(snow, &ball, 1);

    dfx_field_sample underfoot = {sizeof underfoot};
    dfx_field_query_at(snow, ball.position, &underfoot);
    assert_near(underfoot.dent, 10, 0.2);
    assert_near(underfoot.position[2], 20, 0.2);
    dfx_field_destroy(snow);
}

TEST(chunks_stream_and_are_edited) {
    dfx_field *snow = FIELD(.preset = DFX_FIELD_SNOW);
    const uint64_t chunk = 7;
    const double x = 64, z = 128;
    const float crater[] = {-1, -1, -1, -1};

    dfx_height_map map = {sizeof map, 65, 65, .position = {x, 0, z}, .spacing = {1, 1}, heights, .part = chunk};
    dfx_field_set_height_map(snow, &map); /* it has streamed in, or has changed its level of detail */

    dfx_height_edit edit = {sizeof edit, .first_column = 10, .first_row = 20, 2, 2, chunk, crater};
    dfx_field_edit_heights(snow, &edit);
    assert_near(sample_at(snow, x + 10.5, z + 20.5).ground_height, -1, 0);

    dfx_field_remove_part(snow, chunk); /* it has streamed out */
    assert_false(sample_at(snow, x + 1, z + 1).covered);
}

static void road_and_bog(void *user, const dfx_terrain_grid *grid, dfx_cover *covers) {
    for (uint32_t i = 0; i < grid->columns * grid->rows; i++) {
        double x = grid->first[0] + i % grid->columns * grid->spacing;
        covers[i].thickness = fabs(x) < 2 ? 0.2f : 1;
        covers[i].mud = covers[i].ground < *(const float *)user;
    }
}

TEST(a_callback_lays_a_road_and_a_bog) {
    dfx_field *snow = FIELD(.preset = DFX_FIELD_SNOW);
    assert_ok(dfx_field_set_plane(snow, (double[]){0, 0, 0}, (float[]){0, 1, 0.1f}));

    static float water_table = -1;
    dfx_cover_rules rules = {sizeof rules, .steepest = 45, .edge_width = 0.4f, road_and_bog, &water_table};
    dfx_field_set_cover(snow, &rules);

    assert_near(sample_at(snow, 0, 0).thickness, 0.2 * DEPTH, 1e-6);
    assert_int_equal(sample_at(snow, 5, 0).preset, DFX_FIELD_SNOW);
    assert_int_equal(sample_at(snow, 5, 11).preset, DFX_FIELD_MUD);
}

TEST(a_deck_follows_its_boat) {
    dfx_field *deck = FIELD(CRISP);
    const struct {
        double position[3];
        float rotation[4];
    } boat = {{40, 2, 0}, {0, 1, 0, 0}};
    const dfx_shape feet[2] = {{sizeof *feet, .position = {41, 2.5, 0}, .radius = 0.3f},
                               {sizeof *feet, .position = {42, 2.5, 0}, .radius = 0.3f}};

    dfx_field_advance(deck, 1.0 / 60);
    dfx_field_set_pose(deck, boat.position, boat.rotation);
    dfx_field_press(deck, feet, 2); /* in the world's coordinates */

    assert_near(dent_at(deck, -2, 0), 0.1, 0.002);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(a_level_in_centimetres_with_z_up),
        FIELD_TEST(chunks_stream_and_are_edited),
        FIELD_TEST(a_callback_lays_a_road_and_a_bog),
        FIELD_TEST(a_deck_follows_its_boat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
