/* A layer 0.2 deep on y = 0, seen from above. */
#include "suites.h"
#include "walker.h"

#include <raymath.h>
#include <rlgl.h>

static const Camera3D above = {{0, 10, 0}, {0, 0, 0}, {0, 0, -1}, 4, CAMERA_ORTHOGRAPHIC};
static DfxGround snow;

static int lay_snow(void **state) {
    (void)state;
    snow = DfxLoadGround(DFX_FIELD_SNOW, (Rectangle){-2, -1.5f, 4, 3}, 0.2f, 0);
    return snow.gl ? 0 : 1;
}

static int clear_snow(void **state) {
    DfxUnloadGround(snow);
    return check_quiet(state);
}

/* Captures come back a few frames late. */
static void show_snow(void) {
    for (int frame = 0; frame < 4; frame++) {
        DfxUpdateGround(snow, above, 1 / 60.0f);
        begin_scene(above);
        DfxDrawGround(snow);
        end_scene(above);
    }
}

static float dent_at(float x, float z) {
    return DfxGetGroundSample(snow, x, z).dent;
}

TEST(the_ground_covers_its_area_in_its_colour) {
    snow.color = (Color){255, 40, 40, 255};
    show_snow();
    const Color inside = pixel_at((Vector3){1.9f, 0, 1.4f});
    assert_true(inside.r > 150 && inside.r > inside.b + 80);
    assert_near(WIDTH * HEIGHT - count_pixels(BLACK), 200 * 150, 400);
}

TEST(a_model_leaves_its_own_shape_and_who_it_was) {
    Model plank = LoadModelFromMesh(GenMeshCube(1, 1, 0.2f));
    DfxPressModelEx(snow, plank, (Vector3){1, 0.55f, 0.5f}, (Vector3){0, 1, 0}, 90, (Vector3){1, 1, 2}, 7);
    show_snow();
    UnloadModel(plank);
    assert_near(dent_at(1, 0.9f), 0.15, 0.005);
    assert_near(DfxGetGroundSample(snow, 1, 0.1f).height, 0.05, 0.005);
    assert_int_equal(DfxGetGroundSample(snow, 1, 0.5f).id, 7);
    assert_between(dent_at(1.4f, 0.5f), -0.2, 0);
    assert_between(dent_at(1, -0.5f), -0.2, 0);
    assert_near(dent_at(-1, 0.5f), 0, 0);
    assert_false(is_color(pixel_at((Vector3){1, 0, 0.5f}), pixel_at((Vector3){-1, 0, 0.5f}), 8));
}

TEST(a_model_without_bones_is_swept) {
    Model cube = LoadModelFromMesh(GenMeshCube(1, 1, 1));
    for (int step = 0; step < 2; step++) {
        DfxPressModel(snow, cube, (Vector3){(float)step - 0.5f, 0.25f, 0}, 0.3f, 1);
        show_snow();
    }
    UnloadModel(cube);
    assert_near(dent_at(0, 0), 0.1, 0.005);
}

TEST(a_standing_walker_leaves_two_prints) {
    Model walker = LoadWalker(BLUE);
    DfxPressModel(snow, walker, (Vector3){0, 0.1f, 0}, 1, 1);
    show_snow();
    UnloadModel(walker);
    assert_near(dent_at(0.115f, 0.05f), 0.1, 0.01);
    assert_near(dent_at(-0.115f, 0.05f), 0.1, 0.01);
    assert_true(dent_at(0.4f, 0.05f) <= 0);
}

TEST(batched_shapes_press_inside_a_scene_and_leave_its_camera_alone) {
    begin_scene(above);
    DfxBeginPress(snow, (BoundingBox){{-0.25f, 0.1f, -0.25f}, {0.25f, 0.6f, 0.25f}}, 1, 0);
    DrawCube((Vector3){0, 0.35f, 0}, 0.5f, 0.5f, 0.5f, RED);
    DfxEndPress(snow);
    DrawCube((Vector3){1, 0, 1}, 0.4f, 0.4f, 0.4f, YELLOW);
    end_scene(above);
    assert_int_equal(count_pixels(RED), 0);
    assert_color(pixel_at((Vector3){1, 0, 1}), YELLOW);
    show_snow();
    assert_near(dent_at(0, 0), 0.1, 0.005);
}

