/* The stage's calls of the Vulkan back end. */
#include "support/vulkan/pipeline_store.h"
#include "support/vulkan/state.h"

#include <stdlib.h>

const char *stage_message(const stage *s) {
    return dfx_vk_message(s->vulkan->fx);
}

dfx_gl_stats stage_stats(const stage *s) {
    dfx_vk_stats stats = {sizeof stats};
    assert_ok(dfx_vk_get_stats(s->vulkan->fx, &stats));
    return (dfx_gl_stats){sizeof(dfx_gl_stats), stats.subjects, stats.passes, stats.flushes, stats.gpu_bytes};
}

/* The test's functions, with the stage told where each draws. */
typedef struct relay {
    vulkan_stage *v;
    const dfx_highlights *given;
} relay;

static void relay_subject(void *user, uint32_t index) {
    const relay *to = user;
    to->v->output = TO_SUBJECT;
    to->given->draw_subject(to->given->user, index);
}

static void relay_blockers(void *user) {
    const relay *to = user;
    to->v->output = TO_SUBJECT;
    to->given->draw_blockers(to->given->user);
}

static void relay_crowd(void *user, uint32_t index) {
    const relay *to = user;
    to->v->output = TO_CROWD;
    to->given->draw_crowd(to->given->user, index);
}

static dfx_result declare(stage *s, const dfx_highlights *given) {
    vulkan_stage *v = s->vulkan;
    dfx_highlights relayed = given ? *given : (dfx_highlights){0};
    relayed.user = &(relay){v, given};
    relayed.draw_subject = relayed.draw_subject ? relay_subject : NULL;
    relayed.draw_blockers = relayed.draw_blockers ? relay_blockers : NULL;
    relayed.draw_crowd = relayed.draw_crowd ? relay_crowd : NULL;
    stage_set_in_pass(s, false);
    const dfx_vk_frame frame = stage_frame(s);
    dfx_result result = dfx_vk_highlight(v->fx, v->commands, &frame, given ? &relayed : NULL);
    v->output = TO_SCENE;
    return result;
}

dfx_result stage_highlight(stage *s, const dfx_highlights *highlights) {
    stage_resolve(s);
    return declare(s, highlights);
}

void stage_begin_frame(stage *s) {
    stage_resolve(s);
}

static kept_mark keep(const solid *shapes, int count) {
    return (kept_mark){.shapes = memcpy(malloc(count * sizeof *shapes), shapes, count * sizeof *shapes),
                       .count = count};
}

void stage_block(stage *s, const solid *shapes, int count) {
    s->vulkan->blockers = keep(shapes, count);
}

bool stage_mark_as(stage *s, const dfx_style *style, const solid *shapes, int count, const dfx_subject *subject) {
    vulkan_stage *v = s->vulkan;
    if (!v->marks) {
        v->marks = malloc(DFX_MAX_SUBJECTS * sizeof *v->marks);
        v->kept = malloc(DFX_MAX_SUBJECTS * sizeof *v->kept);
    }
    assert_true(v->mark_count < DFX_MAX_SUBJECTS);
    kept_mark *kept = &v->kept[v->mark_count];
    dfx_mark *mark = &v->marks[v->mark_count++];
    *kept = keep(shapes, count);
    kept->style = *style;
    *mark = (dfx_mark){sizeof *mark, .style = &kept->style};
    if (subject) {
        mark->id = subject->id;
        mark->dimming = subject->dimming;
        memcpy(mark->min, subject->min, sizeof mark->min);
        memcpy(mark->max, subject->max, sizeof mark->max);
    }
    return true;
}

static void draw_kept(void *user, uint32_t index) {
    stage *s = user;
    stage_draw(s, s->vulkan->kept[index].shapes, s->vulkan->kept[index].count);
}

static void draw_kept_blockers(void *user) {
    stage *s = user;
    stage_draw(s, s->vulkan->blockers.shapes, s->vulkan->blockers.count);
}

dfx_result stage_end_frame(stage *s) {
    vulkan_stage *v = s->vulkan;
    const dfx_highlights kept = {
        sizeof kept, v->mark_count, v->marks, draw_kept, s, v->blockers.count ? draw_kept_blockers : NULL};
    dfx_result result = declare(s, &kept);
    while (v->mark_count > 0) {
        free(v->kept[--v->mark_count].shapes);
    }
    free(v->blockers.shapes);
    free(v->kept);
    free(v->marks);
    v->blockers = (kept_mark){0};
    v->kept = NULL;
    v->marks = NULL;
    return result;
}

