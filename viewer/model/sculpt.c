#include "model/sculpt.h"

#include "base/memory.h"

enum { MAX_ROD_SIDES = 48 };

static model_mesh *mesh_of(sculptor *tool) {
    return &tool->model->meshes[tool->mesh];
}

sculptor sculpt_mesh(model *made, model_material material) {
    if (made->node_count == 0) {
        APPEND(made->nodes, made->node_count, (model_node){.parent = -1, .rest = glms_mat4_identity()});
    }
    APPEND(made->parts, made->part_count, (model_part){.mesh = made->mesh_count});
    APPEND(made->meshes, made->mesh_count, (model_mesh){.material = material});
    return (sculptor){.model = made, .mesh = made->mesh_count - 1, .color = rgb(0xffffff)};
}

uint32_t sculpt_vertex(sculptor *tool, vec3s position, vec3s normal) {
    model_mesh *mesh = mesh_of(tool);
    model_vertex vertex = {position, glms_vec3_normalize(normal), .dye = tool->dye, .sway = tool->sway};
    color_copy(tool->color, vertex.color);
    return (uint32_t)APPEND(mesh->vertices, mesh->vertex_count, vertex);
}

model_vertex *sculpt_last_vertex(sculptor *tool) {
    return &mesh_of(tool)->vertices[mesh_of(tool)->vertex_count - 1];
}

void sculpt_triangle(sculptor *tool, uint32_t a, uint32_t b, uint32_t c) {
    model_mesh *mesh = mesh_of(tool);
    APPEND(mesh->indices, mesh->index_count, a);
    APPEND(mesh->indices, mesh->index_count, b);
    APPEND(mesh->indices, mesh->index_count, c);
}

static vec3s facing(const vec3s *corners) {
    return glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]), glms_vec3_sub(corners[2], corners[0]));
}

static mat4s normal_transform(mat4s transform) {
    return glms_mat4_transpose(glms_mat4_inv(transform));
}

void sculpt_polygon(sculptor *tool, mat4s transform, const vec3s *corners, int count) {
    const vec3s normal = glms_mat4_mulv3(normal_transform(transform), facing(corners), 0);
    for (int i = 0; i < count; i++) {
        const uint32_t last = sculpt_vertex(tool, glms_mat4_mulv3(transform, corners[i], 1), normal);
        if (i >= 2) {
            sculpt_triangle(tool, last - (uint32_t)i, last - 1, last);
        }
    }
}

void sculpt_grid(sculptor *tool, int rows, int columns) {
    const int first = mesh_of(tool)->vertex_count - rows * columns;
    for (int row = 0; row + 1 < rows; row++) {
        for (int column = 0; column + 1 < columns; column++) {
            const uint32_t corner = (uint32_t)(first + row * columns + column), above = corner + (uint32_t)columns;
            sculpt_triangle(tool, corner, corner + 1, above + 1);
            sculpt_triangle(tool, corner, above + 1, above);
        }
    }
}

void sculpt_land(sculptor *tool, disc layout, void (*add_vertex)(sculptor *tool, float x, float z)) {
    for (int ring = layout.rings - 1; ring >= 0; ring--) {
        const float radius = layout.scale * (expf(layout.growth * (float)ring) - 1);
        for (int spoke = 0; spoke <= layout.spokes; spoke++) {
            const float angle = 2 * GLM_PIf * (float)(spoke % layout.spokes) / (float)layout.spokes;
            add_vertex(tool, radius * sinf(angle), radius * cosf(angle));
        }
    }
    sculpt_grid(tool, layout.rings, layout.spokes + 1);
}

/* For a face of a solid round the origin, whichever way its corners run. */
static void sculpt_outward(sculptor *tool, mat4s transform, vec3s *corners, int count) {
    if (glms_vec3_dot(facing(corners), corners[0]) < 0) {
        const vec3s second = corners[1];
        corners[1] = corners[count - 1];
        corners[count - 1] = second;
    }
    sculpt_polygon(tool, transform, corners, count);
}

