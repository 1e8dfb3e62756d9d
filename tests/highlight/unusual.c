/* Subjects that are not solid, or not where the game says. */
#include "highlight/ways.h"

static stage *open_pixels(void) {
    return stage_open(&(stage_desc){.camera = pixel_lens(STAGE_HEIGHT)});
}

TEST(marked_glass_keeps_the_line_of_a_subject_behind_or_inside_it) {
    stage *s = open_pixels();
    const dfx_style style = outline_style(3);
    for (int depth = 1; depth <= 41; depth += 40) {
        const solid key = pixel_box(s, 70, 50, 20, 20, 0);
        solid glass = pixel_box(s, 40, 30, 80, 60, depth == 1 ? 10 : 0);
        glass.size[2] = (float)depth;
        stage_clear(s);
        stage_draw(s, &key, 1);
        stage_begin_frame(s);
        stage_mark(s, &style, &glass, 1, 0);
        stage_mark(s, &style, &key, 1, 0);
        assert_ok(stage_end_frame(s));
        const picture shot = stage_read(s);
        for (int x = 0; x < STAGE_WIDTH; x++) {
            const double from_middle = fabs(x + 0.5 - 80);
            const bool is_line = (from_middle > 10 && from_middle < 13) || (from_middle > 40 && from_middle < 43);
            assert_int_equal(picture_rgb(shot, x, 60), is_line ? GREEN : BLACK);
        }
    }
    stage_close(s);
}

/* Behind a wall. It waits, so that the frame's counts are in before the next. */
static int count_filled(stage *s, const solid *drawn, const solid *boxed, uint32_t id) {
    dfx_subject subject = {sizeof subject, .id = id};
    dfx_visibility ignored = {sizeof ignored};
    solid_bound(boxed, &subject);
    stage_clear(s);
    stage_draw(s, (solid[]){pixel_box(s, 0, 0, STAGE_WIDTH, STAGE_HEIGHT, 50)}, 1);
    stage_begin_frame(s);
    stage_mark_as(s, &red_fill, drawn, 1, &subject);
    assert_ok(stage_end_frame(s));
    stage_measure(s, 1, &ignored);
    return picture_count(stage_read(s), RED);
}

TEST(a_subject_that_leaves_its_box_is_reported_once_and_made_whole) {
    for (uint32_t id = 0; id < 2; id++) {
        stage *s = open_pixels();
        const solid box = pixel_box(s, 60, 40, 20, 20, 0);
        const solid stretched = pixel_box(s, 60, 40, 45, 20, 0);
        for (int frame = 0; frame < 3; frame++) {
            assert_int_equal(count_filled(s, &box, &box, id), 20 * 20);
        }
        assert_int_equal(s->host.messages, 0);
        /* One with no id is looked at once in 61 frames. */
        int frames = 0;
        while (count_filled(s, &stretched, &box, id) != 45 * 20) {
            assert_between(++frames, 0, id ? 6 : 61 + 6);
        }
        assert_int_equal(s->host.messages, 1);
        assert_contains(s->host.message, "beyond its box");
        stage_close(s);
    }
}

TEST(a_subject_that_writes_no_depth_is_reported_once) {
    stage *s = open_pixels();
    solid pane = pixel_box(s, 60, 40, 30, 30, 0);
    pane.color[3] = 0.5f;
    for (int frame = 0; frame < 4; frame++) {
        assert_int_equal(count_filled(s, &pane, &pane, 1), 0);
    }
    assert_int_equal(s->host.messages, 1);
    assert_contains(s->host.message, "wrote no depth");
    stage_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(marked_glass_keeps_the_line_of_a_subject_behind_or_inside_it),
        cmocka_unit_test(a_subject_that_leaves_its_box_is_reported_once_and_made_whole),
        cmocka_unit_test(a_subject_that_writes_no_depth_is_reported_once),
    };
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
