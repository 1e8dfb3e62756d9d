/* The scene reader, and the messages for mistakes. */
#include "reader/reader.h"
#include "stage/stage.h"

/* After the viewer's headers, since cmocka makes `fail` a macro. */
#include "program.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* The message, or "" if the scene is sound. */
static const char *complaint_about(const char *text, size_t bytes) {
    static problem why;
    scene world;
    stage set;
    why.text[0] = 0;
    if (scene_read(&world, "level.json", text, bytes, &why) && stage_init(&set, &world, NULL, &why)) {
        stage_free(&set);
    }
    scene_free(&world);
    return why.text;
}

static const char *complaint(const char *scene_text) {
    write_scene("level.json", "%s", scene_text);
    const char *text = read_text("level.json");
    return complaint_about(text, strlen(text));
}

TEST(a_mistake_is_named_by_file_line_column_and_key) {
    assert_string_equal(complaint("{'objects': [\n  {'shape': 'box'},\n  {'shape': 'box', 'colour': '#ffffff'}]}"),
                        "level.json:3:20: objects[1].colour: unknown key \"colour\". "
                        "The nearest known one is \"color\".");
    assert_contains(complaint("\xef\xbb\xbf{'objects': [{'name': '\xc3\xa9,[', 'shape': 3}]}"),
                    "level.json:1:30: objects[0].shape: must be text");
    assert_contains(complaint("{\r\n'camera': {}\r\n'objects': []}"), "level.json:3:1: not valid JSON");
}

