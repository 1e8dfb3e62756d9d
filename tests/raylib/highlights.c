/* Mostly one scene, seen orthographically at 50 pixels a unit: a blue 2x2 cube, its left half behind a grey wall. */
#include "suites.h"
#include "walker.h"

#include <raymath.h>
#include <rlgl.h>

static const Camera3D front = {{0, 0, 10}, {0, 0, 0}, {0, 1, 0}, 4, CAMERA_ORTHOGRAPHIC};
static const BoundingBox cube_box = {{-1, -1, -1}, {1, 1, 1}};
static const Vector3 origin = {0, 0, 0}, hidden_half = {-0.5f, 0, 1}, visible_half = {0.5f, 0, 1};

static DfxStyle marked(void) {
    return (DfxStyle){.fill = ORANGE, .outline = GREEN, .hiddenOutline = PINK, .outlineWidth = 4};
}

static void draw_wall(void) {
    DrawCube((Vector3){-1.5f, 0, 3}, 3, 3.6f, 0.2f, GRAY);
}

static void draw_cube(void) {
    DrawCube(origin, 2, 2, 2, BLUE);
}

static void highlight_cube(BoundingBox bounds, DfxStyle style) {
    DfxBeginSubject(bounds, style);
    draw_cube();
    DfxEndSubject();
}

static void draw_marked_cube(BoundingBox bounds, DfxStyle style) {
    draw_wall();
    draw_cube();
    DfxBeginHighlights();
    highlight_cube(bounds, style);
    DfxEndHighlights();
}

static void show_cube(Camera3D camera, BoundingBox bounds, DfxStyle style) {
    begin_scene(camera);
    draw_marked_cube(bounds, style);
    end_scene(camera);
}

static void assert_cube_is_marked(void) {
    assert_color(pixel_at(hidden_half), ORANGE);
    assert_color(pixel_at(visible_half), BLUE);
    assert_color(pixel_beside((Vector3){1, 0, 1}, 2), GREEN);
    assert_color(pixel_beside((Vector3){1, 0, 1}, 6), BLACK);
    assert_color(pixel_beside((Vector3){-1, 0, 1}, -2), PINK);
    assert_color(pixel_beside((Vector3){-1, 0, 1}, -6), GRAY);
}

TEST(batched_shapes_get_fill_and_outline_in_raylibs_colours) {
    show_cube(front, cube_box, marked());
    assert_cube_is_marked();
    assert_near(count_pixels(ORANGE), 50 * 100, 200);
}

TEST(a_perspective_camera_off_the_axis_works) {
    const Camera3D camera = {{0, 1.5f, 9}, {0.4f, 0, 0}, {0, 1, 0}, 30, CAMERA_PERSPECTIVE};
    show_cube(camera, cube_box, marked());
    assert_cube_is_marked();
}

TEST(unknown_bounds_give_the_same_picture) {
    show_cube(front, (BoundingBox){0}, marked());
    assert_cube_is_marked();
}

TEST(a_pattern_lets_half_of_the_wall_show) {
    show_cube(front, cube_box, (DfxStyle){.fill = ORANGE, .pattern = DFX_PATTERN_CHECKER, .patternSize = 5});
    assert_near(count_pixels(ORANGE), 50 * 100 / 2.0, 100);
}

TEST(a_plain_render_texture_works) {
    RenderTexture2D target = LoadRenderTexture(WIDTH, HEIGHT);
    BeginTextureMode(target);
    ClearBackground(BLACK);
    BeginMode3D(front);
    draw_marked_cube(cube_box, marked());
    EndMode3D();
    EndTextureMode();
    BeginDrawing();
    ClearBackground(RED);
    DrawTextureRec(target.texture, (Rectangle){0, 0, WIDTH, -HEIGHT}, (Vector2){0, 0}, WHITE);
    take_picture(front);
    EndDrawing();
    UnloadRenderTexture(target);
    assert_cube_is_marked();
}

TEST(a_viewport_keeps_the_highlight_inside_it) {
    begin_scene(front);
    rlViewport(WIDTH / 2, 0, WIDTH / 2, HEIGHT / 2);
    draw_marked_cube(cube_box, marked());
    rlViewport(0, 0, WIDTH, HEIGHT);
    end_scene(front);
    assert_color(pixel_at((Vector3){1.6f - 0.25f, -1, 0}), ORANGE);
    assert_near(count_pixels(ORANGE), 25 * 50, 100);
}

