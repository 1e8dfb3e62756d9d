/* Captures and pictures under other axes and units, on streamed parts, in thin cover, on vehicles and on storeys. */
#include "ground/yard.h"

#include <depthfx/terrain.h>

/* For each dfx_up: the game's axes that are level, up and level, and the sign of the second. */
static const int AXES[6][4] = {{0, 1, 2, 1}, {0, 2, 1, 1}, {1, 0, 2, 1}, {0, 1, 2, -1}, {0, 2, 1, -1}, {1, 0, 2, -1}};

static const dfx_ground_look DAYLIGHT = {.area = {-2, -2, 2, 2}, .light.to_sun = {-0.8f, 0.5f, 0.3f}};
static const float LEVEL[4];

static solid block(uint32_t up, float first, float sole, float second) {
    solid made = {SOLID_BOX, .size = {0.2f, 0.2f, 0.2f}};
    made.position[AXES[up][0]] = first;
    made.position[AXES[up][1]] = (sole + 0.1f) * (float)AXES[up][3];
    made.position[AXES[up][2]] = second;
    return made;
}

static void lay_square(yard *y, uint64_t part, double height, double reach) {
    const dfx_height_map square = {
        sizeof square, 2,           2, .position = {-reach, height, -reach}, .spacing = {2 * reach, 2 * reach},
        LEVEL,         .part = part};
    assert_ok(dfx_field_set_height_map(y->field, &square));
}

TEST(a_capture_prints_the_right_way_round_with_any_up_axis_in_either_hand) {
    for (uint32_t i = 0; i < 12; i++) {
        const uint32_t up = i / 2;
        yard y = yard_open((stage_desc){.camera.left_handed = i % 2}, (dfx_field_settings){CRISP, .up = up});
        yard_stamp(&y, (solid[]){block(up, 1, 0.1f, 2), block(up, 1.4f, 0.2f, 2.6f)}, 2);
        assert_near(yard_dent(&y, 1, 2), 0.2, 0.001);
        assert_near(yard_dent(&y, 1.4, 2.6), 0.1, 0.001);
        assert_near(yard_dent(&y, 1, 2.6), 0, 0);

        dfx_capture_camera camera = {sizeof camera};
        assert_true(stage_begin_capture(y.stage, &(dfx_actor){sizeof(dfx_actor), .max = {1, 1, 1}}, &camera));
        stage_end_capture(y.stage, false);
        mat4 view;
        memcpy(view, camera.view, sizeof view);
        assert_near(glm_mat4_det(view), 1, 1e-6);
        yard_close(&y);
    }
}

TEST(a_capture_lands_where_the_vehicle_was_when_it_was_taken) {
    yard y = yard_open((stage_desc){0}, (dfx_field_settings){CRISP});
    assert_ok(dfx_field_set_pose(y.field, (double[]){10, 5, 0}, (float[]){0, sinf(GLM_PI_4f), 0, cosf(GLM_PI_4f)}));
    const solid foot = block(DFX_UP_Y, 10, 5.2f, -1); /* a quarter turn takes the vehicle's +X to -Z */
    assert_true(yard_capture(&y, 1, 0, &foot, 1));
    assert_ok(dfx_field_set_pose(y.field, (double[]){30, 0, 7}, NULL));
    yard_update(&y, DFX_GROUND_WAIT);
    assert_near(yard_dent(&y, 1, 0), 0.1, 0.001);
    yard_close(&y);
}

TEST(the_ready_ground_follows_parts_that_come_and_go) {
    yard y = yard_open((stage_desc){0}, (dfx_field_settings){0});
    const picture whole = yard_show(&y, DAYLIGHT);
    lay_square(&y, 1, 0, 0.5);
    const picture small = yard_show(&y, DAYLIGHT);
    assert_near(picture_differences(whole, small, 8), whole.width * whole.height - 50 * 50, 120);
    lay_square(&y, 2, 0, 1);
    assert_near(picture_differences(whole, yard_show(&y, DAYLIGHT), 8), whole.width * whole.height - 100 * 100, 220);
    assert_ok(dfx_field_remove_part(y.field, 2));
    assert_int_equal(picture_differences(small, yard_show(&y, DAYLIGHT), 0), 0);
    yard_close(&y);
}

