#include "draw/painter.h"

#include "base/memory.h"

#include <stddef.h>

enum { ATTRIBUTE_INSTANCE_PLACE = 7, ATTRIBUTE_INSTANCE_SCALE };

/* Blended parts are cut out at this alpha too, so that their clear regions are no part of a silhouette. */
#define LEAST_ALPHA 0.02f

/* These two follow the blocks of view.glsl and mesh.glsl. */
typedef struct view_block {
    mat4s view_projection;
    vec3s eye;
    float time;
    vec3s forward;
    float log_depth_scale;
    float orthographic, unused[3];
} view_block;

typedef struct part_block {
    mat4s transform;
    vec3s origin;
    float cutoff;
    float material_color[4], object_color[4], emission[4];
    int32_t skinned, blended, unlit, flat_color;
    int32_t foliage, smooth_cutout, sprite, two_sided;
} part_block;

void painter_fill_block(painter *brush, int block, const void *content, size_t bytes) {
    glBindBuffer(GL_UNIFORM_BUFFER, brush->blocks[block]);
    glBufferSubData(GL_UNIFORM_BUFFER, 0, (GLsizeiptr)bytes, content);
}

void painter_look_from(painter *brush, const viewpoint *from) {
    brush->viewpoint = *from;
    const view_block block = {.view_projection = glms_mat4_mul(from->projection, from->view),
                              .eye = from->eye,
                              .time = (float)brush->stage->time,
                              .forward = VEC3(-from->view.m02, -from->view.m12, -from->view.m22),
                              .log_depth_scale = from->log_depth_far > 0 ? 1 / log2f(1 + from->log_depth_far) : 0,
                              .orthographic = from->projection.m33};
    painter_fill_block(brush, BLOCK_VIEW, &block, sizeof block);
    for (GLuint i = 0; i < BLOCK_COUNT; i++) {
        glBindBufferBase(GL_UNIFORM_BUFFER, i, brush->blocks[i]);
    }
}

GLuint painter_use(painter *brush, const char *file) {
    return programs_use(&brush->programs, file, brush->viewpoint.log_depth_far > 0);
}

void painter_cover(painter *brush) {
    glDisable(GL_CULL_FACE);
    glBindVertexArray(brush->no_vertices);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

static bool is_blended(const actor *player, const model_material *material) {
    return material->alpha == ALPHA_BLENDED && player->object->alpha_cutoff <= 0;
}

paint_flag painter_kind(const actor *player, int part) {
    if (player->object->dry) {
        return PAINT_NOTHING;
    }
    const color *tint = &player->object->color;
    const bool clear = player->object->overlap || (tint->given && tint->rgba[3] < 1);
    return clear || is_blended(player, &model_part_mesh(player->pose.model, part)->material) ? PAINT_TRANSPARENT
                                                                                             : PAINT_SOLID;
}

static void bind_image(const painter *brush, const actor *player, const model_material *material) {
    static const GLint wraps[] = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    glActiveTexture(GL_TEXTURE0 + UNIT_IMAGE);
    if (!material->image) {
        glBindTexture(GL_TEXTURE_2D, brush->white);
        return;
    }
    glBindTexture(GL_TEXTURE_2D, brush->models[player->model].images[material->image - 1]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps[material->wrap[0]]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps[material->wrap[1]]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, material->pixelated ? GL_NEAREST : GL_LINEAR);
}

static void bind_instances(GLuint buffer) {
    for (GLuint attribute = ATTRIBUTE_INSTANCE_PLACE; attribute <= ATTRIBUTE_INSTANCE_SCALE; attribute++) {
        const bool place = attribute == ATTRIBUTE_INSTANCE_PLACE;
        if (buffer) {
            glBindBuffer(GL_ARRAY_BUFFER, buffer);
            glEnableVertexAttribArray(attribute);
            glVertexAttribPointer(attribute, place ? 4 : 1, GL_FLOAT, GL_FALSE, sizeof(scene_instance),
                                  place ? NULL : (const void *)offsetof(scene_instance, scale)); /* NOLINT: GL's way */
            glVertexAttribDivisor(attribute, 1);
        } else {
            glDisableVertexAttribArray(attribute);
            glVertexAttrib4f(attribute, place ? 0 : 1, 0, 0, 0);
        }
    }
}

static void upload_morphed(const actor *player, int part, GLuint buffer) {
    const int count = model_part_mesh(player->pose.model, part)->vertex_count;
    model_vertex *vertices = allocate(count, sizeof *vertices);
    for (int i = 0; i < count; i++) {
        vertices[i] = pose_morphed(&player->pose, part, i);
    }
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)((size_t)count * sizeof *vertices), vertices, GL_DYNAMIC_DRAW);
    free(vertices);
}

