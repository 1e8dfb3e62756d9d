/* A character leaves footprints in snow, and a ball leaves a groove. Both slowly fill in. */
#include "walker.h"

#include <math.h>
#include <raylib.h>

#define DFX_RAYLIB_IMPLEMENTATION
#include <depthfx/raylib.h>

int main(void) {
    SetConfigFlags(FLAG_VSYNC_HINT);
    InitWindow(800, 450, "depthfx: snow");
    DfxInit();

    const Camera3D camera = {{0, 4.5f, 6}, {0, 0.3f, 0}, {0, 1, 0}, 35, CAMERA_PERSPECTIVE};
    Model hero = LoadWalker(ORANGE);
    ModelAnimation *walk = LoadWalkerAnimations();
    DfxGround snow = DfxLoadGround(DFX_FIELD_SNOW, (Rectangle){-20, -20, 40, 40}, 0.1f, 0.005f);

    while (!WindowShouldClose()) {
        const float angle = 0.6f * (float)GetTime();
        const Vector3 position = {2 * cosf(angle), 0, -2 * sinf(angle)};
        const Vector3 ball = {sinf(2 * angle), 0.3f, 0.9f * cosf(1.4f * angle)};
        const Vector3 up = {0, 1, 0}, scale = {1, 1, 1};
        const float heading = 180 + angle * RAD2DEG;
        UpdateModelAnimation(hero, *walk, 2 * angle * WALKER_FRAMES_PER_METRE);

        DfxPressModelEx(snow, hero, position, up, heading, scale, 1);
        DfxPressSphere(snow, ball, 0.3f, 2);
        DfxUpdateGround(snow, camera, GetFrameTime());

        BeginDrawing();
        ClearBackground(SKYBLUE);
        BeginMode3D(camera);
        DfxDrawGround(snow);
        DrawModelEx(hero, position, up, heading, scale, WHITE);
        DrawSphere(ball, 0.3f, MAROON);
        EndMode3D();
        EndDrawing();
    }

    DfxUnloadGround(snow);
    UnloadModelAnimations(walk, 1);
    UnloadModel(hero);
    DfxClose();
    CloseWindow();
    return 0;
}
