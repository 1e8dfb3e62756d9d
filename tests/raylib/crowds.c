/* Many subjects in one call, seen orthographically at 50 pixels a unit. A grey wall covers all that has x < 0. Mostly
 * there are three blue unit cubes: one behind the wall, one half behind it, and one in the open. */
#include "suites.h"

#include <raymath.h>
#include <rlgl.h>

enum { CUBES = 3, SIDE = 50 };

typedef enum way { MESH_INSTANCED, MODEL_INSTANCED, MODELS, SUBJECTS, WAYS } way;

static const Camera3D front = {{0, 0, 10}, {0, 0, 0}, {0, 1, 0}, 4, CAMERA_ORTHOGRAPHIC};
static const Vector3 places[CUBES] = {{-2, 0, 0}, {0, 0, 0}, {2, 0, 0}};
static const Vector3 one = {1, 1, 1};

static Model cube;
static Matrix transforms[CUBES];
static BoundingBox boxes[CUBES];
static DfxStyle styles[CUBES];

static int begin_suite(void **state) {
    const int failed = open_window(state);
    cube = LoadModelFromMesh(GenMeshCube(1, 1, 1));
    return failed;
}

static int end_suite(void **state) {
    (void)state;
    UnloadModel(cube);
    return 0;
}

static void place_cube(int i, Vector3 place) {
    transforms[i] = MatrixTranslate(place.x, place.y, place.z);
    boxes[i] = (BoundingBox){Vector3SubtractValue(place, 0.5f), Vector3AddValue(place, 0.5f)};
}

static int reset_cubes(void **state) {
    (void)state;
    styles[0] = (DfxStyle){.fill = ORANGE, .hiddenOutline = PINK, .outlineWidth = 4};
    styles[1] = (DfxStyle){.fill = RED};
    styles[2] = (DfxStyle){.fill = PURPLE, .outline = GREEN, .outlineWidth = 8};
    for (int i = 0; i < CUBES; i++) {
        place_cube(i, places[i]);
    }
    return 0;
}

static void draw_wall(void) {
    DrawCube((Vector3){-2, 0, 3}, 4, 5, 0.2f, GRAY);
}

static void draw_cube(void *user, int index) {
    (void)user;
    DrawCubeV(Vector3Transform(Vector3Zero(), transforms[index]), one, BLUE);
}

static void begin_cubes(void) {
    begin_scene(front);
    draw_wall();
    for (int i = 0; i < CUBES; i++) {
        draw_cube(NULL, i);
    }
    DfxBeginHighlights();
}

static void mark_cubes(way how) {
    if (how == MESH_INSTANCED) {
        DfxHighlightMeshInstanced(cube.meshes[0], transforms, styles, CUBES);
    } else if (how == MODEL_INSTANCED) {
        DfxHighlightModelInstanced(cube, transforms, styles, CUBES);
    } else if (how == MODELS) {
        DfxHighlightModels((Model[]){cube, cube, cube}, transforms, styles, CUBES);
    } else {
        DfxHighlightSubjects(boxes, styles, CUBES, draw_cube, NULL);
    }
}

static void end_cubes(void) {
    DfxEndHighlights();
    end_scene(front);
}

static void show_cubes(way how) {
    begin_cubes();
    mark_cubes(how);
    end_cubes();
}

static void assert_each_cube_has_its_style(void) {
    assert_int_equal(count_pixels(ORANGE), SIDE * SIDE);
    assert_int_equal(count_pixels(RED), SIDE * SIDE / 2);
    assert_int_equal(count_pixels(PURPLE), 0);
    assert_int_equal(count_pixels(BLUE), SIDE * SIDE * 3 / 2);
    assert_color(pixel_beside((Vector3){-2.5f, 0, 0}, -2), PINK);
    assert_color(pixel_beside((Vector3){-2.5f, 0, 0}, -7), GRAY);
    assert_color(pixel_beside((Vector3){0.5f, 0, 0}, 2), BLACK);
    assert_color(pixel_beside((Vector3){2.5f, 0, 0}, 6), GREEN);
    assert_color(pixel_beside((Vector3){2.5f, 0, 0}, 10), BLACK);
}

TEST(each_of_many_has_its_own_style) {
    DfxPrepareHighlights();
    for (way how = 0; how < WAYS; how++) {
        show_cubes(how);
        assert_each_cube_has_its_style();
    }
}

