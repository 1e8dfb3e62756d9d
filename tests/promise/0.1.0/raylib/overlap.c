/* Water that foams where it meets an island, and a force field that glows where it cuts the ground. */
#include <raylib.h>
#include <rlgl.h>

#define DFX_RAYLIB_IMPLEMENTATION
#include <depthfx/raylib.h>

static void DrawIsland(void) {
    DrawPlane((Vector3){0, -3, 0}, (Vector2){200, 200}, BEIGE);
    DrawCylinder((Vector3){-2, -3, -1}, 1.6f, 8, 3.5f, 9, BEIGE);
    DrawCylinder((Vector3){-2, 0.4f, -1}, 1.5f, 1.7f, 0.15f, 9, LIME);
    DrawCube((Vector3){-1.2f, 1, -0.6f}, 1.6f, 1, 0.6f, BROWN);
    DrawCubeWires((Vector3){-1.2f, 1, -0.6f}, 1.6f, 1, 0.6f, DARKBROWN);
    DrawCylinder((Vector3){2.2f, -3, 1.5f}, 0.15f, 1.15f, 4, 7, DARKGRAY);
}

int main(void) {
    SetConfigFlags(FLAG_MSAA_4X_HINT | FLAG_VSYNC_HINT);
    InitWindow(800, 450, "depthfx: overlap");
    DfxInit();

    const Camera3D camera = {{1, 5.5f, 10}, {0, 0, 0}, {0, 1, 0}, 35, CAMERA_PERSPECTIVE};
    Model sea = LoadModelFromMesh(GenMeshPlane(100, 100, 1, 1));
    Model dome = LoadModelFromMesh(GenMeshSphere(1, 24, 48));
    DfxOverlap water = DfxGetOverlapPreset(DFX_OVERLAP_WATER);
    water.distance = 0.6f;
    const DfxOverlap shield = DfxGetOverlapPreset(DFX_OVERLAP_SHIELD);

    while (!WindowShouldClose()) {
        BeginDrawing();
        ClearBackground(SKYBLUE);
        BeginMode3D(camera);
        DrawIsland();

        DfxSnapshotDepth();
        DfxDrawOverlapModel(sea, (Vector3){0, 0, 0}, 1, water);
        rlDisableBackfaceCulling();
        DfxDrawOverlapModel(dome, (Vector3){-2.2f, 0.7f, -1}, 1.2f, shield);
        rlEnableBackfaceCulling();
        EndMode3D();
        EndDrawing();
    }

    UnloadModel(dome);
    UnloadModel(sea);
    DfxClose();
    CloseWindow();
    return 0;
}