/* The point of a bevelled box's face `axis` that is nearest to the corner whose bits are `corner`. */
static vec3s box_point(vec3s inset, int axis, int corner) {
    vec3s point;
    for (int i = 0; i < 3; i++) {
        point.raw[i] = (corner >> i & 1 ? 1.0f : -1.0f) * (i == axis ? 0.5f : 0.5f - inset.raw[i]);
    }
    return point;
}

void sculpt_box(sculptor *tool, mat4s transform, float bevel) {
    const vec3s inset = glms_vec3_div(glms_vec3_broadcast(bevel), glms_decompose_scalev(transform));
    for (int corner = 0; corner < 8; corner++) {
        for (int axis = 0; axis < 3; axis++) {
            const int second = (axis + 1) % 3, third = (axis + 2) % 3, u = 1 << second, v = 1 << third;
            if (!(corner & (u | v))) {
                vec3s face[] = {box_point(inset, axis, corner), box_point(inset, axis, corner | u),
                                box_point(inset, axis, corner | u | v), box_point(inset, axis, corner | v)};
                sculpt_outward(tool, transform, face, 4);
            }
            if (bevel > 0 && !(corner & v)) {
                vec3s edge[] = {box_point(inset, axis, corner), box_point(inset, second, corner),
                                box_point(inset, second, corner | v), box_point(inset, axis, corner | v)};
                sculpt_outward(tool, transform, edge, 4);
            }
        }
        if (bevel > 0) {
            vec3s tip[] = {box_point(inset, 0, corner), box_point(inset, 1, corner), box_point(inset, 2, corner)};
            sculpt_outward(tool, transform, tip, 3);
        }
    }
}

static vec3s round_y(int side, int sides) {
    const float angle = 2 * GLM_PIf * (float)(side % sides) / (float)sides;
    return VEC3(sinf(angle), 0, cosf(angle));
}

void sculpt_ball(sculptor *tool, mat4s transform, int sides, float stretch) {
    const mat4s normals = normal_transform(transform);
    const int equator = sides / 4, rows = 2 * equator + 1 + (stretch > 0);
    for (int row = 0; row < rows; row++) {
        const bool upper = row > equator;
        const float angle = 2 * GLM_PIf * (float)(row - (upper && stretch > 0)) / (float)sides;
        for (int side = 0; side <= sides; side++) {
            vec3s normal = glms_vec3_scale(round_y(side, sides), row == rows - 1 ? 0 : sinf(angle));
            normal.y = -cosf(angle);
            const vec3s point = glms_vec3_scale(glms_vec3_add(normal, VEC3(0, upper ? stretch : -stretch, 0)), 0.5f);
            sculpt_vertex(tool, glms_mat4_mulv3(transform, point, 1), glms_mat4_mulv3(normals, normal, 0));
        }
    }
    sculpt_grid(tool, rows, sides + 1);
}

void sculpt_rod(sculptor *tool, vec3s from, vec3s to, float from_radius, float to_radius, int sides) {
    const vec3s along = glms_vec3_sub(to, from);
    const float length = glms_vec3_norm(along);
    mat4s transform = glms_quat_mat4(glms_quat_from_vecs(VEC3(0, 1, 0), glms_vec3_normalize(along)));
    transform.col[3] = glms_vec4(from, 1);
    sides = sides < MAX_ROD_SIDES ? sides : MAX_ROD_SIDES;
    vec3s caps[2][MAX_ROD_SIDES] = {{{{0}}}};
    for (int end = 0; end < 2; end++) {
        for (int side = 0; side <= sides; side++) {
            vec3s normal = round_y(side, sides), point = glms_vec3_scale(normal, end ? to_radius : from_radius);
            point.y = end ? length : 0;
            normal.y = (from_radius - to_radius) / length;
            caps[end][(end ? side : sides - side) % sides] = point;
            sculpt_vertex(tool, glms_mat4_mulv3(transform, point, 1), glms_mat4_mulv3(transform, normal, 0));
        }
    }
    sculpt_grid(tool, 2, sides + 1);
    sculpt_polygon(tool, transform, caps[0], from_radius > 0 ? sides : 0);
    sculpt_polygon(tool, transform, caps[1], to_radius > 0 ? sides : 0);
}
