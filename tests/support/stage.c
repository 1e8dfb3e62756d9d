/* The half of the stage that is the same on every API. */
#include "support/stage.h"

#include <stdlib.h>

#include "stage_shaders.h"

bool stage_is_es(void) {
    const char *api = getenv("DFX_TEST_API");
    return api && strcmp(api, "gles") == 0;
}

bool stage_is_reversed(const stage *s) {
    return s->desc.depth == DEPTH_REVERSED || s->desc.depth == DEPTH_REVERSED_ZERO_TO_ONE;
}

float stage_far_depth(const stage *s) {
    return s->desc.depth_range[0] || s->desc.depth_range[1] ? s->desc.depth_range[1] : 1;
}

stage *stage_open(const stage_desc *desc) {
    stage *s = calloc(1, sizeof *s);
    s->desc = *desc;
    s->desc.width = desc->width ? desc->width : STAGE_WIDTH;
    s->desc.height = desc->height ? desc->height : STAGE_HEIGHT;
    s->desc.color_format = desc->color_format ? desc->color_format : GL_RGBA8;
    if (!desc->depth_format) {
        s->desc.depth_format = stage_is_reversed(s) ? GL_DEPTH_COMPONENT32F : GL_DEPTH_COMPONENT24;
    }
    s->frame.size = sizeof s->frame;
    s->frame.color_space = s->desc.color_format == GL_RGBA8 ? DFX_COLOR_SRGB : DFX_COLOR_LINEAR;
    test_host_init(&s->host);
    stage_open_api(s);
    /* The files are in the order of their names. */
    s->program = stage_program(desc->depth == DEPTH_LOG ? "#define LOG_DEPTH\n" : "", stage_shaders[1].text,
                               stage_shaders[0].text);
    stage_resize(s);
    stage_clear(s);
    return s;
}

void stage_close(stage *s) {
    stage_delete_program(s->program);
    stage_close_api(s);
    long live = s->host.live;
    free(s);
    assert_int_equal(live, 0);
}

static void draw_solid(stage *s, const solid *shape) {
    const float *color = shape->color;
    bool transparent = color[3] > 0 && color[3] < 1;
    bool round = shape->kind == SOLID_BALL || shape->kind == SOLID_TORUS;
    int cells = round ? 48 : shape->bend ? 8 : 1;
    mat4 model;
    solid_matrix(shape, model);
    stage_set_floats(s, "u_model", model[0], 16);
    stage_set_ints(s, "u_shape", (int[]){shape->kind, cells}, 2);
    stage_set_floats(s, "u_deform", (float[]){shape->bend, shape->morph}, 2);
    stage_set_floats(s, "u_color", (float[]){color[0], color[1], color[2], transparent ? color[3] : 1}, 4);
    int faces = shape->kind == SOLID_BOX ? 6 : 1;
    stage_draw_vertices(s, GL_TRIANGLES, faces * cells * cells * 6, shape->instances ? shape->instances : 1,
                        transparent);
}

void stage_draw(stage *s, const solid *shapes, int count) {
    mat4 view;
    mat4 world_to_clip;
    memcpy(view, s->frame.view, sizeof view);
    memcpy(world_to_clip, s->frame.projection, sizeof world_to_clip);
    glm_mat4_mul(world_to_clip, view, world_to_clip);
    stage_set_floats(s, "u_world_to_clip", world_to_clip[0], 16);
    stage_set_floats(s, "u_far", &s->frame.log_depth_far, 1);
    for (int i = 0; i < count; i++) {
        draw_solid(s, &shapes[i]);
    }
}

bool stage_mark(stage *s, const dfx_style *style, const solid *shapes, int count, uint32_t id) {
    dfx_subject subject = {.size = sizeof subject, .id = id};
    for (int i = 0; i < count; i++) {
        solid_bound(&shapes[i], &subject);
    }
    return stage_mark_as(s, style, shapes, count, &subject);
}

double stage_cast(const stage *s, const solid *shapes, int count, int x, int y) {
    const int32_t *box = s->frame.viewport;
    return solid_cast(shapes, count, lens_ray(&s->desc.camera, box[2], box[3], x + 0.5, y + 0.5));
}
