#include "overlap/pool.h"

#include <stdio.h>

#include "pool_shaders.h"
#include "stage_shaders.h"

solid level(float y, float width) {
    return (solid){SOLID_QUAD, .position = {0, y, 0}, .size = {width, width}, .rotation = {-90}};
}

dfx_overlap white_within(float distance, dfx_measure measure) {
    return (dfx_overlap){sizeof(dfx_overlap), .base_color = {0, 0, 0, 1}, .color = {1, 1, 1, 1}, .distance = distance,
                         .measure = measure};
}

dfx_overlap preset(dfx_overlap_preset which) {
    dfx_overlap overlap = {sizeof overlap};
    assert_ok(dfx_overlap_set_preset(&overlap, which));
    return overlap;
}

GLuint pool_program(const stage *s, const char *result) {
    static char fragment[65536];
    int length = snprintf(fragment, sizeof fragment, "%s\n#define RESULT %s\n%s",
                          dfx_glsl_source("depthfx/overlap.glsl"), result, pool_shaders[0].text);
    assert_between(length, 1, sizeof fragment - 1);
    assert_string_equal(stage_shaders[1].name, "solid.vert.glsl");
    return stage_program(s->desc.depth == DEPTH_LOG ? "#define LOG_DEPTH\n" : "", stage_shaders[1].text, fragment);
}

void pool_begin(stage *s, const solid *scene, int count) {
    stage_clear(s);
    stage_draw(s, scene, count);
    assert_ok(stage_snapshot(s));
}

picture pool_draw_as(stage *s, const char *result, solid surface, const dfx_overlap *overlap) {
    const GLuint flat = s->program;
    s->program = pool_program(s, result);
    assert_ok(stage_set_overlap(s, overlap));
    stage_draw(s, &surface, 1);
    stage_delete_program(s->program);
    s->program = flat;
    stage_resolve(s);
    return stage_read(s);
}

picture pool_draw(stage *s, solid surface, const dfx_overlap *overlap) {
    return pool_draw_as(s, "dfx_overlap(u_color)", surface, overlap);
}

int red_at(picture shot, int x, int y) {
    return picture_at(shot, x, y)[0];
}

const uint8_t *seen_at(const stage *s, picture shot, float x, float y, float z) {
    mat4 view;
    mat4 projection;
    vec4 point = {x, y, z, 1};
    memcpy(view, s->frame.view, sizeof view);
    memcpy(projection, s->frame.projection, sizeof projection);
    glm_mat4_mulv(view, point, point);
    glm_mat4_mulv(projection, point, point);
    const int column = (int)((point[0] / point[3] + 1) / 2 * (float)shot.width);
    const int row = (int)((point[1] / point[3] + 1) / 2 * (float)shot.height);
    assert_between(column, 0, shot.width - 1);
    assert_between(row, 0, shot.height - 1);
    return picture_at(shot, column, row);
}