TEST(instances_press_in_one_call_each_with_its_id_and_are_swept) {
    Model cube = LoadModelFromMesh(GenMeshCube(0.2f, 0.2f, 0.2f));
    const unsigned int ids[] = {7, 8, 9};
    for (int step = 0; step < 2; step++) {
        const Matrix placed[] = {MatrixTranslate(-1, 0.1f, (float)step), MatrixScale(0, 0, 0),
                                 MatrixTranslate(300, 0.15f, (float)step)};
        begin_scene(above);
        rlPushMatrix();
        rlTranslatef(0.5f, 0.1f, 0);
        if (step == 0) {
            DfxPressMeshInstanced(snow, cube.meshes[0], placed, ids, 3);
        } else {
            DfxPressModelInstanced(snow, cube, placed, ids, 3);
        }
        rlPopMatrix();
        DrawCube((Vector3){1, 0, 1}, 0.4f, 0.4f, 0.4f, YELLOW);
        end_scene(above);
        assert_near(WIDTH * HEIGHT - count_pixels(BLACK), 20 * 20, 41);
        assert_color(pixel_at((Vector3){1, 0, 1}), YELLOW);
        DfxUpdateGround(snow, above, 1 / 60.0f);
    }
    show_snow();
    show_snow();
    UnloadModel(cube);
    assert_near(dent_at(-0.5f, 0.5f), 0.1, 0.005);
    assert_near(dent_at(300.5f, 0.5f), 0.05, 0.005);
    assert_int_equal(DfxGetGroundSample(snow, -0.5f, 0).id, 7);
    assert_int_equal(DfxGetGroundSample(snow, 300.5f, 1).id, 9);
    assert_near(dent_at(0.5f, 0), 0, 0);
}

static void draw_treading(void *user, int index) {
    const Model *cube = user;
    const Matrix start[] = {MatrixTranslate(-1, 9, 0), MatrixTranslate(1, 9, 0)};
    (void)index;
    DrawMeshInstanced(cube->meshes[0], cube->materials[0], start, 2);
}

TEST(a_crowd_presses_where_a_shader_of_the_games_puts_it) {
    Model cube = LoadModelFromMesh(GenMeshCube(0.2f, 0.2f, 0.2f));
    const Shader shader = cube.materials[0].shader = DfxLoadPressShader(SOURCE_FOLDER "/treading.vert.glsl");
    const BoundingBox boxes[] = {{{-1.5f, 0, 0}, {-0.5f, 1, 1}}, {{0.5f, 0, 0}, {1.5f, 1, 1}}};
    SetShaderValue(shader, GetShaderLocation(shader, "marched"), &(Vector3){0, -8.8f, 0.5f}, SHADER_UNIFORM_VEC3);
    DfxPressCrowd(snow, boxes, (unsigned int[]){4, 5}, 2, shader, draw_treading, &cube);
    show_snow();
    show_snow();
    assert_near(dent_at(-1, 0.5f), 0.1, 0.005);
    assert_int_equal(DfxGetGroundSample(snow, 1, 0.5f).id, 5);
    assert_string_equal(take_warnings(), "");
    DfxPressCrowd(snow, NULL, NULL, 2, shader, draw_treading, &cube);
    assert_contains(take_warnings(), "DfxPressCrowd");
    UnloadModel(cube);
    UnloadShader(shader);
}

/* Of a box 1 m over the snow at x = -1.5, under a sun 45 degrees up in -X. */
static RenderTexture2D draw_shadow_map(void) {
    const Camera3D sun = {{-5, 5, 0}, {0, 0, 0}, {0, 1, 0}, 6, CAMERA_ORTHOGRAPHIC};
    const RenderTexture2D map = {rlLoadFramebuffer(),
                                 {.width = 256, .height = 256},
                                 {.id = rlLoadTextureDepth(256, 256, false), .width = 256, .height = 256}};
    rlFramebufferAttach(map.id, map.depth.id, RL_ATTACHMENT_DEPTH, RL_ATTACHMENT_TEXTURE2D, 0);
    BeginTextureMode(map);
    ClearBackground(WHITE);
    BeginMode3D(sun);
    snow.shadowMap = map.depth;
    snow.shadowMatrix = MatrixMultiply(rlGetMatrixModelview(), rlGetMatrixProjection());
    DrawCube((Vector3){-1.5f, 1.2f, 0.8f}, 0.6f, 0.02f, 0.6f, WHITE);
    DfxDrawGroundCaster(snow);
    EndMode3D();
    EndTextureMode();
    return map;
}

