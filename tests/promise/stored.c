/* What users stored with version 0.1.0 opens whole. */
#include "field/tracks.h"
#include "program.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static FILE *open_stored(const char *name, const char *ending) {
    char path[64];
    snprintf(path, sizeof path, "stored/saves/%s.%s", name, ending);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    return file;
}

static void assert_answers(dfx_field *field, const char *name) {
    FILE *file = open_stored(name, "answers");
    int touched = 0;
    double x, z, dent, packing, time;
    unsigned actor;
    while (fscanf(file, "%lf %lf %lf %lf %u %lf", &x, &z, &dent, &packing, &actor, &time) == 6) {
        const dfx_field_sample sample = sample_at(field, x, z);
        /* The file has four digits of the one, and three of the other. */
        assert_near(sample.dent, dent, 1e-4);
        assert_near(sample.packing, packing, 1e-3);
        assert_int_equal(sample.actor, actor);
        assert_near(sample.time, time, 0);
        touched += dent != 0;
    }
    fclose(file);
    assert_true(touched > 100);
}

TEST(each_save_gives_the_answers_that_it_gave_then_and_again_once_saved_anew) {
    static const char *const names[] = {[DFX_FIELD_SNOW] = "snow", [DFX_FIELD_SAND] = "sand", [DFX_FIELD_MUD] = "mud"};
    for (uint32_t preset = 0; preset < COUNT_OF(names); preset++) {
        static uint8_t bytes[1 << 15];
        FILE *file = open_stored(names[preset], "save");
        const size_t size = fread(bytes, 1, sizeof bytes, file);
        fclose(file);
        dfx_field *field = FIELD(.preset = preset, .refill = 0.002f);
        assert_ok(dfx_field_load(field, bytes, size));
        assert_near(info_of(field).time, 7, 1e-9);
        assert_answers(field, names[preset]);
        const save anew = save_of(field);
        field = FIELD(.preset = preset, .refill = 0.002f);
        assert_ok(dfx_field_load(field, anew.bytes, anew.size));
        free(anew.bytes);
        assert_answers(field, names[preset]);
    }
}

/* Edges and looks may improve. Anything that is lost or has moved changes far more. */
static void assert_draws_as_then(const char *name) {
    char then[64];
    snprintf(then, sizeof then, "stored/scenes/%s.png", name);
    assert_int_equal(
        run_viewer("render stored/scenes/%s.json -o out.png --report report.json --time 0.5 " PICTURE_SIZE, name), 0);
    assert_string_equal(viewer_errors(), "");
    assert_in_range(picture_differences(load_picture("out.png"), load_picture(then), 64), 0, 160 * 120 / 100);
}

TEST(each_scene_file_draws_what_it_drew_then) {
    assert_draws_as_then("first");
    assert_draws_as_then("every-key");
    assert_near(reported_hidden("hero"), 1, 0);
    assert_near(reported_hidden("pair"), 0, 0);
    assert_near(reported_dent(0), 0.1, 0.002); /* a ball of radius 0.5 at 0.7, in a layer from 0.1 to 0.3 */
}

static int set_up(void **state) {
    return enter_scratch_folder(state) || symlink(SOURCE_FOLDER "/tests/promise/0.1.0", "stored");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(each_save_gives_the_answers_that_it_gave_then_and_again_once_saved_anew),
        cmocka_unit_test(each_scene_file_draws_what_it_drew_then),
    };
    return cmocka_run_group_tests(tests, set_up, leave_scratch_folder);
}
