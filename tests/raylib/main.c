#include "suites.h"

#include <stdio.h>

static void close_window(void) {
    if (IsWindowReady()) {
        DfxClose();
        CloseWindow();
    }
}

void reopen(unsigned int flags) {
    close_window();
    SetConfigFlags(flags);
    InitWindow(WIDTH, HEIGHT, "depthfx");
    DfxInit();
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
    reopen(0);
    const int failed = test_highlights();
    close_window();
    return failed > 0;
}