TEST(what_is_drawn_afterwards_is_unchanged) {
    begin_scene(front);
    draw_marked_cube(cube_box, marked());
    DrawCube((Vector3){2, 0, 0}, 0.5f, 0.5f, 0.5f, YELLOW);
    DrawCube((Vector3){-2, 0, 0}, 0.5f, 0.5f, 0.5f, YELLOW);
    EndMode3D();
    DrawRectangle(WIDTH - 20, 0, 20, 20, (Color){200, 0, 0, 128});
    take_picture(front);
    EndDrawing();
    assert_near(count_pixels(YELLOW), 25 * 25, 30);
    assert_int_equal(count_pixels((Color){100, 0, 0, 255}), 20 * 20);
}

TEST(a_refused_subject_draws_nothing_and_costs_no_other) {
    begin_scene(front);
    draw_wall();
    draw_cube();
    DfxBeginHighlights();
    DfxBeginSubject(cube_box, (DfxStyle){.outlineWidth = 1000});
    DrawCube((Vector3){2, 0, 0}, 1, 1, 1, YELLOW);
    DfxEndSubject();
    highlight_cube(cube_box, marked());
    DfxEndHighlights();
    end_scene(front);
    assert_int_equal(count_pixels(YELLOW), 0);
    assert_cube_is_marked();
    assert_contains(take_warnings(), "outline_width");
}

TEST(nothing_shows_through_a_blocker) {
    begin_scene(front);
    draw_wall();
    draw_cube();
    DfxBeginHighlights();
    DfxBeginBlockers();
    draw_wall();
    DfxEndBlockers();
    highlight_cube(cube_box, marked());
    DfxEndHighlights();
    end_scene(front);
    assert_color(pixel_at(hidden_half), GRAY);
    assert_color(pixel_beside((Vector3){1, 0, 1}, 2), GREEN);
}

TEST(half_of_the_cube_measures_as_hidden) {
    DfxStyle style = marked();
    style.id = 7;
    assert_true(DfxGetHidden(7) < 0);
    for (int frame = 0; frame < 4; frame++) {
        show_cube(front, cube_box, style);
    }
    assert_near(DfxGetHidden(7), 0.5, 0.02);
}

TEST(the_debug_view_covers_the_picture_until_it_is_turned_off) {
    show_cube(front, cube_box, marked());
    const int wall = count_pixels(GRAY);
    DfxSetDebugView(true);
    show_cube(front, cube_box, marked());
    DfxSetDebugView(false);
    assert_true(count_pixels(GRAY) < wall);
    show_cube(front, cube_box, marked());
    assert_int_equal(count_pixels(GRAY), wall);
}

TEST(a_model_follows_its_transform_its_placing_and_the_matrix_stack) {
    const Vector3 position = {-5, 0, 0}, axis = {0, 0, 1}, scale = {2, 0.5f, 1};
    Model model = LoadModelFromMesh(GenMeshCube(4, 1, 2));
    model.transform = MatrixRotateZ(PI / 2);
    begin_scene(front);
    draw_wall();
    draw_cube();
    DfxBeginHighlights();
    rlPushMatrix();
    rlTranslatef(5, 0, 0);
    DfxHighlightModelEx(model, position, axis, 90, scale, marked());
    rlPopMatrix();
    DfxEndHighlights();
    end_scene(front);
    UnloadModel(model);
    assert_cube_is_marked();
}

/* Edges are smoothed, so a pixel counts when it is more orange than grey. */
static int count_filled_pixels(void) {
    const Color *pixels = last_picture().data;
    int count = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        count += pixels[i].b <= GRAY.b / 2;
    }
    return count;
}

/* Behind the wall, the fill must cover just the pixels that the model covers without it. */
static void assert_fill_follows_the_walk(Model walker) {
    const Camera3D side = {{10, 0.9f, 0}, {0, 0.9f, 0}, {0, 1, 0}, 2, CAMERA_ORTHOGRAPHIC};
    ModelAnimation *walk = LoadWalkerAnimations();
    int areas[2];
    for (int pose = 0; pose < 2; pose++) {
        UpdateModelAnimation(walker, *walk, 8.0f * (float)pose);
        begin_scene(side);
        ClearBackground(MAGENTA);
        DrawModel(walker, origin, 1, WHITE);
        end_scene(side);
        areas[pose] = WIDTH * HEIGHT - count_pixels(MAGENTA);
        begin_scene(side);
        DrawCube((Vector3){3, 1, 0}, 0.2f, 9, 9, GRAY);
        DfxBeginHighlights();
        DfxHighlightModel(walker, origin, 1, (DfxStyle){.fill = ORANGE});
        DfxEndHighlights();
        end_scene(side);
        assert_near(count_filled_pixels(), areas[pose], 10);
    }
    assert_true(areas[0] > areas[1] + 200);
    UnloadModelAnimations(walk, 1);
}