TEST(each_kind_of_mistake_says_what_is_wanted) {
    static const char *const cases[][2] = {
        {"", "the file is empty"},
        {"[]", "must be an object"},
        {"{} {}", "text follows"},
        {"{'Camera': {}}", "nearest known one is \"camera\""},
        {"{'camera': {'fov': '45'}}", "camera.fov: must be a number, without quotes"},
        {"{'camera': {'fov': 180}}", "camera.fov: 180 is outside the limits"},
        {"{'camera': {'position': [0, 1]}}", "camera.position: must be numbers in the form [x, y, z]"},
        {"{'camera': {'position': [0, 1e999, 0]}}", "camera.position[1]: inf is outside"},
        {"{'camera': {'near': 5, 'far': 5}}", "camera.far: far (5) must be beyond near (5)"},
        {"{'camera': {'position': [0, 1, 0]}}", "the same point"},
        {"{'camera': {'up': [0, 0, 0]}}", "camera.up: must not be zero"},
        {"{'background': 'red'}", "background: must be a colour"},
        {"{'background': '#fff'}", "background: must be a colour"},
        {"{'intensity': 1, 'intensity': 0}", "given twice"},
        {"{'styles': {'a': {'fill': {}}}}", "styles.a.fill: needs a \"color\""},
        {"{'styles': {'a': {'fill': {'pattern': 'chequer'}}}}", "The nearest is \"checker\""},
        {"{'styles': {'a': {'outline': {'width': 129}}}}", "styles.a.outline.width: 129 is outside"},
        {"{'styles': {'hero': {}}, 'objects': [{'shape': 'box', 'style': 'her'}]}", "The nearest is \"hero\""},
        {"{'styles': {'a': {'overlay': {'color': '#ffffff', 'scroll': 3}}}}", "in the form [right, down]"},
        {"{'styles': {'a': {'fill': {'color': '#ffffff', 'pattern': 'dots', 'texture': 'a.png'}}}}", "together with"},
        {"{'styles': {'a': {'inner_glow': {'width': 3}}}}", "styles.a.inner_glow: needs a \"color\""},
        {"{'styles': {'a': {'outline': {'min_width': 3}}}}", "needs a \"world_width\""},
        {"{'styles': {'a': {'fade_distance': 3}}}", "needs a \"max_distance\""},
        {"{'styles': {'a': {'cutout': {'edge': 'noise'}}}}", "The nearest is \"noisy\""},
        {"{'objects': [{'shape': 'box', 'style_opacity': 0.5}]}", "needs a \"style\""},
        {"{'objects': [{'shape': 'plane', 'cuttable': true, 'snow': {}}]}", "objects[0].cuttable: is not for"},
        {"{'objects': [{}]}", "objects[0]: needs either a \"shape\" or a \"model\""},
        {"{'objects': [{'shape': 'plane', 'size': [1, 1, 0]}]}", "objects[0].size: a plane lies in XZ"},
        {"{'objects': [{'shape': 'box', 'size': [1, -1, 1]}]}", "objects[0].size[1]: -1 is outside"},
        {"{'objects': [{'shape': 'box', 'unlit': 1}]}", "objects[0].unlit: must be true or false"},
        {"{'objects': [{'shape': 'box', 'path': [[1, 0, 0, 0], [0, 0, 0, 0]]}]}", "objects[0].path[1]: its time"},
        {"{'styles': {'a': {}, 'b': {}}, 'objects': [{'shape': 'box', 'group': 'g', 'style': 'a'},"
         "{'shape': 'box', 'group': 'g', 'style': 'b'}]}",
         "level.json: objects[1].style: the group \"g\" has another style"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(complaint(cases[i][0]), cases[i][1]);
    }
    assert_contains(complaint_about("\xff\xfe{\0}\0", 6), "UTF-16");
    assert_contains(complaint("{'objects': [{'name': 'Zo\xe9', 'shape': 'box'}]}"), "1:26: this letter is not UTF-8");
}

static const char *complaint_about_boxes(int count) {
    char *text = NULL;
    size_t bytes = 0;
    FILE *stream = open_memstream(&text, &bytes);
    fputs("{\"objects\": [", stream);
    for (int i = 0; i < count; i++) {
        fprintf(stream, "{\"shape\": \"box\"}%s", i + 1 < count ? "," : "]}");
    }
    fclose(stream);
    const char *message = complaint_about(text, bytes);
    free(text);
    return message;
}

TEST(limits_hold_exactly) {
    assert_string_equal(complaint_about_boxes(MAX_OBJECTS), "");
    assert_contains(complaint_about_boxes(MAX_OBJECTS + 1), "objects: has 20001 items, and the limit is 20000");
    write_scene("huge.json", "{}");
    assert_int_equal(truncate("huge.json", (MAX_SCENE_MEGABYTES << 20) + 1), 0);
    assert_int_equal(run_viewer("render huge.json -o out.png"), 1);
    assert_contains(viewer_errors(), "huge.json is larger than the limit of 16 MB");
}

TEST(a_file_cut_off_anywhere_is_refused) {
    const char *whole = read_text(SOURCE_FOLDER "/tests/viewer/scenes/every-key.json");
    for (size_t bytes = 1; whole + bytes <= strrchr(whole, '}'); bytes++) {
        char *start = malloc(bytes);
        assert_contains(complaint_about(memcpy(start, whole, bytes), bytes), "level.json:");
        free(start);
    }
}

TEST(a_file_saved_on_windows_gives_the_same_picture) {
    write_scene("scene.json", "{\n'background': '#a0b0cf',\n'objects': [{'shape': 'sphere', 'color': '#ff80e0'}]\n}\n");
    const picture clean = render("");
    write_scene("scene.json", "\xef\xbb\xbf{\r\n\t'background': '#A0B0CF',\r\n"
                              "\t'objects': [{'shape': 'sphere', 'color': '#FF80E0FF'}]\r\n}\r\n");
    assert_int_equal(picture_differences(render(""), clean, 0), 0);
    assert_in_range(find_color(clean, 0xa0b0cf).count, 160 * 120 / 2, 160 * 120 - 100);
}

/* Keys may be added to that file, but none may be changed or removed: users' scenes hold them. */
TEST(the_stored_scene_with_every_key_still_opens) {
    assert_int_equal(symlink(SOURCE_FOLDER "/tests/viewer/scenes", "stored"), 0);
    assert_int_equal(
        run_viewer("render stored/every-key.json -o out.png --report report.json --time 0.5 " PICTURE_SIZE), 0);
    assert_string_equal(viewer_errors(), "");
    assert_near(reported_hidden("hero"), 1, 0);
    assert_near(reported_hidden("pair"), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mistake_is_named_by_file_line_column_and_key),
        cmocka_unit_test(each_kind_of_mistake_says_what_is_wanted),
        cmocka_unit_test(limits_hold_exactly),
        cmocka_unit_test(a_file_cut_off_anywhere_is_refused),
        cmocka_unit_test(a_file_saved_on_windows_gives_the_same_picture),
        cmocka_unit_test(the_stored_scene_with_every_key_still_opens),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
