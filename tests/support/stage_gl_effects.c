/* The stage's calls of the OpenGL back end. */
#include "support/stage.h"

const char *stage_message(const stage *s) {
    return dfx_gl_message(s->fx);
}

dfx_gl_stats stage_stats(const stage *s) {
    dfx_gl_stats stats = {.size = sizeof stats};
    assert_ok(dfx_gl_get_stats(s->fx, &stats));
    return stats;
}

void stage_begin_frame(stage *s) {
    stage_resolve(s);
    if (dfx_gl_begin_frame(s->fx, &s->frame) != DFX_OK) {
        fail_msg("%s", dfx_gl_message(s->fx));
    }
}

void stage_block(stage *s, const solid *shapes, int count) {
    assert_true(dfx_gl_begin_blockers(s->fx));
    stage_draw(s, shapes, count);
    dfx_gl_end_blockers(s->fx);
}

bool stage_mark_as(stage *s, const dfx_style *style, const solid *shapes, int count, const dfx_subject *subject) {
    if (!dfx_gl_begin_subject(s->fx, style, subject)) {
        return false;
    }
    stage_draw(s, shapes, count);
    dfx_gl_end_subject(s->fx);
    return true;
}

dfx_result stage_end_frame(stage *s) {
    return dfx_gl_end_frame(s->fx);
}

dfx_result stage_highlight(stage *s, const dfx_highlights *highlights) {
    stage_resolve(s);
    return dfx_gl_highlight(s->fx, &s->frame, highlights);
}

dfx_result stage_prepare(stage *s) {
    return dfx_gl_prepare(s->fx, &s->frame);
}

/* Drivers count names up from 1. */
int stage_count_programs(void) {
    int count = 0;
    for (GLuint name = 1; name < 4096; name++) {
        count += glIsProgram(name);
    }
    return count;
}

dfx_result stage_measure(stage *s, uint32_t id, dfx_visibility *visibility) {
    assert_ok(dfx_gl_wait(s->fx));
    return dfx_gl_get_visibility(s->fx, id, visibility);
}

picture stage_read_masks(const stage *s) {
    if (!dfx_gl_masks(s->fx)) {
        return (picture){0};
    }
    picture masks = picture_make(s->frame.viewport[2], s->frame.viewport[3]);
    GLuint reader = 0;
    glGenFramebuffers(1, &reader);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, reader);
    glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, dfx_gl_masks(s->fx), 0);
    glReadPixels(0, 0, masks.width, masks.height, GL_RGBA, GL_UNSIGNED_BYTE, masks.bytes);
    glDeleteFramebuffers(1, &reader);
    return masks;
}

dfx_result stage_update_cutouts(stage *s, const dfx_cutouts *cutouts) {
    assert_ok(dfx_gl_wait(s->fx));
    const dfx_result result = dfx_gl_update_cutouts(s->fx, &s->frame, cutouts);
    glBindFramebuffer(GL_FRAMEBUFFER, s->scene);
    return result;
}

dfx_result stage_set_cutouts(stage *s, uint32_t view) {
    return dfx_gl_set_cutouts(s->fx, s->program, view);
}

uint32_t stage_count_holes(const stage *s, uint32_t view) {
    return dfx_gl_count_holes(s->fx, view);
}

bool stage_is_cut(const stage *s, uint32_t view, const float point[3]) {
    return dfx_gl_is_cut(s->fx, view, point);
}

dfx_result stage_snapshot(stage *s) {
    dfx_gl_frame frame = s->frame;
    if (s->desc.samples > 1) {
        frame.target = s->scene;
        frame.scene_depth = 0;
    }
    return dfx_gl_snapshot_depth(s->fx, &frame);
}

dfx_result stage_snapshot_left_out(stage *s) {
    return dfx_gl_snapshot_left_out(s->fx);
}

dfx_result stage_set_overlap(stage *s, const dfx_overlap *overlap) {
    return dfx_gl_set_overlap(s->fx, s->program, overlap);
}

static void point_attribute(GLuint attribute, int floats, size_t offset) {
    glVertexAttribPointer(attribute, floats, GL_FLOAT, GL_FALSE, sizeof(stage_vertex), (void *)offset); /* NOLINT */
    glEnableVertexAttribArray(attribute);
}

bool stage_draw_surface(stage *s, const dfx_overlap *overlap, const dfx_gl_surface *surface, const stage_vertex *strip,
                        int count) {
    GLuint array = 0;
    GLuint buffer = 0;
    glGenVertexArrays(1, &array);
    glGenBuffers(1, &buffer);
    glBindVertexArray(array);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, count * (GLsizeiptr)sizeof *strip, strip, GL_STATIC_DRAW);
    point_attribute(0, 3, offsetof(stage_vertex, position));
    point_attribute(STAGE_NORMAL, 3, offsetof(stage_vertex, normal));
    point_attribute(STAGE_UV, 2, offsetof(stage_vertex, uv));
    point_attribute(STAGE_COLOR, 4, offsetof(stage_vertex, color));
    bool is_drawn = false;
    if (dfx_gl_begin_surface(s->fx, overlap, surface)) {
        glDrawArrays(GL_TRIANGLE_STRIP, 0, count);
        dfx_gl_end_surface(s->fx);
        is_drawn = true;
    }
    glDeleteVertexArrays(1, &array);
    glDeleteBuffers(1, &buffer);
    return is_drawn;
}

void stage_open_ground(stage *s, dfx_field *field) {
    const dfx_gl_ground_desc conventions = {sizeof conventions, stage_is_reversed(s), s->frame.clip_depth,
                                            s->desc.camera.left_handed};
    assert_ok(dfx_gl_create_ground(s->fx, field, &conventions, &s->ground));
}

void stage_close_ground(stage *s) {
    dfx_gl_destroy_ground(s->ground);
    s->ground = NULL;
}

bool stage_begin_capture(stage *s, const dfx_actor *actor, dfx_capture_camera *camera) {
    return actor ? dfx_gl_begin_actor(s->ground, actor, camera) : dfx_gl_begin_base(s->ground, camera);
}

void stage_end_capture(stage *s, bool is_base) {
    (is_base ? dfx_gl_end_base : dfx_gl_end_actor)(s->ground);
}

bool stage_begin_actors(stage *s, const dfx_actor *actors, uint32_t count) {
    if (!dfx_gl_begin_actors(s->ground, actors, count)) {
        return false;
    }
    assert_ok(dfx_gl_set_actors(s->ground, s->program));
    return true;
}

void stage_end_actors(stage *s) {
    dfx_gl_end_actors(s->ground);
}

dfx_result stage_update_ground(stage *s, const dfx_ground_view *view) {
    return dfx_gl_update_ground(s->ground, view);
}

dfx_result stage_set_ground(stage *s) {
    return dfx_gl_set_ground(s->ground, s->program);
}

dfx_result stage_draw_ground(stage *s, const dfx_ground_look *look) {
    return dfx_gl_draw_ground(s->ground, &s->frame, look);
}

dfx_result stage_draw_ground_debug(stage *s) {
    return dfx_gl_draw_ground_debug(s->ground, &s->frame);
}

dfx_gl_ground_stats stage_ground_stats(const stage *s) {
    dfx_gl_ground_stats stats = {.size = sizeof stats};
    assert_ok(dfx_gl_get_ground_stats(s->ground, &stats));
    return stats;
}