TEST(a_model_skinned_on_the_cpu_is_followed_beyond_its_bind_pose) {
    Model walker = LoadWalker(BLUE);
    assert_fill_follows_the_walk(walker);
    UnloadModel(walker);
}

/* As a build of raylib with GPU skinning would leave it: the bind pose and the bones in buffers, and no posed copy. */
static void skin_in_shader(Model *model, unsigned int buffers[2]) {
    Mesh *mesh = &model->meshes[0];
    const Shader shader = LoadShader(SOURCE_FOLDER "/skinning.vert.glsl", NULL);
    model->materials[0].shader = shader;
    MemFree(mesh->animVertices);
    MemFree(mesh->animNormals);
    mesh->animVertices = mesh->animNormals = NULL;
    const void *arrays[2] = {mesh->boneIndices, mesh->boneWeights};
    const char *names[2] = {"bones", "weights"};
    rlEnableVertexArray(mesh->vaoId);
    for (int i = 0; i < 2; i++) {
        const unsigned int location = (unsigned int)GetShaderLocationAttrib(shader, names[i]);
        buffers[i] = rlLoadVertexBuffer(arrays[i], mesh->vertexCount * (i ? 16 : 4), false);
        rlSetVertexAttribute(location, 4, i ? RL_FLOAT : RL_UNSIGNED_BYTE, false, 0, 0);
        rlEnableVertexAttribute(location);
    }
    rlDisableVertexArray();
}

TEST(a_model_skinned_in_a_shader_is_followed_beyond_its_bind_pose) {
    Model walker = LoadWalker(BLUE);
    unsigned int buffers[2];
    skin_in_shader(&walker, buffers);
    assert_fill_follows_the_walk(walker);
    rlUnloadVertexBuffer(buffers[0]);
    rlUnloadVertexBuffer(buffers[1]);
    UnloadShader(walker.materials[0].shader);
    UnloadModel(walker);
}

TEST(without_init_there_is_one_warning_and_the_plain_scene) {
    DfxClose();
    show_cube(front, cube_box, marked());
    assert_contains(take_warnings(), "Call DfxInit");
    show_cube(front, cube_box, marked());
    assert_true(DfxInit());
    assert_color(pixel_at(hidden_half), GRAY);
    assert_color(pixel_at(visible_half), BLUE);
}

TEST(a_resized_window_is_right_at_once) {
    SetWindowSize(WIDTH * 2, HEIGHT * 2);
    for (int wait = 0; wait < 100 && GetRenderWidth() != WIDTH * 2; wait++) {
        WaitTime(0.02);
        BeginDrawing();
        EndDrawing();
    }
    show_cube(front, cube_box, marked());
    assert_cube_is_marked();
    assert_near(count_pixels(ORANGE), 100 * 200, 400);
}

TEST(a_multisampled_target_works) {
    const unsigned int framebuffer = begin_multisampled();
    begin_scene(front);
    draw_marked_cube(cube_box, marked());
    resolve_multisampled(framebuffer);
    end_scene(front);
    assert_cube_is_marked();
}

int test_highlights(void) {
    const struct CMUnitTest tests[] = {
        QUIET_TEST(batched_shapes_get_fill_and_outline_in_raylibs_colours),
        QUIET_TEST(a_perspective_camera_off_the_axis_works),
        QUIET_TEST(unknown_bounds_give_the_same_picture),
        QUIET_TEST(a_pattern_lets_half_of_the_wall_show),
        QUIET_TEST(a_plain_render_texture_works),
        QUIET_TEST(a_viewport_keeps_the_highlight_inside_it),
        QUIET_TEST(what_is_drawn_afterwards_is_unchanged),
        QUIET_TEST(a_refused_subject_draws_nothing_and_costs_no_other),
        QUIET_TEST(nothing_shows_through_a_blocker),
        QUIET_TEST(half_of_the_cube_measures_as_hidden),
        QUIET_TEST(the_debug_view_covers_the_picture_until_it_is_turned_off),
        QUIET_TEST(a_model_follows_its_transform_its_placing_and_the_matrix_stack),
        QUIET_TEST(a_model_skinned_on_the_cpu_is_followed_beyond_its_bind_pose),
        QUIET_TEST(a_model_skinned_in_a_shader_is_followed_beyond_its_bind_pose),
        QUIET_TEST(without_init_there_is_one_warning_and_the_plain_scene),
        QUIET_TEST(a_multisampled_target_works),
        QUIET_TEST(a_resized_window_is_right_at_once),
    };
    return cmocka_run_group_tests_name("highlights", tests, open_window, NULL);
}