TEST(a_capture_in_centimetres_prints_as_one_in_metres) {
    yard metres = yard_open((stage_desc){0}, (dfx_field_settings){0});
    yard_stamp(&metres, &(solid){SOLID_BOX, {0.105f, 0.3f, 0.205f}, {0.3f, 0.3f, 0.3f}}, 1);
    double expected[40];
    for (int i = 0; i < COUNT_OF(expected); i++) {
        expected[i] = yard_dent(&metres, 0.1 + CELL * i / 2, 0.2);
    }
    yard_close(&metres);
    assert_near(expected[0], 0.15, 0.001);
    yard y = yard_open((stage_desc){0}, (dfx_field_settings){.units_per_meter = 100});
    yard_stamp(&y, &(solid){SOLID_BOX, {10.5f, 30, 20.5f}, {30, 30, 30}}, 1);
    for (int i = 0; i < COUNT_OF(expected); i++) {
        assert_near(yard_dent(&y, 10 + i, 20), 100 * expected[i], 0.2);
    }
    yard_close(&y);
}

static void thin_on_the_left(void *user, const dfx_terrain_grid *grid, dfx_cover *covers) {
    (void)user;
    for (uint32_t i = 0; i < grid->columns * grid->rows; i++) {
        covers[i].thickness = grid->first[0] + i % grid->columns * grid->spacing < 0 ? 0.5f : 1;
    }
}

TEST(a_captured_plank_reaches_its_own_height_through_a_thin_layer_and_a_thick_one) {
    yard y = yard_open((stage_desc){0}, (dfx_field_settings){CRISP});
    assert_ok(dfx_field_set_cover(y.field, &(dfx_cover_rules){sizeof(dfx_cover_rules), .callback = thin_on_the_left}));
    yard_stamp(&y, (solid[]){{SOLID_BOX, {0, 0.2f, 0}, {2, 0.2f, 0.2f}}, {SOLID_BOX, {0, 0.3f, 1}, {2, 0.2f, 0.2f}}},
               2);
    assert_near(yard_dent(&y, -0.7, 0), DEPTH / 2 - 0.1, 0.001);
    assert_near(yard_dent(&y, 0.7, 0), DEPTH - 0.1, 0.001);
    assert_near(yard_dent(&y, -0.7, 1), 0, 0);
    assert_near(yard_dent(&y, 0.7, 1), DEPTH - 0.2, 0.001);
    yard_close(&y);
}

static double dent_on(const yard *y, double x, double ground, double z) {
    dfx_field_sample sample = {sizeof sample};
    assert_ok(dfx_field_query_at(y->field, (double[]){x, ground, z}, &sample));
    assert_near(sample.ground_height, ground, 1e-5);
    return sample.dent;
}

static yard open_deck_over_floor(float deck) {
    yard y = yard_open((stage_desc){0}, (dfx_field_settings){CRISP, .storeys = 2});
    lay_square(&y, 1, 0, 9);
    lay_square(&y, 2, deck, 4);
    return y;
}

TEST(one_capture_prints_each_foot_on_its_own_storey) {
    yard y = open_deck_over_floor(2);
    yard_stamp(&y, (solid[]){block(DFX_UP_Y, -0.5f, 0.1f, 0), block(DFX_UP_Y, 0.5f, 2.2f, 0)}, 2);
    assert_near(dent_on(&y, -0.5, 0, 0), 0.2, 0.001);
    assert_near(dent_on(&y, -0.5, 2, 0), 0, 0);
    assert_near(dent_on(&y, 0.5, 0, 0), 0, 0);
    assert_near(dent_on(&y, 0.5, 2, 0), 0.1, 0.001);
    yard_close(&y);
}

TEST(a_loose_box_that_reaches_through_a_deck_leaves_no_print_on_it) {
    yard y = open_deck_over_floor(2);
    const solid walker = {SOLID_BOX, {0, 1, 0}, {0.4f, 1.8f, 0.4f}};
    dfx_capture_camera camera = {sizeof camera};
    const dfx_actor loose = {sizeof loose, 1, .min = {-1, -0.5f, -1}, .max = {1, 2.5f, 1}};
    assert_true(stage_begin_capture(y.stage, &loose, &camera));
    yard_draw_from(&y, &camera, &walker, 1);
    stage_end_capture(y.stage, false);
    yard_update(&y, DFX_GROUND_WAIT);
    assert_near(dent_on(&y, 0, 0, 0), 0.2, 0.001);
    assert_near(dent_on(&y, 0, 2, 0), 0, 0);
    yard_close(&y);
}

