/* depthfx view on an X server of the test's own, worked by keys and pointer and judged by what is on the screen. */
#include "program.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { WIDTH = 320, HEIGHT = 240, METRE = 40, SQUARE = METRE * METRE, GREY = 0x808080, ERROR_PANEL = 0xa01820 };
enum { TRIES = 1200 }; /* of 50 ms */

static pid_t server, viewer;

static void pause_briefly(void) {
    nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
}

#define assert_soon(condition)                                                                                         \
    for (int tries = 0; !(condition); tries++) {                                                                       \
        if (tries == TRIES) {                                                                                          \
            fail_msg("never true: %s\n%s", #condition, viewer_errors());                                               \
        }                                                                                                              \
        pause_briefly();                                                                                               \
    }

/* Xvfb keeps its screen in an XWD file, which ends with the pixels, top row first. */
static region on_screen(uint32_t color) {
    static uint8_t pixels[4 * WIDTH * HEIGHT];
    FILE *screen = fopen("Xvfb_screen0", "rb");
    assert_non_null(screen);
    fseek(screen, -(long)sizeof pixels, SEEK_END);
    for (int y = HEIGHT - 1; y >= 0; y--) {
        assert_int_equal(fread(pixels + 4 * WIDTH * y, 4, WIDTH, screen), WIDTH);
    }
    fclose(screen);
    const uint32_t blue_first = (color & 0xff) << 16 | (color & 0xff00) | color >> 16;
    return find_color((picture){WIDTH, HEIGHT, pixels}, blue_first);
}

static void act(const char *xdotool_commands) {
    assert_int_equal(finish_program(start_program("xdotool", "xdotool", xdotool_commands)), 0);
}

/* The player, a blue metre cube, stands behind a wall of two metres. */
static void save_scene(const char *fill) {
    write_scene("scene.json",
                "{" FRONT_VIEW ", 'styles': {'marked': {'fill': {'color': '%s'}}}, 'objects': ["
                "{'name': 'player', 'shape': 'box', 'style': 'marked', 'unlit': true, 'color': '#0000ff'},"
                "{'shape': 'box', 'size': [2, 2, 0.2], 'position': [0, 0, 2], 'unlit': true, 'color': '#808080'}]}",
                fill);
}

static int start_server(void **state) {
    char display[32];
    assert_int_equal(enter_scratch_folder(state), 0);
    /* GLFW unloads the driver before leaks are looked for, and then its own cannot be told from ours. */
    setenv("LSAN_OPTIONS", "detect_leaks=0", 1);
    server =
        start_program("Xvfb", "server", "-displayfd 1 -fbdir . -nolisten tcp -noreset -nocursor -screen 0 320x240x24");
    assert_soon(strchr(read_text("server.out"), '\n'));
    snprintf(display, sizeof display, ":%ld", strtol(read_text("server.out"), NULL, 10));
    return setenv("DISPLAY", display, 1);
}

static int stop_server(void **state) {
    if (server) {
        kill(server, SIGTERM);
        finish_program(server);
    }
    return leave_scratch_folder(state);
}

static int open_window(void **state) {
    (void)state;
    save_scene("#ff0000");
    act("mousemove 40 40");
    viewer = start_viewer("view scene.json --size 320x240");
    assert_soon(on_screen(RED).count > 0);
    act("key h");
    assert_soon(on_screen(BLACK).count == WIDTH * HEIGHT - 4 * SQUARE);
    return 0;
}

static int close_window(void **state) {
    (void)state;
    act("keyup d keyup a mouseup 1 mouseup 3 key Escape");
    const int status = finish_program(viewer);
    print_message("%s", status ? viewer_errors() : "");
    return status;
}

TEST(keys_switch_effects_off_and_on) {
    assert_int_equal(on_screen(RED).count, SQUARE);
    act("key 1");
    assert_soon(on_screen(GREY).count == 4 * SQUARE);
    act("key 1");
    assert_soon(on_screen(RED).count == SQUARE);
    act("key 0");
    assert_soon(on_screen(GREY).count == 4 * SQUARE);
}

TEST(the_player_walks_out_from_behind_the_wall_and_a_restart_undoes_it) {
    act("keydown d");
    assert_soon(on_screen(BLUE).count >= SQUARE && on_screen(RED).count == 0);
    act("keyup d");
    assert_true(on_screen(GREY).count == 0 || on_screen(GREY).right < WIDTH / 2);
    assert_near(on_screen(BLUE).left, WIDTH / 2.0 - METRE / 2.0, 10);
    act("key r");
    assert_soon(on_screen(RED).count == SQUARE && on_screen(GREY).count == 3 * SQUARE);
}

TEST(the_pointer_orbits_pans_and_zooms) {
    /* Half the window's height is a quarter turn, which puts the wall, edge on, two metres to the right. */
    act("mousedown 1 mousemove 160 40 mouseup 1");
    assert_soon(on_screen(BLUE).count == SQUARE && on_screen(GREY).left == WIDTH / 2 + 76);
    act("mousedown 3 mousemove 130 60 mouseup 3");
    assert_soon(on_screen(BLUE).left == WIDTH / 2 - METRE / 2 - 30 &&
                on_screen(BLUE).top == HEIGHT / 2 - METRE / 2 + 20);
    act("click --repeat 6 --delay 10 4");
    assert_soon(abs(on_screen(BLUE).count - 4 * SQUARE) < 200);
}

TEST(a_save_reloads_and_a_broken_save_keeps_the_last_good_scene) {
    act("mousedown 3 mousemove 40 70 mouseup 3");
    assert_soon(on_screen(RED).top == HEIGHT / 2 - METRE / 2 + 30);
    save_scene("#00ff00");
    assert_soon(on_screen(GREEN).count == SQUARE);
    assert_int_equal(on_screen(GREEN).top, HEIGHT / 2 - METRE / 2 + 30);
    save_scene("green");
    assert_soon(strstr(viewer_errors(), "styles.marked.fill.color: must be a colour"));
    assert_soon(on_screen(ERROR_PANEL).count > 0);
    assert_int_equal(on_screen(GREEN).count, SQUARE);
    save_scene("#ff0000");
    assert_soon(on_screen(RED).count == SQUARE && on_screen(ERROR_PANEL).count == 0);
}

TEST(a_resized_window_is_filled) {
    act("search --name ^depthfx$ windowsize 160 120");
    assert_soon(on_screen(RED).count == SQUARE / 4 && on_screen(RED).left == 70);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(keys_switch_effects_off_and_on, open_window, close_window),
        cmocka_unit_test_setup_teardown(the_player_walks_out_from_behind_the_wall_and_a_restart_undoes_it, open_window,
                                        close_window),
        cmocka_unit_test_setup_teardown(the_pointer_orbits_pans_and_zooms, open_window, close_window),
        cmocka_unit_test_setup_teardown(a_save_reloads_and_a_broken_save_keeps_the_last_good_scene, open_window,
                                        close_window),
        cmocka_unit_test_setup_teardown(a_resized_window_is_filled, open_window, close_window),
    };
    return cmocka_run_group_tests(tests, start_server, stop_server);
}
