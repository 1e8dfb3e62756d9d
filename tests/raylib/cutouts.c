/* A green person behind a red wall, which stands on a blue floor. */
#include "suites.h"

#include <raymath.h>
#include <rlgl.h>

static const Camera3D camera = {{0, 6, 8}, {0, 0.9f, 0}, {0, 1, 0}, 6, CAMERA_ORTHOGRAPHIC};
static const Vector3 chest = {0, 1.2f, 0.25f}, wall_middle = {0, 3, 1}, wall_size = {12, 6, 0.6f};
static const DfxCutout cutout = {
    {{-0.25f, 0, -0.25f}, {0.25f, 1.8f, 0.25f}}, .edgeWidth = 0.01f, .cap = {255, 255, 0, 255}};
static const Color red = {255, 0, 0, 255}, green = {0, 255, 0, 255}, blue = {0, 0, 255, 255};

static void draw_person(void *user, int index) {
    (void)user, (void)index;
    DrawCube((Vector3){0, 0.9f, 0}, 0.5f, 1.8f, 0.5f, green);
}

/* As a model if there is one. */
static void draw_wall(void *user, int index) {
    const Model *model = user;
    (void)index;
    DfxBeginCuttable();
    rlPushMatrix();
    rlTranslatef(0, wall_middle.y, 0);
    if (model) {
        DfxDrawCuttableModel(*model, (Vector3){0, 0, wall_middle.z}, 1, red);
    } else {
        DrawCubeV((Vector3){0, 0, wall_middle.z}, wall_size, red);
    }
    rlPopMatrix();
    DfxEndCuttable();
}

static void draw_frames(Model *wall, int count) {
    for (int frame = 0; frame < 4; frame++) {
        begin_scene(camera);
        DfxUpdateCutouts(&cutout, count, draw_person, draw_wall, wall, 0.5f);
        draw_wall(wall, 0);
        draw_person(NULL, 0);
        DrawPlane((Vector3){0, 0, 0}, (Vector2){20, 20}, blue);
        end_scene(camera);
    }
}

static void assert_opens_and_closes(Model *wall) {
    draw_frames(wall, 1);
    assert_color(pixel_at(chest), green);
    assert_color(pixel_at((Vector3){1.2f, 1.6f, 0}), blue);
    assert_color(pixel_at((Vector3){1.7f, 0.9f, 0}), red);
    assert_true(DfxIsCut((Vector3){0, 2, 1}));
    assert_false(DfxIsCut((Vector3){0, 0, 0.5f}));
    assert_true(count_pixels(cutout.cap) > 100);
    draw_frames(wall, 0);
    assert_int_equal(count_pixels(green) + count_pixels(cutout.cap), 0);
}

TEST(a_shape_opens_round_a_hidden_subject) {
    assert_opens_and_closes(NULL);
}

TEST(a_model_opens_likewise_and_keeps_its_material) {
    Model wall = LoadModelFromMesh(GenMeshCube(wall_size.x, wall_size.y, wall_size.z));
    assert_opens_and_closes(&wall);
    assert_int_equal(wall.materials[0].shader.id, rlGetShaderIdDefault());
    UnloadModel(wall);
}

/* The wall's bottom, which is the cap, lies in the floor's plane and shares an edge with the wall's front. */
TEST(with_msaa_a_cap_is_opaque_and_leaves_no_line_at_the_foot_of_its_wall) {
    Model model = LoadModelFromMesh(GenMeshCube(wall_size.x, wall_size.y, wall_size.z));
    DfxCutout level = cutout;
    level.floorSlope = DFX_LEVEL_FLOORS;
    for (int i = 0; i < 4; i++) {
        const Camera3D oblique = {{2, 6, 8}, camera.target, camera.up, i % 2 ? 6 : 34, i % 2};
        for (int frame = 0; frame < 4; frame++) {
            const unsigned int framebuffer = begin_multisampled();
            begin_scene(oblique);
            DfxUpdateCutouts(&level, 1, draw_person, draw_wall, i / 2 ? &model : NULL, 0.5f);
            DrawPlane((Vector3){0, 0, 0}, (Vector2){20, 20}, blue);
            draw_wall(i / 2 ? &model : NULL, 0);
            resolve_multisampled(framebuffer);
            end_scene(oblique);
        }
        assert_color(pixel_at((Vector3){0, 0, 0.85f}), cutout.cap);
        int cap_green = 0;
        for (int step = -50; step <= 50; step++) {
            cap_green += pixel_at((Vector3){0.02f * (float)step, 0, 1.3f}).g;
        }
        /* The cap is lifted by a few millimetres: less than a tenth of one of these pixels. */
        assert_between(cap_green / 101.0, 0, 255 / 10.0);
    }
    UnloadModel(model);
}

