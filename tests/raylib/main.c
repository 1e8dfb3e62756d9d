#include "suites.h"

#include <stdio.h>

static void close_window(void) {
    if (IsWindowReady()) {
        DfxClose();
        CloseWindow();
    }
}

int open_window(void **state) {
    (void)state;
    close_window();
    InitWindow(WIDTH, HEIGHT, "depthfx");
    return DfxInit() ? 0 : 1;
}

int check_quiet(void **state) {
    (void)state;
    assert_string_equal(take_warnings(), "");
    return 0;
}

void begin_scene(Camera3D camera) {
    BeginDrawing();
    ClearBackground(BLACK);
    BeginMode3D(camera);
}

void end_scene(Camera3D camera) {
    EndMode3D();
    take_picture(camera);
    EndDrawing();
}

int main(void) {
    puts("Testing with raylib " RAYLIB_VERSION);
    catch_warnings();
    const int failed = test_highlights() + test_crowds() + test_cutouts() + test_overlap() + test_ground();
    close_window();
    return failed > 0;
}
