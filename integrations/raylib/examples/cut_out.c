/* A wall that opens round the character who walks behind it. */
#include "walker.h"

#include <math.h>
#include <raylib.h>

#define DFX_RAYLIB_IMPLEMENTATION
#include <depthfx/raylib.h>

static Model hero;
static Vector3 position;

static void DrawHero(void *user, int index) {
    (void)user, (void)index;
    DrawModel(hero, position, 1, WHITE);
}

static void DrawWalls(void *user, int index) {
    (void)user, (void)index;
    DfxBeginCuttable();
    DrawCube((Vector3){0, 2, 1.6f}, 5, 4, 0.3f, BEIGE);
    DrawCube((Vector3){0, 2, -1.6f}, 5, 4, 0.3f, BROWN);
    DfxEndCuttable();
}

int main(void) {
    SetConfigFlags(FLAG_MSAA_4X_HINT | FLAG_VSYNC_HINT);
    InitWindow(800, 450, "depthfx: cut-out");
    DfxInit();

    const Camera3D camera = {{0, 6, 11}, {0, 1.5f, 0}, {0, 1, 0}, 35, CAMERA_PERSPECTIVE};
    hero = LoadWalker(ORANGE);

    while (!WindowShouldClose()) {
        position.x = 4 * sinf(0.2f * (float)GetTime());
        const DfxCutout cutout = {.bounds = {{position.x - 0.5f, 0, -0.5f}, {position.x + 0.5f, 1.9f, 0.5f}},
                                  .rim = GOLD};

        BeginDrawing();
        ClearBackground(RAYWHITE);
        BeginMode3D(camera);
        DfxUpdateCutouts(&cutout, 1, DrawHero, DrawWalls, NULL, GetFrameTime());
        DrawPlane((Vector3){0, 0, 0}, (Vector2){10, 6}, LIGHTGRAY);
        DrawHero(NULL, 0);
        DrawWalls(NULL, 0);
        EndMode3D();
        EndDrawing();
    }

    UnloadModel(hero);
    DfxClose();
    CloseWindow();
    return 0;
}
