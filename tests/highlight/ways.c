#include "highlight/ways.h"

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

double sum_channel(picture shot, int channel) {
    double sum = 0;
    EACH_PIXEL(shot) {
        sum += picture_at(shot, x, y)[channel] / 255.0;
    }
    return sum;
}
