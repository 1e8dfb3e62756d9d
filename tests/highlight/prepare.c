/* Programs are built ahead, so that the first highlight causes no hitch. */
#include "highlight/shots.h"

static const solid shapes[] = {{SOLID_BOX, {-10, 0, 0}, {16, 16, 1}, .color = {0, 0, 1}},
                               {SOLID_BOX, {-4, 4, -4}, {16, 16, 1}, .color = {0, 0, 1}},
                               {SOLID_BOX, {0, -6, 8}, {60, 6, 1}, .color = {0, 0.5f, 0}}};

static void draw_shape(void *user, uint32_t index) {
    stage_draw(user, &shapes[index], 1);
}

static void draw_blocker(void *user) {
    stage_draw(user, &(solid){SOLID_BOX, {-16, -6, 12}, {4, 4, 1}}, 1);
}

typedef enum cast { ONE, ONE_BLOCKED, CROSSING, CROWD, CROWD_AND_SUBJECT, MANY, CASTS } cast;

static void draw_first(void *user, uint32_t index) {
    (void)index;
    draw_shape(user, 0);
}

static void highlight(stage *s, const dfx_style *style, cast who, uint32_t id) {
    enum { MOST = 100 };
    dfx_mark marks[MOST];
    for (uint32_t i = 0; i < MOST; i++) {
        dfx_subject box = {0};
        solid_bound(&shapes[who == MANY ? 0 : i & 1], &box);
        marks[i] = (dfx_mark){sizeof *marks, id ? id + i : 0, .style = style};
        memcpy(marks[i].min, box.min, sizeof box.min);
        memcpy(marks[i].max, box.max, sizeof box.max);
    }
    static const uint32_t counts[CASTS] = {1, 1, 2, 0, 1, MOST};
    const dfx_crowd crowd = {sizeof crowd, 1, &marks[2]};
    const dfx_highlights all = {.size = sizeof all,
                                .subject_count = counts[who],
                                .subjects = marks,
                                .draw_subject = who == MANY ? draw_first : draw_shape,
                                .user = s,
                                .draw_blockers = who == ONE_BLOCKED ? draw_blocker : NULL,
                                .draw_crowd = draw_first,
                                .crowds = &crowd,
                                .crowd_count = who == CROWD || who == CROWD_AND_SUBJECT};
    stage_clear(s);
    stage_draw(s, shapes, COUNT_OF(shapes));
    assert_ok(stage_highlight(s, &all));
}

TEST(after_prepare_no_style_or_load_builds_a_program) {
    const dfx_style styles[] = {red_fill,
                                {sizeof(dfx_style),
                                 {1, 0, 0, 0.5f},
                                 DFX_PATTERN_DOTS,
                                 .min_gap = 1,
                                 .flags = DFX_STYLE_CONTRAST | DFX_STYLE_THROUGH_SUBJECTS},
                                outline_style(2),
                                outline_style(20),
                                {sizeof(dfx_style), {1, 0, 0, 1}, .outline_color = {1, 1, 1, 1}, .glow_width = 6}};
    stage *s = stage_open(&(stage_desc){80, 60, pixel_lens(60)});
    const int at_first = stage_count_programs();
    assert_ok(stage_prepare(s));
    const int prepared = stage_count_programs();
    assert_true(prepared > at_first);
    for (int i = 0; i < COUNT_OF(styles) * CASTS * 2; i++) {
        highlight(s, &styles[i / 2 / CASTS], i / 2 % CASTS, i & 1);
        if (stage_count_programs() != prepared) {
            fail_msg("style %d, cast %d, id %d", i / 2 / CASTS, i / 2 % CASTS, i & 1);
        }
    }
    stage_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(after_prepare_no_style_or_load_builds_a_program)};
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
