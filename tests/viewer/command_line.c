/* Flags, exit statuses, and what happens to files. */
#include "program.h"

#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static void write_sliding_box(void) {
    write_scene("scene.json", "{" FRONT_VIEW ", 'objects': [{'shape': 'box', 'unlit': true, 'color': '#ff0000',"
                              "'path': [[0, 0, 0, 0], [1, 2, 0, 0]]}]}");
}

static size_t count_files(const char *pattern) {
    glob_t found = {0};
    const size_t count = glob(pattern, 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    globfree(&found);
    return count;
}

TEST(help_lists_flags_and_demos_and_version_is_the_librarys) {
    assert_int_equal(run_viewer("--help"), 0);
    assert_contains(read_text("viewer.out"), "--report FILE");
    assert_contains(read_text("viewer.out"), "Demos:\n  see-through");
    assert_int_equal(run_viewer("--version"), 0);
    assert_string_equal(read_text("viewer.out"), "depthfx " DFX_VERSION "\n");
}

TEST(bad_usage_exits_with_2_and_names_the_mistake) {
    static const char *const cases[][2] = {{"", "give a command"},
                                           {"draw outline", "unknown command \"draw\""},
                                           {"render -o a.png", "takes one scene"},
                                           {"render outline", "needs -o"},
                                           {"render outline -o", "-o needs a value"},
                                           {"render outline -o a.jpg", "PNG"},
                                           {"render outline -o a.png --szie 9x9", "nearest known one is --size"},
                                           {"render outline -o a.png --no-effects=1", "--no-effects takes no value"},
                                           {"render outline -o a.png --size 640", "WIDTHxHEIGHT"},
                                           {"render outline -o a.png --size 0x9", "WIDTHxHEIGHT"},
                                           {"render outline -o a.png --size 99999x9", "past the limit"},
                                           {"render outline -o a.png --time -1", "--time takes"},
                                           {"render outline -o a.png --time nan", "--time takes"},
                                           {"render outline -o a.png --fps 0", "--fps takes"},
                                           {"render outline -o a.png --msaa 2.5", "whole number"},
                                           {"render outline -o a.png --api vulkan", "gl or gles"},
                                           {"render outline -o a.png --depth linear", "standard, reversed"},
                                           {"view outline -o a.png", "writes no files"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(run_viewer("%s", cases[i][0]), 2);
        assert_contains(viewer_errors(), cases[i][1]);
    }
    assert_int_equal(count_files("a.*"), 0);
}

TEST(bad_input_exits_with_1_and_leaves_the_outputs_as_they_were) {
    static const char *const cases[][2] = {{"see-thru", "The demos are see-through,"},
                                           {"absent.json", "cannot read absent.json"},
                                           {"absent.glb", "cannot read absent.glb"},
                                           {".", "not a regular file"},
                                           {"broken.json", "broken.json:1:"},
                                           {"lost.json", "lost.json: objects[0].model: cannot read gone.glb"},
                                           {"scene.json --report absent/report.json", "cannot write absent/"},
                                           {"scene.json --report scene.json", "would replace the scene"},
                                           {"scene.json --report /dev/full", "No space left"}};
    write_sliding_box();
    write_scene("broken.json", "{'objects': [");
    write_scene("lost.json", "{'objects': [{'model': 'gone.glb'}]}");
    write_bytes("kept.png", "picture", 7);
    write_bytes("kept.json", "report", 6);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(run_viewer("render -o kept.png --report kept.json " PICTURE_SIZE " %s", cases[i][0]), 1);
        assert_contains(viewer_errors(), cases[i][1]);
        assert_string_equal(read_text("kept.png"), "picture");
        assert_string_equal(read_text("kept.json"), "report");
    }
    assert_int_equal(count_files(".depthfx*"), 0);
}

TEST(without_a_gpu_or_a_display_the_status_is_1) {
    write_sliding_box();
    assert_int_equal(run_viewer("view scene.json"), 1);
    assert_contains(viewer_errors(), "cannot open a window");
    setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "absent.json", 1);
    const int status = run_viewer("render scene.json -o never.png");
    unsetenv("__EGL_VENDOR_LIBRARY_FILENAMES");
    assert_int_equal(status, 1);
    assert_contains(viewer_errors(), "no usable GPU");
    assert_int_equal(count_files("never.png"), 0);
}

TEST(the_usual_size_is_1280_by_720) {
    write_scene("scene.json", "{'background': '#203040'}");
    assert_int_equal(run_viewer("render scene.json -o 100%%.png"), 0);
    const region all = find_color(load_picture("100%.png"), 0x203040);
    assert_true(all.count == 1280 * 720 && all.right == 1280);
}

TEST(a_numbered_name_gives_every_frame_up_to_the_exact_time) {
    write_sliding_box();
    assert_int_equal(run_viewer("render scene.json -o f%%04d.png --time 0.6 --fps 4 " PICTURE_SIZE), 0);
    assert_int_equal(count_files("f0*.png"), 4);
    assert_spans(load_picture("f0000.png"), RED, -0.5, 0.5, -0.5, 0.5);
    assert_spans(load_picture("f0002.png"), RED, 0.5, 1.5, -0.5, 0.5);
    assert_spans(load_picture("f0003.png"), RED, 0.7, 1.7, -0.5, 0.5);
    assert_int_equal(run_viewer("render scene.json -o g%%04d.png --time 86400"), 1);
    assert_contains(viewer_errors(), "the limit is 100000");
}

TEST(a_long_run_shows_progress_and_an_interrupt_leaves_nothing) {
    write_sliding_box();
    write_bytes("long0000.png", "picture", 7);
    const pid_t child = start_viewer("render scene.json -o long%%04d.png --time 1500 --size 640x480");
    for (int tries = 0; tries < 1200 && !strstr(viewer_errors(), "of 1500.00 s"); tries++) {
        nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
    }
    kill(child, SIGTERM);
    assert_int_equal(finish_program(child), 1);
    assert_contains(viewer_errors(), "of 1500.00 s");
    assert_string_equal(read_text("long0000.png"), "picture");
    assert_int_equal(count_files("long*.png") + count_files(".depthfx*"), 1);
}

TEST(make_demo_draws_pictures_where_there_is_no_display) {
    char arguments[256], here[128];
    write_scene("recorder", "#!/bin/sh\n[ $1 = --help ] && exec '%s' --help\necho '$@' >&2\n", VIEWER_PROGRAM);
    assert_int_equal(chmod("recorder", 0700), 0);
    snprintf(arguments, sizeof arguments, "%s/recorder", getcwd(here, sizeof here));
    assert_int_equal(finish_program(start_program(SOURCE_FOLDER "/scripts/run-demo", "demo", arguments)), 0);
    assert_contains(read_text("demo.err"), "render see-through ");
    assert_contains(read_text("demo.err"), "render outline ");
    assert_contains(read_text("demo.out"), "/demo/see-through.png");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_lists_flags_and_demos_and_version_is_the_librarys),
        cmocka_unit_test(bad_usage_exits_with_2_and_names_the_mistake),
        cmocka_unit_test(bad_input_exits_with_1_and_leaves_the_outputs_as_they_were),
        cmocka_unit_test(without_a_gpu_or_a_display_the_status_is_1),
        cmocka_unit_test(the_usual_size_is_1280_by_720),
        cmocka_unit_test(a_numbered_name_gives_every_frame_up_to_the_exact_time),
        cmocka_unit_test(a_long_run_shows_progress_and_an_interrupt_leaves_nothing),
        cmocka_unit_test(make_demo_draws_pictures_where_there_is_no_display),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