TEST(a_box_and_the_grounds_own_hill_cast_shadows_on_it) {
    /* A ridge 0.8 high at x = 0.25, whose shadow ends at 1.05. */
    const float heights[34] = {[9] = 0.8f, [17 + 9] = 0.8f};
    dfx_field_set_height_map(
        snow.field, &(dfx_height_map){sizeof(dfx_height_map), 17, 2, 0, {-2, 0, -2}, {0.25, 4}, .heights = heights});
    show_snow();
    const RenderTexture2D map = draw_shadow_map();
    show_snow();
    rlUnloadFramebuffer(map.id);
    const Color lit = pixel_at((Vector3){-0.5f, 0, -0.8f});
    assert_color_near(pixel_at((Vector3){1.3f, 0, 0}), lit, 12);
    assert_true(pixel_at((Vector3){-0.5f, 0, 0.8f}).r < lit.r - 40);
    assert_true(pixel_at((Vector3){0.8f, 0, 0}).r < lit.r - 40);
}

TEST(fog_covers_the_ground_and_the_default_sun_stands_over_any_up_axis) {
    show_snow();
    const Color clear = pixel_at(above.target);
    snow.fogColor = MAROON;
    snow.fogDensity = 0.3f;
    show_snow();
    assert_color(pixel_at(above.target), MAROON);
    DfxUnloadGround(snow);
    snow = DfxLoadGroundEx((dfx_field_settings){.depth = 0.2f, .up = DFX_UP_Z}, snow.area);
    const Camera3D along_z = {{0, 0, 10}, {0, 0, 0}, {0, 1, 0}, 4, CAMERA_ORTHOGRAPHIC};
    DfxUpdateGround(snow, along_z, 0);
    begin_scene(along_z);
    DfxDrawGround(snow);
    end_scene(along_z);
    assert_color_near(pixel_at(along_z.target), clear, 16);
}

TEST(a_sphere_presses_at_once_and_its_dent_refills) {
    dfx_field_set_refill(snow.field, 0.1f);
    DfxPressSphere(snow, (Vector3){0, 0.55f, 0}, 0.5f, 1);
    assert_near(dent_at(0, 0), 0.15, 0.005);
    DfxUpdateGround(snow, above, 1);
    assert_near(dent_at(0, 0), 0.05, 0.005);
}

TEST(the_layer_lies_on_a_terrain_model) {
    Image slope = GenImageColor(2, 2, BLACK);
    ImageDrawPixel(&slope, 1, 0, WHITE);
    ImageDrawPixel(&slope, 1, 1, WHITE);
    Model terrains[] = {LoadModelFromMesh(GenMeshHeightmap(slope, (Vector3){1, 0.5f, 1})),
                        LoadModelFromMesh(GenMeshPlane(1, 1, 3, 3))};
    DfxSetGroundModel(snow, terrains[0], (Vector3){-1, 3, -1}, 2);
    assert_near(DfxGetGroundSample(snow, 0.5f, 0).height, 3 + 0.75 + 0.2, 0.005);
    DfxSetGroundModel(snow, terrains[1], (Vector3){0, -1, 0}, 2);
    assert_near(DfxGetGroundSample(snow, 0.9f, -0.9f).height, -1 + 0.2, 0.005);
    UnloadModel(terrains[0]);
    UnloadModel(terrains[1]);
    UnloadImage(slope);
}

TEST(a_deck_streams_in_over_a_floor_and_each_keeps_its_own_print) {
    DfxUnloadGround(snow);
    snow = DfxLoadGroundEx((dfx_field_settings){.depth = 0.2f, .storeys = 2}, snow.area);
    Model square = LoadModelFromMesh(GenMeshPlane(1, 1, 1, 1));
    DfxSetGroundPart(snow, 1, square, (Vector3){0, 0, 0}, 8);
    DfxSetGroundPart(snow, 2, square, (Vector3){0, 3, 0}, 2);
    UnloadModel(square);
    DfxPressSphere(snow, (Vector3){0, 3.45f, 0}, 0.3f, 1);
    DfxPressSphere(snow, (Vector3){0, 0.35f, 0}, 0.3f, 2);
    assert_near(DfxGetGroundSampleAt(snow, (Vector3){0, 3, 0}).dent, 0.05, 0.005);
    assert_near(DfxGetGroundSampleAt(snow, (Vector3){0, 0, 0}).dent, 0.15, 0.005);
    DfxSetGroundRules(snow, 0, 0, true);
    assert_near(DfxGetGroundSampleAt(snow, (Vector3){0, 0, 0}).thickness, 0, 0);
    DfxRemoveGroundPart(snow, 2);
    assert_int_equal(DfxGetGroundSample(snow, 0, 0).id, 2);
}

