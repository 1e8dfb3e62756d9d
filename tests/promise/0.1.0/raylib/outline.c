/* Outlines on raylib's shapes: one line round a group of crates, and a glow round a ball. */
#include <math.h>
#include <raylib.h>

#define DFX_RAYLIB_IMPLEMENTATION
#include <depthfx/raylib.h>

static void DrawCrates(void) {
    const Vector3 places[] = {{-2.1f, 0.5f, 0}, {-1, 0.5f, 0.2f}, {-1.5f, 1.5f, 0}};
    for (int i = 0; i < 3; i++) {
        DrawCube(places[i], 1, 1, 1, ColorBrightness(BROWN, 0.12f * (float)i));
        DrawCubeWires(places[i], 1, 1, 1, DARKBROWN);
    }
}

int main(void) {
    SetConfigFlags(FLAG_MSAA_4X_HINT | FLAG_VSYNC_HINT);
    InitWindow(800, 450, "depthfx: outlines");
    DfxInit();

    const Camera3D camera = {{1.5f, 3, 7}, {0, 0.8f, 0}, {0, 1, 0}, 35, CAMERA_PERSPECTIVE};
    const BoundingBox crates = {{-2.6f, 0, -0.5f}, {-0.5f, 2, 0.7f}};
    const DfxStyle selected = {.outline = GREEN, .outlineWidth = 4};
    const DfxStyle treasure = {.outline = GOLD, .hiddenOutline = Fade(GOLD, 0.4f), .outlineWidth = 3, .glowWidth = 24};

    while (!WindowShouldClose()) {
        const Vector3 ball = {1.6f, 1 + 0.3f * sinf(2 * (float)GetTime()), 0};

        BeginDrawing();
        ClearBackground((Color){24, 28, 40, 255});
        BeginMode3D(camera);
        DrawPlane((Vector3){0, 0, 0}, (Vector2){7, 4}, (Color){52, 58, 76, 255});
        DrawCube((Vector3){2.2f, 0.6f, 1.2f}, 0.8f, 1.2f, 0.2f, GRAY);
        DrawCrates();
        DrawSphere(ball, 0.5f, MAROON);

        DfxBeginHighlights();
        DfxBeginSubject(crates, selected);
        DrawCrates();
        DfxEndSubject();
        DfxBeginSubject((BoundingBox){{1.1f, 0.2f, -0.5f}, {2.1f, 1.8f, 0.5f}}, treasure);
        DrawSphere(ball, 0.5f, MAROON);
        DfxEndSubject();
        DfxEndHighlights();
        EndMode3D();
        EndDrawing();
    }

    DfxClose();
    CloseWindow();
    return 0;
}
