/* An animated character, outlined, who shows through the wall that it walks behind. */
#include "walker.h"

#include <math.h>
#include <raylib.h>

#define DFX_RAYLIB_IMPLEMENTATION
#include <depthfx/raylib.h>

int main(void) {
    SetConfigFlags(FLAG_MSAA_4X_HINT | FLAG_VSYNC_HINT);
    InitWindow(800, 450, "depthfx: see-through");
    DfxInit();

    const Camera3D camera = {{0, 2.6f, 7}, {0, 0.9f, 0}, {0, 1, 0}, 35, CAMERA_PERSPECTIVE};
    Model hero = LoadWalker(ORANGE);
    ModelAnimation *walk = LoadWalkerAnimations();
    const DfxStyle style = {.fill = SKYBLUE, .outline = BLACK, .hiddenOutline = WHITE};

    while (!WindowShouldClose()) {
        const float angle = 0.6f * (float)GetTime();
        const Vector3 position = {2 * cosf(angle), 0, -2 * sinf(angle)};
        const Vector3 up = {0, 1, 0}, scale = {1, 1, 1};
        const float heading = 180 + angle * RAD2DEG;
        UpdateModelAnimation(hero, *walk, 2 * angle * WALKER_FRAMES_PER_METRE);

        BeginDrawing();
        ClearBackground(RAYWHITE);
        BeginMode3D(camera);
        DrawPlane((Vector3){0, 0, 0}, (Vector2){7, 6}, LIGHTGRAY);
        DrawCube((Vector3){-0.4f, 1, 0}, 2.4f, 2, 0.3f, DARKGRAY);
        DrawCubeWires((Vector3){-0.4f, 1, 0}, 2.4f, 2, 0.3f, GRAY);
        DrawModelEx(hero, position, up, heading, scale, WHITE);

        DfxBeginHighlights();
        DfxHighlightModelEx(hero, position, up, heading, scale, style);
        DfxEndHighlights();
        EndMode3D();
        EndDrawing();
    }

    UnloadModelAnimations(walk, 1);
    UnloadModel(hero);
    DfxClose();
    CloseWindow();
    return 0;
}