TEST(images_set_the_thickness_and_the_material_under_any_up_axis) {
    Image thickness = GenImageColor(2, 2, WHITE), materials = GenImageColor(1, 1, (Color){255, 0, 0, 255});
    ImageDrawPixel(&thickness, 1, 1, BLACK);
    for (uint32_t up = DFX_UP_Y; up <= DFX_UP_X; up++) {
        DfxUnloadGround(snow);
        snow = DfxLoadGroundEx((dfx_field_settings){.depth = 0.2f, .up = up}, snow.area);
        DfxSetGroundMaps(snow, 0, (Rectangle){10, 20, 4, 8}, thickness, up ? materials : (Image){0});
        assert_near(DfxGetGroundSample(snow, 13, 24).thickness, 0.2 * (1 - 0.75 * 0.5), 0.002);
        assert_int_equal(DfxGetGroundSample(snow, 13, 24).preset, up ? DFX_FIELD_MUD : DFX_FIELD_SNOW);
    }
    UnloadImage(thickness);
    UnloadImage(materials);
}

TEST(a_print_rides_on_a_ground_that_moves) {
    Model cube = LoadModelFromMesh(GenMeshCube(0.4f, 0.4f, 0.4f));
    DfxSetGroundPose(snow, (Vector3){50, 2, 0}, (Quaternion){0, 0, 0, 1});
    DfxPressModel(snow, cube, (Vector3){51, 2.3f, 0}, 1, 1);
    DfxSetGroundPose(snow, (Vector3){0, 0, 0}, (Quaternion){0, 1, 0, 0});
    show_snow();
    UnloadModel(cube);
    assert_near(DfxGetGroundSampleAt(snow, (Vector3){-1, 0, 0}).position.y, 0.1, 0.005);
    assert_false(is_color(pixel_at((Vector3){-1, 0, 0}), pixel_at((Vector3){1, 0, 0}), 8));
}

TEST(a_games_shader_reads_the_tracks) {
    Model plane = LoadModelFromMesh(GenMeshPlane(4, 4, 1, 1));
    const Shader shader = DfxLoadShader(NULL, SOURCE_FOLDER "/dent.frag.glsl");
    plane.materials[0].shader = shader;
    DfxPressSphere(snow, (Vector3){1, 1.05f, 0.5f}, 1, 1);
    show_snow();
    begin_scene(above);
    DfxSetShaderGround(shader, snow);
    DrawModel(plane, (Vector3){0, 0.2f, 0}, 1, WHITE);
    end_scene(above);
    UnloadModel(plane);
    UnloadShader(shader);
    assert_color_near(pixel_at((Vector3){1, 0, 0.5f}), ((Color){153, 0, 255, 255}), 5);
    assert_color(pixel_at((Vector3){-1, 0, 0.5f}), ((Color){0, 0, 255, 255}));
}

TEST(a_shovel_moves_snow_and_each_way_of_erasing_takes_its_own) {
    const float load = DfxDigGround(snow, (Vector3){-1, 0, 0}, 0.3f, 0.1f);
    DfxHeapGround(snow, (Vector3){1, 0, 0}, 0.4f, load);
    DfxDigGround(snow, (Vector3){0, 0, 1}, 0.3f, 1);
    assert_near(load, PI * 0.3 * 0.3 * 0.1, 0.002);
    assert_true(dent_at(1, 0) < -load / (PI * 0.4f * 0.4f));
    DfxSmoothGround(snow, (Vector3){1, 0, 0}, 0.6f);
    assert_true(dent_at(1, 0) == 0 && dent_at(-1, 0) > 0.099f);
    DfxClearGroundRec(snow, (Rectangle){-1.5f, -0.5f, 1, 1});
    assert_true(dent_at(-1, 0) == 0 && dent_at(0, 1) > 0.199f);
    DfxClearGround(snow);
    assert_true(dent_at(0, 1) == 0);
}

TEST(a_print_rises_with_the_snow) {
    DfxPressSphere(snow, (Vector3){0, 0.4f, 0}, 0.3f, 1);
    DfxSetGroundDepth(snow, 0.5f);
    assert_near(DfxGetGroundSample(snow, 0, 0).height, 0.4, 0.003);
    assert_near(DfxGetGroundSample(snow, 1, 0).height, 0.5, 0.001);
}

TEST(a_refused_ground_warns_and_is_safe_to_use) {
    const DfxGround refused = DfxLoadGround(DFX_FIELD_SNOW, snow.area, -1, 0);
    assert_contains(take_warnings(), "depth");
    assert_null(refused.field);
    DfxPressSphere(refused, above.target, 1, 1);
    DfxUpdateGround(refused, above, 1);
    begin_scene(above);
    DfxBeginPress(refused, (BoundingBox){{-1, -1, -1}, {1, 1, 1}}, 1, 0);
    DrawCube(above.target, 1, 1, 1, RED);
    DfxEndPress(refused);
    DfxDrawGround(refused);
    end_scene(above);
    assert_int_equal(count_pixels(BLACK), WIDTH * HEIGHT);
    assert_true(DfxGetGroundSample(refused, 0, 0).dent == 0);
    DfxUnloadGround(refused);
}