/* It lies over the subject and faces down, so the camera never sees it. */
static void draw_ceiling(void *user, int index) {
    if (*(const bool *)user) {
        draw_wall(NULL, index);
    }
    DfxBeginCuttable();
    DrawTriangle3D((Vector3){-9, 3, -9}, (Vector3){9, 3, -9}, (Vector3){0, 3, 20}, red);
    DfxEndCuttable();
}

TEST(a_culled_face_neither_shows_round_a_hole_nor_holds_it_open) {
    for (int frame = 0; frame < 10; frame++) {
        bool has_wall = frame < 4;
        begin_scene(camera);
        DfxUpdateCutouts(&cutout, 1, draw_person, draw_ceiling, &has_wall, 0.5f);
        draw_ceiling(&has_wall, 0);
        end_scene(camera);
        if (frame == 3) {
            assert_true(DfxIsCut((Vector3){0, 2, 1}));
            assert_color(pixel_at((Vector3){1.7f, 0.9f, 0}), red);
        }
    }
    assert_false(DfxIsCut((Vector3){0, 2, 1}));
}

TEST(too_many_subjects_get_a_warning) {
    const DfxCutout many[DFX_MAX_CUTOUTS + 1] = {cutout};
    begin_scene(camera);
    DfxUpdateCutouts(many, COUNT_OF(many), draw_person, draw_wall, NULL, 0.1f);
    end_scene(camera);
    assert_contains(take_warnings(), "over 8 subjects");
}

TEST(a_style_has_an_overlay_from_a_texture_a_gap_and_an_opacity) {
    Image image = GenImageColor(2, 2, (Color){255, 0, 255, 255});
    const Texture2D texture = LoadTextureFromImage(image);
    const DfxStyle style = {.outline = WHITE,
                            .outlineWidth = 3,
                            .outlineGap = 4,
                            .dimming = 0.5f,
                            .overlay = {255, 255, 0, 255},
                            .overlayPattern = DFX_PATTERN_TEXTURE,
                            .overlayLayout.texture = 2};
    DfxSetPatternTexture(2, texture);
    for (int is_listed = 0; is_listed < 2; is_listed++) {
        begin_scene(camera);
        draw_person(NULL, 0);
        DfxBeginHighlights();
        if (is_listed) {
            DfxHighlightSubjects(&cutout.bounds, &style, 1, draw_person, NULL);
        } else {
            DfxBeginSubject(cutout.bounds, style);
            draw_person(NULL, 0);
            DfxEndSubject();
        }
        DfxEndHighlights();
        end_scene(camera);
        assert_color(pixel_at(chest), ((Color){128, 128, 0, 255}));
        assert_color(pixel_beside((Vector3){0.25f, 1, 0}, 2), BLACK);
        assert_color(pixel_beside((Vector3){0.25f, 1, 0}, 5), ((Color){128, 128, 128, 255}));
    }
    DfxSetPatternTexture(2, (Texture2D){0});
    UnloadTexture(texture);
    UnloadImage(image);
}

int test_cutouts(void) {
    const struct CMUnitTest tests[] = {QUIET_TEST(a_shape_opens_round_a_hidden_subject),
                                       QUIET_TEST(a_model_opens_likewise_and_keeps_its_material),
                                       QUIET_TEST(with_msaa_a_cap_is_opaque_and_leaves_no_line_at_the_foot_of_its_wall),
                                       QUIET_TEST(a_culled_face_neither_shows_round_a_hole_nor_holds_it_open),
                                       QUIET_TEST(too_many_subjects_get_a_warning),
                                       QUIET_TEST(a_style_has_an_overlay_from_a_texture_a_gap_and_an_opacity)};
    return cmocka_run_group_tests(tests, open_window, NULL);
}
