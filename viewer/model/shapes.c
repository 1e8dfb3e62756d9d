#include "model/shapes.h"

#include "base/memory.h"
#include "model/sculpt.h"

#include <figure.h>
#include <string.h>

static sculptor plain_solid(model *made, bool two_sided) {
    sculptor tool = sculpt_mesh(made, (model_material){.two_sided = two_sided});
    tool.dye = 1;
    made->dye = rgb(0xc8c4bc);
    return tool;
}

void build_box(model *made) {
    sculptor tool = plain_solid(made, false);
    sculpt_box(&tool, glms_mat4_identity(), 0);
}

void build_sphere(model *made) {
    sculptor tool = plain_solid(made, false);
    sculpt_ball(&tool, glms_mat4_identity(), ROUND_SIDES, 0);
}

void build_plane(model *made) {
    const vec3s corners[] = {{{-0.5f, 0, 0.5f}}, {{0.5f, 0, 0.5f}}, {{0.5f, 0, -0.5f}}, {{-0.5f, 0, -0.5f}}};
    sculptor tool = plain_solid(made, true);
    sculpt_polygon(&tool, glms_mat4_identity(), corners, COUNT_OF(corners));
}

void build_capsule(model *made, vec3s size) {
    const float length = glms_vec3_max(size), width = fmaxf(glms_vec3_min(size), length * 1e-3f);
    const vec3s turn = size.y >= length ? VEC3(0, 0, 0) : size.x >= length ? VEC3(0, 0, 90) : VEC3(90, 0, 0);
    sculptor tool = plain_solid(made, false);
    sculpt_ball(&tool, rotation_matrix(turn), ROUND_SIDES, length / width - 1);
}

static model_vertex from_figure(const figure_vertex *from) {
    model_vertex vertex = {.color[3] = 1, .dye = from->coat};
    memcpy(vertex.position.raw, from->position, sizeof from->position);
    memcpy(vertex.normal.raw, from->normal, sizeof from->normal);
    memcpy(vertex.color, from->color, sizeof from->color);
    memcpy(vertex.joints, from->joints, sizeof from->joints);
    memcpy(vertex.weights, from->weights, sizeof from->weights);
    return vertex;
}

void build_figure(model *made) {
    figure_mesh figure;
    if (!figure_build(&figure)) {
        out_of_memory();
    }
    model_mesh mesh = {.indices = duplicate(figure.indices, (int)figure.index_count, sizeof *figure.indices),
                       .index_count = (int)figure.index_count};
    for (uint32_t i = 0; i < figure.vertex_count; i++) {
        APPEND(mesh.vertices, mesh.vertex_count, from_figure(&figure.vertices[i]));
    }
    figure_free(&figure);
    for (int i = 0; i < FIGURE_JOINTS; i++) {
        APPEND(made->nodes, made->node_count, (model_node){.parent = -1, .rest = glms_mat4_identity()});
        APPEND(mesh.joints, mesh.joint_count, (model_joint){.node = i, .inverse_bind = glms_mat4_identity()});
    }
    APPEND(made->meshes, made->mesh_count, mesh);
    APPEND(made->parts, made->part_count, (model_part){0});
    made->dye = rgb(0xd8452e);
    made->is_figure = true;
}