/* From above, the height of the layer over a game's own mesh at `level`, at X = -0.5 and at X = 0.5. */
static void assert_shown(yard *y, GLuint program, float level, double left, double right) {
    stage *s = y->stage;
    yard_update(y, DFX_GROUND_WAIT);
    stage_clear(s);
    const GLuint flat = s->program;
    s->program = program;
    assert_ok(stage_set_ground(s));
    stage_set_floats(s, "u_view", s->frame.view, 16);
    stage_set_floats(s, "u_projection", s->frame.projection, 16);
    stage_set_floats(s, "u_axes", (float *)GLM_MAT4_IDENTITY, 16);
    stage_set_floats(s, "u_level", &level, 1);
    stage_set_ints(s, "u_quads", &(int){4}, 1);
    stage_set_ints(s, "u_raising", &(int){1}, 1);
    stage_draw_vertices(s, GL_TRIANGLE_STRIP, 10, 4, false);
    s->program = flat;
    const picture shot = stage_read(s);
    assert_near(yard_height_at(shot, 80 - 25, 60), left, 0.002);
    assert_near(yard_height_at(shot, 80 + 25, 60), right, 0.002);
}

TEST(a_games_shader_shows_each_storey_its_own_tracks) {
    const GLuint program = yard_terrain_program("");
    yard y = open_deck_over_floor(2);
    yard_stamp(&y, (solid[]){block(DFX_UP_Y, -0.5f, 0.1f, 0), block(DFX_UP_Y, 0.5f, 2.2f, 0)}, 2);
    assert_shown(&y, program, 0, 0.1, DEPTH);
    assert_shown(&y, program, 2, DEPTH, 0.2);
    assert_ok(dfx_field_set_cover(y.field, &(dfx_cover_rules){sizeof(dfx_cover_rules), DFX_COVER_BARE_UNDER_ROOFS}));
    assert_shown(&y, program, 0, 0, 0);
    assert_shown(&y, program, 2, DEPTH, 0.2);
    stage_delete_program(program);
    yard_close(&y);
}

TEST(a_games_shader_shows_a_print_riding_along_with_its_vehicle) {
    const GLuint program = yard_terrain_program("");
    yard y = yard_open((stage_desc){0}, (dfx_field_settings){CRISP});
    yard_stamp(&y, (solid[]){block(DFX_UP_Y, -0.5f, 0.1f, 0)}, 1);
    assert_shown(&y, program, 0, 0.1, DEPTH);
    assert_ok(dfx_field_set_pose(y.field, (double[]){1, 1.5, 0}, NULL));
    assert_shown(&y, program, 1.5f, DEPTH, 0.1);
    assert_ok(dfx_field_set_pose(y.field, (double[]){0, 0, 0}, (float[]){0, 1, 0, 0}));
    assert_shown(&y, program, 0, DEPTH, 0.1);
    stage_delete_program(program);
    yard_close(&y);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_capture_prints_the_right_way_round_with_any_up_axis_in_either_hand),
        cmocka_unit_test(a_capture_lands_where_the_vehicle_was_when_it_was_taken),
        cmocka_unit_test(the_ready_ground_follows_parts_that_come_and_go),
        cmocka_unit_test(a_capture_in_centimetres_prints_as_one_in_metres),
        cmocka_unit_test(a_captured_plank_reaches_its_own_height_through_a_thin_layer_and_a_thick_one),
        cmocka_unit_test(one_capture_prints_each_foot_on_its_own_storey),
        cmocka_unit_test(a_loose_box_that_reaches_through_a_deck_leaves_no_print_on_it),
        cmocka_unit_test(a_games_shader_shows_each_storey_its_own_tracks),
        cmocka_unit_test(a_games_shader_shows_a_print_riding_along_with_its_vehicle),
    };
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