/* The linker sends the adapter's calls here. */
static int pretended_version;
int __real_rlGetVersion(void);  // NOLINT(bugprone-reserved-identifier)
int __wrap_rlGetVersion(void) { // NOLINT(bugprone-reserved-identifier)
    return pretended_version ? pretended_version : __real_rlGetVersion();
}

TEST(with_a_raylib_for_es_2_the_floor_and_the_sea_are_drawn_plainly) {
    DfxClose();
    pretended_version = RL_OPENGL_ES_20;
    assert_false(DfxInit());
    pretended_version = 0;
    assert_contains(take_warnings(), "GRAPHICS_API_OPENGL_ES3");
    snow = DfxLoadGround(DFX_FIELD_SNOW, (Rectangle){-2, -1.5f, 4, 3}, 0.2f, 0);
    DfxSetSunlight((Vector3){0, 1, 0}, WHITE, WHITE);
    snow.color = RED;
    Model sea = LoadModelFromMesh(GenMeshPlane(1, 1, 1, 1));
    const DfxOverlap blue = {.baseColor = BLUE, .distance = 1};
    DfxPressModel(snow, sea, above.target, 1, 1);
    DfxUpdateGround(snow, above, 1);
    begin_scene(above);
    DfxDrawGround(snow);
    DfxSnapshotDepth();
    DfxDrawOverlapModel(sea, (Vector3){1, 0.25f, 0}, 1, blue);
    DfxDrawOverlapModel(sea, (Vector3){-1, 0.15f, 0}, 1, blue); /* under the layer's top */
    DfxBeginHighlights();
    DfxHighlightModel(sea, (Vector3){0, 1, 1}, 1, (DfxStyle){.outline = GREEN});
    DfxEndHighlights();
    end_scene(above);
    assert_near(count_pixels(BLUE), 50 * 50, 100);
    assert_near(WIDTH * HEIGHT - count_pixels(BLACK), 200 * 150, 400);
    assert_color(pixel_at((Vector3){-1, 0, 0}), RED);
    assert_color(pixel_at((Vector3){0, 0, 1}), RED);
    snow.area = (Rectangle){0};
    show_snow();
    assert_int_equal(count_pixels(BLACK), 0);
    UnloadModel(sea);
    DfxUnloadGround(snow);
    assert_true(DfxInit());
}

#define SNOW_TEST(name) cmocka_unit_test_setup_teardown(name, lay_snow, clear_snow)

int test_ground(void) {
    const struct CMUnitTest tests[] = {
        SNOW_TEST(the_ground_covers_its_area_in_its_colour),
        SNOW_TEST(a_model_leaves_its_own_shape_and_who_it_was),
        SNOW_TEST(a_model_without_bones_is_swept),
        SNOW_TEST(a_standing_walker_leaves_two_prints),
        SNOW_TEST(batched_shapes_press_inside_a_scene_and_leave_its_camera_alone),
        SNOW_TEST(instances_press_in_one_call_each_with_its_id_and_are_swept),
        SNOW_TEST(a_crowd_presses_where_a_shader_of_the_games_puts_it),
        SNOW_TEST(a_box_and_the_grounds_own_hill_cast_shadows_on_it),
        SNOW_TEST(fog_covers_the_ground_and_the_default_sun_stands_over_any_up_axis),
        SNOW_TEST(a_sphere_presses_at_once_and_its_dent_refills),
        SNOW_TEST(the_layer_lies_on_a_terrain_model),
        SNOW_TEST(a_deck_streams_in_over_a_floor_and_each_keeps_its_own_print),
        SNOW_TEST(images_set_the_thickness_and_the_material_under_any_up_axis),
        SNOW_TEST(a_print_rides_on_a_ground_that_moves),
        SNOW_TEST(a_games_shader_reads_the_tracks),
        SNOW_TEST(a_shovel_moves_snow_and_each_way_of_erasing_takes_its_own),
        SNOW_TEST(a_print_rises_with_the_snow),
        SNOW_TEST(a_refused_ground_warns_and_is_safe_to_use),
        QUIET_TEST(with_a_raylib_for_es_2_the_floor_and_the_sea_are_drawn_plainly),
    };
    return cmocka_run_group_tests_name("ground", tests, open_window, NULL);
}