TEST(each_of_many_is_measured_by_its_id) {
    for (way how = 0; how < WAYS; how++) {
        for (int i = 0; i < CUBES; i++) {
            styles[i] = (DfxStyle){.id = 100 + 10 * how + i};
        }
        for (int frame = 0; frame < 4; frame++) {
            show_cubes(how);
        }
        for (int i = 0; i < CUBES; i++) {
            assert_near(DfxGetHidden(styles[i].id), 1 - 0.5 * i, 0.02);
        }
    }
}

TEST(a_line_parts_two_that_overlap) {
    place_cube(1, (Vector3){1.5f, 0.25f, -2});
    styles[1] = styles[2];
    for (way how = 0; how < WAYS; how++) {
        show_cubes(how);
        assert_color(pixel_beside((Vector3){1.5f, 0.25f, 0}, -4), GREEN);
        assert_color(pixel_beside((Vector3){1.5f, 0.25f, 0}, -14), BLUE);
        assert_color(pixel_beside((Vector3){1.5f, 0.25f, 0}, 4), BLUE);
    }
}

TEST(instances_with_no_style_or_no_size_are_left_out) {
    styles[0] = (DfxStyle){0};
    begin_cubes();
    transforms[2] = MatrixScale(0, 0, 0);
    mark_cubes(MESH_INSTANCED);
    end_cubes();
    assert_color(pixel_at(places[0]), GRAY);
    assert_int_equal(count_pixels(RED), SIDE * SIDE / 2);
    assert_int_equal(count_pixels(GREEN), 0);
}

TEST(many_follow_the_matrix_stack_and_a_models_transform) {
    for (way how = 0; how < WAYS; how++) {
        const bool has_model = how == MODEL_INSTANCED || how == MODELS;
        reset_cubes(NULL);
        begin_cubes();
        cube.transform = MatrixTranslate(0, 20, 0);
        for (int i = 0; i < CUBES; i++) {
            place_cube(i, Vector3Add(places[i], (Vector3){-30, has_model ? -20 : 0, 0}));
        }
        rlPushMatrix();
        rlTranslatef(30, 0, 0);
        mark_cubes(how);
        rlPopMatrix();
        cube.transform = MatrixIdentity();
        end_cubes();
        assert_each_cube_has_its_style();
    }
}

TEST(all_meshes_of_an_instanced_model_share_its_silhouette) {
    Mesh meshes[2] = {GenMeshCube(1, 0.4f, 1), GenMeshCube(0.4f, 1, 1)};
    const Model cross = {.transform = MatrixIdentity(), .meshCount = 2, .meshes = meshes};
    begin_scene(front);
    draw_wall();
    DfxBeginHighlights();
    DfxHighlightModelInstanced(cross, transforms, styles, 1);
    end_cubes();
    assert_int_equal(count_pixels(ORANGE), 2 * 50 * 20 - 20 * 20);
    UnloadMesh(meshes[0]);
    UnloadMesh(meshes[1]);
}

TEST(models_of_different_sizes_each_get_their_own_box) {
    const Model small = LoadModelFromMesh(GenMeshCube(0.4f, 0.4f, 0.4f));
    place_cube(1, (Vector3){-2, 1.3f, 0});
    begin_scene(front);
    draw_wall();
    DfxBeginHighlights();
    DfxHighlightModels((Model[]){small, cube}, transforms, styles, 2);
    end_cubes();
    assert_int_equal(count_pixels(ORANGE), 20 * 20);
    assert_int_equal(count_pixels(RED), SIDE * SIDE);
    UnloadModel(small);
}

TEST(many_share_a_frame_with_blockers_and_single_subjects) {
    for (way how = 0; how < WAYS; how++) {
        begin_cubes();
        DfxBeginBlockers();
        DrawCube((Vector3){-2, 1, 3}, 2, 2, 0.2f, GRAY);
        DfxEndBlockers();
        DfxHighlightModel(cube, (Vector3){-2, -0.6f, 1}, 0.4f, (DfxStyle){.fill = YELLOW});
        mark_cubes(how);
        DfxHighlightModel(cube, (Vector3){-0.5f, 0, -2}, 0.4f, (DfxStyle){.fill = LIME});
        end_cubes();
        assert_int_equal(count_pixels(YELLOW), 20 * 20);
        assert_int_equal(count_pixels(ORANGE), SIDE * SIDE / 2 - 20 * 5);
        assert_int_equal(count_pixels(RED), SIDE * SIDE / 2);
        assert_int_equal(count_pixels(LIME), 10 * 20);
    }
}

static void draw_marching(void *user, int index) {
    (void)index;
    const Matrix start[CUBES] = {MatrixTranslate(-2, -9, 0), MatrixTranslate(0, -9, 0), MatrixTranslate(2, -9, 0)};
    DrawMeshInstanced(cube.meshes[0], *(Material *)user, start, CUBES);
}

