#include "highlight/ways.h"

#include <stdlib.h>

static bool is_in_crowd;

int mark_alone(void **state) {
    (void)state;
    is_in_crowd = false;
    return 0;
}

int mark_in_crowd(void **state) {
    (void)state;
    is_in_crowd = true;
    return 0;
}

typedef struct drawing {
    stage *s;
    const solid *shapes;
    int count;
} drawing;

static void draw(void *user, uint32_t index) {
    const drawing *what = user;
    (void)index;
    stage_draw(what->s, what->shapes, what->count);
}

picture highlight_either_way(stage *s, const dfx_style *style, const solid *shapes, int count) {
    dfx_subject box = {sizeof box};
    for (int i = 0; i < count; i++) {
        solid_bound(&shapes[i], &box);
    }
    dfx_mark mark = {sizeof mark, .id = 1, .style = style};
    memcpy(mark.min, box.min, sizeof mark.min);
    memcpy(mark.max, box.max, sizeof mark.max);
    const dfx_crowd crowd = {sizeof crowd, 1, &mark};
    const dfx_highlights all = {.size = sizeof all,
                                .subject_count = !is_in_crowd,
                                .subjects = &mark,
                                .draw_subject = draw,
                                .user = &(drawing){s, shapes, count},
                                .draw_crowd = draw,
                                .crowds = &crowd,
                                .crowd_count = is_in_crowd};
    if (stage_highlight(s, &all) != DFX_OK) {
        fail_msg("%s", stage_message(s));
    }
    return stage_read(s);
}

picture shoot_either_way(stage *s, const dfx_style *style, const solid *shapes, int marked, int count) {
    stage_clear(s);
    stage_draw(s, shapes, count);
    return highlight_either_way(s, style, shapes, marked);
}

static void draw_one(void *user, uint32_t index) {
    const drawing *what = user;
    stage_draw(what->s, what->shapes + what->count + index, 1);
}

/* A member's number is its colour, as depthfx/crowd.frag.glsl writes it. */
static void draw_members(void *user, uint32_t index) {
    const drawing *what = user;
    (void)index;
    for (int i = 0; i < what->count; i++) {
        solid member = what->shapes[i];
        glm_vec4_ucopy((vec4){(float)(i & 255) / 255, (float)(i >> 8) / 255, 0, 1}, member.color);
        stage_draw(what->s, &member, 1);
    }
}

picture shoot_declared(stage *s, way how, const dfx_style *styles, const solid *shapes, int marked, int count) {
    const int members = how == ONE_BY_ONE ? 0 : how == AS_A_CROWD ? marked : marked / 2;
    dfx_mark *marks = calloc(marked + 1, sizeof *marks);
    for (int i = 0; i < marked; i++) {
        marks[i] = mark_of(&shapes[i], &styles[i], i + 1);
    }
    stage_clear(s);
    stage_draw(s, shapes, count);
    const dfx_highlights all = {.size = sizeof all,
                                .subject_count = marked - members,
                                .subjects = marks + members,
                                .draw_subject = draw_one,
                                .user = &(drawing){s, shapes, members},
                                .draw_crowd = draw_members,
                                .crowds = &(dfx_crowd){sizeof(dfx_crowd), members, marks},
                                .crowd_count = members > 0};
    const dfx_result result = stage_highlight(s, &all);
    free(marks);
    if (result != DFX_OK) {
        fail_msg("%s", stage_message(s));
    }
    return stage_read(s);
}