static void upload_joints(painter *brush, const actor *player, const model_mesh *mesh) {
    mat4s joints[MAX_JOINTS];
    for (int i = 0; i < mesh->joint_count; i++) {
        joints[i] = pose_joint(&player->pose, &mesh->joints[i]);
    }
    painter_fill_block(brush, BLOCK_JOINTS, joints, (size_t)mesh->joint_count * sizeof *joints);
}

static part_block describe_material(const actor *player, const model_material *material) {
    static const color white = {{1, 1, 1, 1}, true};
    const scene_object *object = player->object;
    const float cutoffs[] = {[ALPHA_OPAQUE] = 0,
                             [ALPHA_CUTOUT] = material->cutoff,
                             [ALPHA_BLENDED] = object->alpha_cutoff > 0 ? object->alpha_cutoff : LEAST_ALPHA};
    part_block block = {.cutoff = cutoffs[material->alpha],
                        .blended = is_blended(player, material),
                        .unlit = object->unlit || material->unlit,
                        .flat_color = object->unlit && object->color.given,
                        .foliage = material->foliage,
                        .sprite = material->sprite,
                        .two_sided = material->two_sided};
    color_copy(color_or(material->color, white), block.material_color);
    color_copy(color_or(object->color, color_or(player->pose.model->dye, white)), block.object_color);
    color_copy(material->emission, block.emission);
    return block;
}

void painter_draw_part(painter *brush, const actor *player, int part, unsigned flags) {
    const model_part *placed = &player->pose.model->parts[part];
    const model_mesh *mesh = model_part_mesh(player->pose.model, part);
    const gpu_mesh *buffers = &brush->models[player->model].meshes[placed->mesh];
    const mat4s at_node = glms_mat4_mul(player->transform, player->pose.nodes[placed->node]);
    part_block block = describe_material(player, &mesh->material);
    block.skinned = mesh->joint_count > 0;
    block.transform = block.skinned ? player->transform : at_node;
    block.origin = glms_vec3_sub(player->motion.position, brush->viewpoint.eye);
    block.smooth_cutout = (flags & PAINT_SMOOTH_CUTOUTS) && block.cutoff > 0;
    painter_fill_block(brush, BLOCK_PART, &block, sizeof block);
    if (mesh->joint_count) {
        upload_joints(brush, player, mesh);
    }
    if (mesh->morph_count) {
        upload_morphed(player, part, buffers->vertices);
    }
    bind_image(brush, player, &mesh->material);
    opengl_switch(GL_CULL_FACE, !mesh->material.two_sided && !(flags & PAINT_BOTH_SIDES));
    glFrontFace(glms_mat3_det(glms_mat4_pick3(at_node)) < 0 ? GL_CW : GL_CCW);
    glBindVertexArray(buffers->vertex_array);
    bind_instances(brush->instances[player - brush->stage->actors]);
    opengl_switch(GL_SAMPLE_ALPHA_TO_COVERAGE, block.smooth_cutout || (flags & PAINT_SMOOTH_HOLES));
    glDrawElementsInstanced(GL_TRIANGLES, mesh->index_count, GL_UNSIGNED_INT, NULL,
                            player->object->instance_count ? player->object->instance_count : 1);
    glDisable(GL_SAMPLE_ALPHA_TO_COVERAGE);
}

void painter_draw(painter *brush, const actor *player, unsigned flags) {
    for (int part = 0; part < player->pose.model->part_count; part++) {
        if (flags & painter_kind(player, part) && model_part_mesh(player->pose.model, part)->index_count > 0) {
            painter_draw_part(brush, player, part, flags);
        }
    }
}