dfx_result stage_prepare(stage *s) {
    const dfx_vk_frame frame = stage_frame(s);
    return dfx_vk_prepare(s->vulkan->fx, &frame);
}

int stage_count_programs(void) {
    return store_count_requests();
}

static void wait_for_gpu(const stage *s) {
    stage_finish(s);
    assert_ok(dfx_vk_idle(s->vulkan->fx));
}

dfx_result stage_measure(stage *s, uint32_t id, dfx_visibility *visibility) {
    wait_for_gpu(s);
    return dfx_vk_get_visibility(s->vulkan->fx, id, visibility);
}

picture stage_read_masks(const stage *s) {
    headless_image masks = {dfx_vk_masks(s->vulkan->fx), .width = s->frame.viewport[2], .height = s->frame.viewport[3]};
    if (!masks.image.image) {
        return (picture){0};
    }
    picture shot = picture_make(masks.width, masks.height);
    uint8_t(*pairs)[2] = malloc(sizeof *pairs * masks.width * masks.height);
    stage_read_image(s, &masks, pairs, sizeof *pairs);
    for (size_t i = 0; i < (size_t)masks.width * masks.height; i++) {
        memcpy(shot.bytes + 4 * i, (uint8_t[]){pairs[i][0], pairs[i][1], 0, 255}, 4);
    }
    free(pairs);
    return shot;
}

dfx_result stage_update_cutouts(stage *s, const dfx_cutouts *cutouts) {
    vulkan_stage *v = s->vulkan;
    wait_for_gpu(s);
    const dfx_vk_frame frame = stage_frame(s);
    v->output = TO_SUBJECT;
    const dfx_result result = dfx_vk_update_cutouts(v->fx, v->commands, &frame, cutouts);
    v->output = TO_SCENE;
    return result;
}

dfx_result stage_set_cutouts(stage *s, uint32_t view) {
    stage_feed_cutouts(s, view);
    return dfx_vk_get_cutout_inputs(s->vulkan->fx, view, &(dfx_vk_shader_inputs){sizeof(dfx_vk_shader_inputs)});
}

uint32_t stage_count_holes(const stage *s, uint32_t view) {
    return dfx_vk_count_holes(s->vulkan->fx, view);
}

bool stage_is_cut(const stage *s, uint32_t view, const float point[3]) {
    return dfx_vk_is_cut(s->vulkan->fx, view, point);
}

dfx_result stage_snapshot(stage *s) {
    stage_set_in_pass(s, false);
    const dfx_vk_frame frame = stage_frame(s);
    return dfx_vk_snapshot_depth(s->vulkan->fx, s->vulkan->commands, &frame);
}

dfx_result stage_snapshot_left_out(stage *s) {
    stage_set_in_pass(s, false);
    return dfx_vk_snapshot_left_out(s->vulkan->fx, s->vulkan->commands);
}

dfx_result stage_set_overlap(stage *s, const dfx_overlap *overlap) {
    stage_feed_program(s, overlap);
    return dfx_vk_get_overlap_inputs(s->vulkan->fx, overlap, &(dfx_vk_shader_inputs){sizeof(dfx_vk_shader_inputs)});
}

static dfx_vk_attribute attribute_of(uint32_t is_there, VkFormat format, size_t offset) {
    return (dfx_vk_attribute){is_there ? format : VK_FORMAT_UNDEFINED, offset, sizeof(stage_vertex)};
}

bool stage_draw_surface(stage *s, const dfx_overlap *overlap, const dfx_gl_surface *surface, const stage_vertex *strip,
                        int count) {
    vulkan_stage *v = s->vulkan;
    dfx_vk_surface mesh = {
        sizeof mesh,
        VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP,
        stage_describe_texture(s, surface->texture),
        .position = attribute_of(true, VK_FORMAT_R32G32B32_SFLOAT, offsetof(stage_vertex, position)),
        .normal = attribute_of(surface->normal_attribute, VK_FORMAT_R32G32B32_SFLOAT, offsetof(stage_vertex, normal)),
        .uv = attribute_of(surface->uv_attribute, VK_FORMAT_R32G32_SFLOAT, offsetof(stage_vertex, uv)),
        .color = attribute_of(surface->color_attribute, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(stage_vertex, color)),
        .light = surface->light};
    memcpy(mesh.model, surface->model, sizeof mesh.model);
    stage_set_in_pass(s, true);
    if (!dfx_vk_bind_surface(v->fx, v->commands, &v->pass, overlap, &mesh)) {
        return false;
    }
    assert_true(v->buffer_count < STAGE_BUFFERS);
    headless_buffer *vertices = &v->buffers[v->buffer_count++];
    *vertices = headless_vk_buffer(&stage_device, strip, count * sizeof *strip);
    vkCmdBindVertexBuffers(v->commands, 0, 1, &vertices->buffer, &(VkDeviceSize){0});
    vkCmdDraw(v->commands, count, 1, 0, 0);
    return true;
}

