/* Seen from above: a surface at y = 0 over three steps, which lie 0.25, 0.5 and 2 below it. */
#include "suites.h"

#include <raymath.h>
#include <rlgl.h>

static const Camera3D above = {{0, 10, 0}, {0, 0, 0}, {0, 0, -1}, 4, CAMERA_ORTHOGRAPHIC};
static const Vector3 origin = {0, 0, 0}, steps[3] = {{-2, -0.25f, 0}, {0, -0.5f, 0}, {2, -2, 0}};
static const DfxOverlap blue_to_red = {.baseColor = {0, 0, 255, 255}, .color = {255, 0, 0, 255}, .distance = 1};

static void begin_steps(void) {
    begin_scene(above);
    for (int i = 0; i < 3; i++) {
        DrawPlane(steps[i], (Vector2){2, 4}, GRAY);
    }
    DfxSnapshotDepth();
}

static void draw_sheet(Color color) {
    DrawPlane(origin, (Vector2){6, 3}, color);
}

/* A quarter, a half and three quarters of linear light are 137, 188 and 225 in sRGB. */
static void assert_sheet_follows_the_gap(void) {
    assert_color(pixel_at(steps[0]), ((Color){225, 0, 137, 255}));
    assert_color(pixel_at(steps[1]), ((Color){188, 0, 188, 255}));
    assert_color(pixel_at(steps[2]), ((Color){0, 0, 255, 255}));
    assert_color(pixel_at((Vector3){0, 0, 1.75f}), GRAY);
}

TEST(a_shape_blends_by_its_gap_in_linear_light) {
    begin_steps();
    DfxBeginOverlap(blue_to_red);
    draw_sheet(WHITE);
    DfxEndOverlap();
    end_scene(above);
    assert_sheet_follows_the_gap();
}

TEST(a_scaled_model_blends_the_same) {
    Model sheet = LoadModelFromMesh(GenMeshPlane(3, 1.5f, 2, 2));
    begin_steps();
    rlPushMatrix();
    rlTranslatef(0, 3, 0);
    DfxDrawOverlapModel(sheet, (Vector3){0, -3, 0}, 2, blue_to_red);
    rlPopMatrix();
    end_scene(above);
    UnloadModel(sheet);
    assert_sheet_follows_the_gap();
}

static void assert_shader_follows_the_gap(Shader shader) {
    begin_steps();
    DfxSetShaderOverlap(shader, blue_to_red);
    BeginShaderMode(shader);
    draw_sheet(blue_to_red.baseColor);
    EndShaderMode();
    end_scene(above);
    UnloadShader(shader);
    assert_sheet_follows_the_gap();
}

TEST(a_games_shader_can_include_the_librarys) {
    assert_shader_follows_the_gap(DfxLoadShader(NULL, SOURCE_FOLDER "/gap.frag.glsl"));
}

TEST(a_shader_saved_on_windows_loads_too) {
    assert_shader_follows_the_gap(DfxLoadShaderFromMemory(
        NULL, "\xEF\xBB\xBF#version 330\r\n  #include <depthfx/overlap.glsl>\r\n// #include \"gone.glsl\"\r\n"
              "in vec4 fragColor; out vec4 color; void main() { color = dfx_overlap_srgb(fragColor); }"));
}

TEST(an_unknown_include_is_named) {
    UnloadShader(DfxLoadShaderFromMemory(NULL, "#version 330\n#include \"depthfx/%s.glsl\"\nvoid main() {}"));
    assert_contains(take_warnings(), "no GLSL include \"depthfx/%s.glsl\"");
}

TEST(what_is_drawn_after_the_snapshot_is_left_out) {
    begin_steps();
    DrawPlane((Vector3){2, -0.1f, 0}, (Vector2){1, 1}, GREEN);
    DfxSnapshotLeftOut();
    DfxBeginOverlap(blue_to_red);
    draw_sheet(WHITE);
    DfxEndOverlap();
    end_scene(above);
    assert_sheet_follows_the_gap();
}

TEST(a_soft_billboard_fades_near_the_scene_and_writes_no_depth) {
    DfxOverlap soft = DfxGetOverlapPreset(DFX_OVERLAP_SOFT_PARTICLES);
    soft.baseColor = WHITE;
    const Texture2D white = {rlGetTextureIdDefault(), 1, 1, 1, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8};
    begin_steps();
    DfxBeginOverlap(soft);
    DrawBillboardPro(above, white, (Rectangle){0, 0, 1, 1}, origin, above.up, (Vector2){6, 3}, (Vector2){3, 1.5f}, 0,
                     WHITE);
    DfxEndOverlap();
    DrawPlane((Vector3){2, -1, 1}, (Vector2){0.5f, 0.5f}, GREEN);
    end_scene(above);
    assert_between(pixel_at(steps[0]).r, GRAY.r + 5, pixel_at(steps[1]).r - 10);
    assert_color(pixel_at(steps[2]), WHITE);
    assert_color(pixel_at((Vector3){2, -1, 1}), GREEN);
}

TEST(water_takes_the_colour_of_the_sunlight) {
    Model sheet = LoadModelFromMesh(GenMeshPlane(6, 3, 1, 1));
    DfxOverlap water = DfxGetOverlapPreset(DFX_OVERLAP_WATER);
    water.baseColor = water.shallowColor = WHITE;
    DfxSetSunlight((Vector3){1, 1, 0}, (Color){255, 0, 0, 255}, BLACK);
    begin_steps();
    DfxDrawOverlapModel(sheet, origin, 1, water);
    end_scene(above);
    UnloadModel(sheet);
    /* White under a sun 45 degrees up gives back 0.707, which is 219 in sRGB. */
    assert_color_near(pixel_at(steps[2]), ((Color){219, 0, 0, 255}), 12);
}

TEST(a_dry_volume_leaves_a_hole_in_the_surface) {
    const dfx_volume hold = DfxGetVolume(DFX_VOLUME_DRY, DFX_VOLUME_BOX, (Vector3){1, 1, 1}, MatrixTranslate(2, 0, 0));
    DfxOverlap water = blue_to_red;
    water.volumes = &hold;
    water.volumeCount = 1;
    begin_steps();
    DfxBeginOverlap(water);
    draw_sheet(WHITE);
    DfxEndOverlap();
    end_scene(above);
    assert_color(pixel_at((Vector3){2.4f, 0, 0}), GRAY);
    assert_color(pixel_at((Vector3){2.6f, 0, 0}), blue_to_red.baseColor);
}

int test_overlap(void) {
    const struct CMUnitTest tests[] = {
        QUIET_TEST(a_shape_blends_by_its_gap_in_linear_light),
        QUIET_TEST(a_scaled_model_blends_the_same),
        QUIET_TEST(a_games_shader_can_include_the_librarys),
        QUIET_TEST(a_shader_saved_on_windows_loads_too),
        QUIET_TEST(an_unknown_include_is_named),
        QUIET_TEST(what_is_drawn_after_the_snapshot_is_left_out),
        QUIET_TEST(a_soft_billboard_fades_near_the_scene_and_writes_no_depth),
        QUIET_TEST(water_takes_the_colour_of_the_sunlight),
        QUIET_TEST(a_dry_volume_leaves_a_hole_in_the_surface),
    };
    return cmocka_run_group_tests_name("overlap", tests, open_window, NULL);
}