TEST(a_crowd_follows_a_shader_of_the_games) {
    Material marching = LoadMaterialDefault();
    marching.shader = DfxLoadCrowdShader(SOURCE_FOLDER "/marching.vert.glsl");
    SetShaderValue(marching.shader, GetShaderLocation(marching.shader, "marched"), &(Vector3){0, 9, 0},
                   SHADER_UNIFORM_VEC3);
    begin_cubes();
    DfxHighlightCrowd(boxes, styles, CUBES, draw_marching, &marching);
    end_cubes();
    assert_each_cube_has_its_style();
    UnloadMaterial(marching);
}

/* Cubes of 2 by 2 pixels, 4 apart, behind the wall. */
TEST(thousands_each_keep_their_colour) {
    enum { COLUMNS = 40, ROWS = 50, MANY = COLUMNS * ROWS };
    static Model models[MANY];
    static Matrix placed[MANY];
    static DfxStyle colored[MANY];
    for (int i = 0; i < MANY; i++) {
        const int column = i % COLUMNS, row = i / COLUMNS;
        models[i] = cube;
        placed[i] = MatrixMultiply(MatrixScale(0.04f, 0.04f, 0.04f),
                                   MatrixTranslate(-3.16f + 0.08f * (float)column, -1.96f + 0.08f * (float)row, 0));
        colored[i] = (DfxStyle){.fill = {(unsigned char)(6 * column), (unsigned char)(5 * row), 255, 255}};
    }
    for (int instanced = 0; instanced < 2; instanced++) {
        begin_scene(front);
        draw_wall();
        DfxBeginHighlights();
        if (instanced) {
            DfxHighlightModelInstanced(cube, placed, colored, MANY);
        } else {
            DfxHighlightModels(models, placed, colored, MANY);
        }
        end_cubes();
        assert_int_equal(count_pixels(GRAY), WIDTH / 2 * HEIGHT - 4 * MANY);
        for (int i = 0; i < MANY; i++) {
            assert_color(pixel_at(Vector3Transform(Vector3Zero(), placed[i])), colored[i].fill);
        }
    }
}

TEST(a_refused_list_says_why_and_costs_no_other) {
    Mesh on_gpu_only = cube.meshes[0];
    on_gpu_only.vertices = NULL;
    begin_cubes();
    DfxHighlightMeshInstanced(cube.meshes[0], NULL, NULL, 0);
    assert_string_equal(take_warnings(), "");
    DfxHighlightMeshInstanced(cube.meshes[0], transforms, NULL, CUBES);
    assert_contains(take_warnings(), "DfxHighlightMeshInstanced");
    DfxHighlightModels(&cube, transforms, styles, -1);
    assert_contains(take_warnings(), "(-1)");
    DfxHighlightMeshInstanced(on_gpu_only, transforms, styles, CUBES);
    assert_contains(take_warnings(), "no vertices");
    mark_cubes(MESH_INSTANCED);
    end_cubes();
    assert_each_cube_has_its_style();
}

TEST(a_refused_style_costs_no_other) {
    for (way how = 0; how < WAYS; how++) {
        styles[1].outlineWidth = 1000 + (float)how; /* a message that repeats the last is not logged */
        show_cubes(how);
        assert_contains(take_warnings(), "outline_width");
        assert_int_equal(count_pixels(RED), 0);
        assert_int_equal(count_pixels(ORANGE), SIDE * SIDE);
    }
}

#define CUBES_TEST(name) cmocka_unit_test_setup_teardown(name, reset_cubes, check_quiet)

int test_crowds(void) {
    const struct CMUnitTest tests[] = {
        CUBES_TEST(each_of_many_has_its_own_style),
        CUBES_TEST(each_of_many_is_measured_by_its_id),
        CUBES_TEST(a_line_parts_two_that_overlap),
        CUBES_TEST(instances_with_no_style_or_no_size_are_left_out),
        CUBES_TEST(many_follow_the_matrix_stack_and_a_models_transform),
        CUBES_TEST(all_meshes_of_an_instanced_model_share_its_silhouette),
        CUBES_TEST(models_of_different_sizes_each_get_their_own_box),
        CUBES_TEST(many_share_a_frame_with_blockers_and_single_subjects),
        CUBES_TEST(a_crowd_follows_a_shader_of_the_games),
        CUBES_TEST(thousands_each_keep_their_colour),
        CUBES_TEST(a_refused_list_says_why_and_costs_no_other),
        CUBES_TEST(a_refused_style_costs_no_other),
    };
    return cmocka_run_group_tests_name("crowds", tests, begin_suite, end_suite);
}
