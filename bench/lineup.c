#include "lineup.h"

#include <cglm/cglm.h>
#include <stdlib.h>
#include <string.h>

static const float field_of_view = 0.6f;

/* Evenly spread, and the same on every run: the additive sequence of the plastic number. */
static float spread(int index, int axis) {
    return (float)fmod(0.5 + index * (axis ? 0.5698402910 : 0.7548776662), 1) - 0.5f;
}

static figure_mesh make_cube(void) {
    enum { CORNERS = 36 };
    const figure_mesh cube = {bench_allocate(CORNERS, sizeof(figure_vertex)), bench_allocate(CORNERS, sizeof(uint32_t)),
                              CORNERS, CORNERS};
    for (int i = 0; i < CORNERS; i++) {
        const int face = i / 6;
        const int corner = i % 6 - (i % 6 >= 3 ? 2 : 0);
        const int point[3] = {corner & 1, corner >> 1, face & 1};
        for (int axis = 0; axis < 3; axis++) {
            cube.vertices[i].position[(axis + face / 2) % 3] = (float)point[axis] - 0.5f;
            cube.vertices[i].color[axis] = 0.4f + 0.1f * (float)face;
        }
        cube.indices[i] = (uint32_t)i;
    }
    return cube;
}

/* Merges the vertices that share a cell of a grid, as a game's far level of detail would. With the whole figure, the
 * draw that every method needs would drown what the methods themselves cost. */
static void coarsen(figure_mesh *mesh) {
    enum { CELLS = 16 };
    const float cell_side = 0.16f;
    uint32_t first_in_cell[CELLS * CELLS * CELLS] = {0}; /* counted from 1 */
    uint32_t kept = 0;
    for (uint32_t i = 0; i < mesh->index_count; i += 3) {
        uint32_t merged[3];
        for (uint32_t corner = 0; corner < 3; corner++) {
            const uint32_t vertex = mesh->indices[i + corner];
            int cell = 0;
            for (int axis = 0; axis < 3; axis++) {
                cell = cell * CELLS + ((int)floorf(mesh->vertices[vertex].position[axis] / cell_side) & (CELLS - 1));
            }
            first_in_cell[cell] = first_in_cell[cell] ? first_in_cell[cell] : vertex + 1;
            merged[corner] = first_in_cell[cell] - 1;
        }
        if (merged[0] != merged[1] && merged[1] != merged[2] && merged[2] != merged[0]) {
            memcpy(&mesh->indices[kept], merged, sizeof merged);
            kept += 3;
        }
    }
    mesh->index_count = kept;
}

static void find_feet(const lineup *scene, int index, const float seen[2], vec3 feet) {
    if (scene->kind == LINEUP_OVERLAPPING) {
        const float rank = (float)(index % 2);
        glm_vec3_copy((vec3){0.28f * ((float)index - (float)scene->count / 2), 0.4f * rank - 1, 0.4f - 0.8f * rank},
                      feet);
        return;
    }
    const int rows = (int)round(sqrt(scene->count / 2.0));
    const int columns = (scene->count + rows - 1) / rows;
    const int row = index / columns;
    feet[0] = (((float)(index % columns) + 0.5f) / (float)columns - 0.5f) * seen[0];
    feet[1] = (((float)row + 0.5f) / (float)rows - 0.5f) * seen[1] - FIGURE_HEIGHT / 2;
    feet[2] = 0.5f * spread(index, 0);
}

static void place_figures(lineup *scene, mat4 world_to_clip, const float seen[2]) {
    for (int i = 0; i < scene->count; i++) {
        vec3 feet;
        mat4 to_clip;
        find_feet(scene, i, seen, feet);
        glm_translate_to(world_to_clip, feet, to_clip);
        glm_rotate_y(to_clip, 6 * spread(i, 1), to_clip);
        memcpy(scene->to_clip[i], to_clip, sizeof to_clip);
        if (scene->poses) {
            figure_pose(0.37f * (float)i, 1, 0, scene->poses[i].joints);
        }
        dfx_subject *bounds = &scene->bounds[i];
        bounds->size = sizeof *bounds;
        glm_vec3_add(feet, (vec3){-FIGURE_REACH, -0.05f, -FIGURE_REACH}, bounds->min);
        glm_vec3_add(feet, (vec3){FIGURE_REACH, FIGURE_HEIGHT + 0.05f, FIGURE_REACH}, bounds->max);
    }
}

