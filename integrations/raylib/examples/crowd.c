/* A thousand soldiers in one instanced draw. Each shows through the walls in its army's colour, and those in a ring
 * that wanders over the field are selected. */
#include "walker.h"

#include <raymath.h>

#define DFX_RAYLIB_IMPLEMENTATION
#include <depthfx/raylib.h>

enum { RANKS = 25, FILES = 40, SOLDIERS = RANKS * FILES };

static Matrix transforms[SOLDIERS];
static DfxStyle styles[SOLDIERS];

static void UpdateSoldiers(float time) {
    const Vector2 cursor = {7 * sinf(0.5f * time), 3 + 3 * cosf(0.5f * time)};
    for (int i = 0; i < SOLDIERS; i++) {
        const int rank = i / FILES, file = i % FILES - FILES / 2;
        const Vector2 place = {1.1f * (float)file + (file < 0 ? 0 : 1.1f) + 0.15f * sinf(time + (float)i),
                               12 - 1.3f * (float)rank};
        const Matrix turn = MatrixRotateY((file < 0 ? 0.7f : -0.7f) + 0.3f * sinf(time + 3 * (float)i));
        transforms[i] = MatrixMultiply(turn, MatrixTranslate(place.x, 0, place.y));
        styles[i] = (DfxStyle){.fill = file < 0 ? SKYBLUE : ORANGE, .hiddenOutline = BLACK, .outlineWidth = 1};
        if (Vector2Distance(place, cursor) < 3) {
            styles[i].outline = styles[i].hiddenOutline = GREEN;
            styles[i].outlineWidth = 2;
        }
    }
}

int main(void) {
    SetConfigFlags(FLAG_MSAA_4X_HINT | FLAG_VSYNC_HINT);
    InitWindow(800, 450, "depthfx: a crowd");
    DfxInit();
    DfxPrepareHighlights();

    const Camera3D camera = {{0, 13, 25}, {0, 0, 3}, {0, 1, 0}, 35, CAMERA_PERSPECTIVE};
    const Model soldier = LoadWalker(LIGHTGRAY);
    Material material = LoadMaterialDefault();
    material.shader = LoadShader(EXAMPLES_FOLDER "/instanced.vert.glsl", NULL);

    while (!WindowShouldClose()) {
        UpdateSoldiers((float)GetTime());

        BeginDrawing();
        ClearBackground((Color){24, 28, 40, 255});
        BeginMode3D(camera);
        DrawPlane((Vector3){0, 0, 0}, (Vector2){90, 90}, (Color){52, 58, 76, 255});
        DrawCube((Vector3){-6, 2, 8.75f}, 6, 4, 0.2f, DARKGRAY);
        DrawCube((Vector3){5, 2, 4.85f}, 7, 4, 0.2f, DARKGRAY);
        DrawMeshInstanced(soldier.meshes[0], material, transforms, SOLDIERS);

        DfxBeginHighlights();
        DfxHighlightMeshInstanced(soldier.meshes[0], transforms, styles, SOLDIERS);
        DfxEndHighlights();
        EndMode3D();
        EndDrawing();
    }

    UnloadMaterial(material);
    UnloadModel(soldier);
    DfxClose();
    CloseWindow();
    return 0;
}
