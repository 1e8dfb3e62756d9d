#include "highlight/shots.h"

#include <stdlib.h>

const dfx_style red_fill = {.size = sizeof(dfx_style), .fill_color = {1, 0, 0, 1}};

dfx_style outline_style(float width) {
    return (dfx_style){.size = sizeof(dfx_style),
                       .outline_color = {0, 1, 0, 1},
                       .hidden_outline_color = {1, 0, 0, 1},
                       .outline_width = width};
}

lens pixel_lens(int height) {
    return (lens){.position = {0, 0, 500}, .ortho_height = (float)height};
}

solid pixel_box(const stage *s, int x, int y, int width, int height, float z) {
    const int32_t *box = s->frame.viewport;
    return (solid){SOLID_BOX, {x + (width - box[2]) / 2.0f, y + (height - box[3]) / 2.0f, z}, {width, height, 1}};
}

picture shoot_plain(stage *s, const solid *shapes, int count) {
    stage_clear(s);
    stage_draw(s, shapes, count);
    stage_resolve(s);
    return stage_read(s);
}

static picture shoot_subjects(stage *s, const dfx_style *styles, int subjects, const solid *shapes, int each,
                              int count) {
    stage_clear(s);
    stage_draw(s, shapes, count);
    stage_begin_frame(s);
    for (int i = 0; i < subjects; i++) {
        stage_mark(s, &styles[i], shapes + i * each, each, i + 1);
    }
    if (stage_end_frame(s) != DFX_OK) {
        fail_msg("%s", stage_message(s));
    }
    return stage_read(s);
}

picture shoot(stage *s, const dfx_style *style, const solid *shapes, int marked, int count) {
    return shoot_subjects(s, style, 1, shapes, marked, count);
}

picture shoot_each(stage *s, const dfx_style *styles, const solid *shapes, int marked, int count) {
    return shoot_subjects(s, styles, marked, shapes, 1, count);
}

dfx_mark mark_of(const solid *shape, const dfx_style *style, uint32_t id) {
    dfx_subject box = {sizeof box};
    solid_bound(shape, &box);
    dfx_mark mark = {sizeof mark, .id = id, .style = style};
    memcpy(mark.min, box.min, sizeof mark.min);
    memcpy(mark.max, box.max, sizeof mark.max);
    return mark;
}

dfx_visibility measure(stage *s, uint32_t id) {
    dfx_visibility visibility = {.size = sizeof visibility};
    assert_ok(stage_measure(s, id, &visibility));
    return visibility;
}

double sum_channel(picture shot, int channel) {
    double sum = 0;
    EACH_PIXEL(shot) {
        sum += picture_at(shot, x, y)[channel] / 255.0;
    }
    return sum;
}

int count_around(picture shot, int x, int y, int reach) {
    int count = 0;
    for (int row = y - reach; row <= y + reach; row++) {
        for (int column = x - reach; column <= x + reach; column++) {
            count += picture_rgb(shot, column, row) != BLACK;
        }
    }
    return count;
}

int assert_filled_where_hidden(const stage *s, picture shot, const solid *shapes, int marked, int count) {
    picture hidden = picture_make(shot.width, shot.height);
    EACH_PIXEL(shot) {
        double subject = stage_cast(s, shapes, marked, x, y);
        hidden.bytes[4 * (y * shot.width + x)] =
            isfinite(subject) && stage_cast(s, shapes + marked, count - marked, x, y) < subject;
    }
    int checked = 0;
    EACH_PIXEL(shot) {
        const int near = count_around(hidden, x, y, 1);
        const int wider = count_around(hidden, x, y, 2);
        const bool red = picture_rgb(shot, x, y) == RED;
        const bool half_red = picture_at(shot, x, y)[0] > 127;
        if ((wider == 25 && !red) || (near == 9 && !half_red) || (near == 0 && red)) {
            picture_keep(shot, "wrong_fill");
            fail_msg("pixel %d, %d is %s", x, y, red ? "filled, but not hidden" : "hidden, but not filled");
        }
        checked += near == 9;
    }
    return checked;
}

double *distances_to(picture shot, uint32_t rgb) {
    int(*edge)[2] = malloc(sizeof *edge * shot.width * shot.height);
    double *distances = calloc((size_t)shot.width * shot.height, sizeof *distances);
    int count = 0;
    EACH_PIXEL(shot) {
        bool inner = picture_rgb(shot, x - 1, y) == rgb && picture_rgb(shot, x + 1, y) == rgb &&
                     picture_rgb(shot, x, y - 1) == rgb && picture_rgb(shot, x, y + 1) == rgb;
        if (picture_rgb(shot, x, y) == rgb && !inner) {
            edge[count][0] = x;
            edge[count++][1] = y;
        }
    }
    EACH_PIXEL(shot) {
        int least = picture_rgb(shot, x, y) == rgb ? 0 : INT32_MAX;
        for (int i = 0; i < count && least; i++) {
            int squared = (edge[i][0] - x) * (edge[i][0] - x) + (edge[i][1] - y) * (edge[i][1] - y);
            least = squared < least ? squared : least;
        }
        distances[y * shot.width + x] = sqrt(least);
    }
    free(edge);
    return distances;
}

/* The line's own edge is one pixel soft. */
static double line_share(double width, double distance) {
    return 255 * fmin(fmax(width + 1 - distance, 0), 1);
}

void assert_outlined(picture shot, picture plain, uint32_t rgb, double width, int channel, double doubt) {
    double *distances = distances_to(plain, rgb);
    int painted = 0;
    EACH_PIXEL(shot) {
        const double distance = distances[y * shot.width + x];
        const bool is_on_edge = picture_rgb(plain, x - 1, y) != rgb || picture_rgb(plain, x + 1, y) != rgb ||
                                picture_rgb(plain, x, y - 1) != rgb || picture_rgb(plain, x, y + 1) != rgb;
        const double least = distance > 0 ? line_share(width, distance + doubt) : 0;
        const double most = distance > 0 ? line_share(width, distance - doubt) : is_on_edge * 255 * doubt;
        const int found = picture_at(shot, x, y)[channel];
        if (found < least - 5 || found > most + 5) {
            picture_keep(shot, "wrong_outline");
            fail_msg("width %g: pixel %d, %d is %.3f away, and has %d instead of %.0f to %.0f", width, x, y, distance,
                     found, least, most);
        }
        painted += least > 0;
    }
    free(distances);
    assert_true(painted > 0);
}