void stage_open_ground(stage *s, dfx_field *field) {
    const dfx_vk_ground_desc desc = {sizeof desc, stage_is_reversed(s), s->desc.y_axis, s->desc.camera.left_handed};
    assert_ok(dfx_vk_create_ground(s->vulkan->fx, field, &desc, &s->vulkan->ground));
}

void stage_close_ground(stage *s) {
    dfx_vk_destroy_ground(s->vulkan->ground);
    s->vulkan->ground = NULL;
}

bool stage_begin_capture(stage *s, const dfx_actor *actor, dfx_capture_camera *camera) {
    vulkan_stage *v = s->vulkan;
    stage_set_in_pass(s, false);
    bool is_open = actor ? dfx_vk_begin_actor(v->ground, v->commands, actor, camera)
                         : dfx_vk_begin_base(v->ground, v->commands, camera);
    v->output = is_open ? TO_ACTOR : TO_SCENE;
    return is_open;
}

void stage_end_capture(stage *s, bool is_base) {
    (is_base ? dfx_vk_end_base : dfx_vk_end_actor)(s->vulkan->ground);
    s->vulkan->output = TO_SCENE;
}

bool stage_begin_actors(stage *s, const dfx_actor *actors, uint32_t count) {
    vulkan_stage *v = s->vulkan;
    stage_set_in_pass(s, false);
    if (!dfx_vk_begin_actors(v->ground, v->commands, actors, count)) {
        return false;
    }
    v->output = TO_ACTOR;
    assert_ok(dfx_vk_bind_actors(v->ground, v->commands, v->layout, 1));
    return true;
}

void stage_end_actors(stage *s) {
    dfx_vk_end_actors(s->vulkan->ground);
    s->vulkan->output = TO_SCENE;
}

dfx_result stage_update_ground(stage *s, const dfx_ground_view *view) {
    vulkan_stage *v = s->vulkan;
    stage_next_frame(s);
    dfx_result result = dfx_vk_update_ground(v->ground, v->commands, view);
    if (result == DFX_NOT_READY) {
        wait_for_gpu(s);
        result = dfx_vk_update_ground(v->ground, v->commands, view);
    }
    return result;
}

dfx_result stage_set_ground(stage *s) {
    stage_feed_program(s, NULL);
    return dfx_vk_get_ground_inputs(s->vulkan->ground, &(dfx_vk_shader_inputs){sizeof(dfx_vk_shader_inputs)});
}

dfx_result stage_draw_ground(stage *s, const dfx_ground_look *look) {
    vulkan_stage *v = s->vulkan;
    dfx_ground_look plain = look ? *look : (dfx_ground_look){sizeof plain};
    const VkDescriptorImageInfo texture = stage_describe_texture(s, plain.texture);
    const VkDescriptorImageInfo shadow_map = stage_describe_texture(s, plain.shadow_map);
    plain.texture = plain.shadow_map = 0;
    stage_set_in_pass(s, false);
    dfx_result result = dfx_vk_prepare_ground(v->ground, v->commands, &plain);
    stage_set_in_pass(s, true);
    const dfx_vk_frame frame = stage_frame(s);
    return result == DFX_OK ? dfx_vk_draw_ground(v->ground, v->commands, &v->pass, &frame, &texture, &shadow_map)
                            : result;
}

dfx_result stage_draw_ground_debug(stage *s) {
    stage_set_in_pass(s, false);
    const dfx_vk_frame frame = stage_frame(s);
    return dfx_vk_draw_ground_debug(s->vulkan->ground, s->vulkan->commands, &frame);
}

dfx_gl_ground_stats stage_ground_stats(const stage *s) {
    dfx_vk_ground_stats stats = {sizeof stats};
    assert_ok(dfx_vk_get_ground_stats(s->vulkan->ground, &stats));
    return (dfx_gl_ground_stats){sizeof(dfx_gl_ground_stats), stats.tiles,          stats.captures,  stats.passes,
                                 stats.tile_uploads,          stats.uploaded_bytes, stats.read_bytes};
}