static void place_box(lineup *scene, int index, mat4 world_to_clip, vec3 centre, vec3 size) {
    mat4 to_clip;
    glm_translate_to(world_to_clip, centre, to_clip);
    glm_scale(to_clip, size);
    memcpy(scene->to_clip[scene->count + index], to_clip, sizeof to_clip);
}

static void place_boxes(lineup *scene, mat4 world_to_clip, const float seen[2], float distance) {
    const float nearer = 0.07f * seen[1] + 0.8f;
    const float shrink = 1 - nearer / distance;
    const float side = seen[1] * shrink / 32;
    for (int i = 0; i < LINEUP_BOXES - 1; i++) {
        vec3 centre = {spread(i, 0) * seen[0] * shrink, spread(i, 1) * seen[1] * shrink, nearer};
        place_box(scene, i, world_to_clip, centre, (vec3){side, side, side});
    }
    const float wall = fmaxf(100, 2 * seen[0]);
    place_box(scene, LINEUP_BOXES - 1, world_to_clip, (vec3){0, 0, -3}, (vec3){wall, wall, 1});
}

lineup lineup_make(const lineup_desc *desc, dfx_clip_depth clip_depth) {
    const size_t count = (size_t)desc->count;
    lineup scene = {desc->kind, desc->count, desc->height * 16 / 9, desc->height, clip_depth, .cube = make_cube()};
    scene.to_clip = bench_allocate(count + LINEUP_BOXES, sizeof *scene.to_clip);
    scene.bounds = bench_allocate(count, sizeof *scene.bounds);
    bench_require(figure_build(&scene.figure), "out of memory.");
    if (desc->kind == LINEUP_INSTANCED) {
        coarsen(&scene.figure);
    } else {
        scene.poses = bench_allocate(count, sizeof *scene.poses);
    }

    const float aspect = (float)scene.width / (float)scene.height;
    const float seen[2] = {aspect * FIGURE_HEIGHT / desc->share, FIGURE_HEIGHT / desc->share};
    const float distance = seen[1] / 2 / tanf(field_of_view / 2);
    mat4 view;
    mat4 projection;
    mat4 world_to_clip;
    glm_translate_make(view, (vec3){0, 0, -distance});
    glm_perspective(field_of_view, aspect, 0.1f, 1000, projection);
    for (int column = 0; clip_depth == DFX_CLIP_ZERO_TO_ONE && column < 4; column++) {
        projection[column][2] = (projection[column][2] + projection[column][3]) / 2;
    }
    glm_mat4_mul(projection, view, world_to_clip);
    memcpy(scene.view, view, sizeof view);
    memcpy(scene.projection, projection, sizeof projection);
    place_figures(&scene, world_to_clip, seen);
    place_boxes(&scene, world_to_clip, seen, distance);
    return scene;
}

void lineup_free(lineup *scene) {
    figure_free(&scene->figure);
    figure_free(&scene->cube);
    free(scene->to_clip);
    free(scene->poses);
    free(scene->bounds);
}

dfx_highlights lineup_highlights(const lineup *scene, const dfx_mark *marks, dfx_crowd *crowd, lineup_draw draw_subject,
                                 lineup_draw draw_crowd) {
    const uint32_t count = (uint32_t)scene->count;
    if (scene->kind != LINEUP_INSTANCED) {
        return (dfx_highlights){sizeof(dfx_highlights), count, marks, .draw_subject = draw_subject};
    }
    *crowd = (dfx_crowd){sizeof *crowd, count, marks};
    return (dfx_highlights){sizeof(dfx_highlights), .draw_crowd = draw_crowd, .crowds = crowd, .crowd_count = 1};
}
