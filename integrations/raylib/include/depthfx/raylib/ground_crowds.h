/* Part of depthfx/raylib.h: many actors that press the ground in one draw. */
#ifndef DEPTHFX_RAYLIB_GROUND_CROWDS_H
#define DEPTHFX_RAYLIB_GROUND_CROWDS_H

#include "crowds.h"

/* Room for that many actors, and as many matrices after them. NULL: nothing to do, or a warning has said why not. */
static dfx_actor *dfx_rl_begin_actors(DfxGround ground, const char *caller, int count, bool has_arrays) {
    const size_t each = sizeof(dfx_actor) + sizeof(Matrix);
    return ground.gl ? (dfx_actor *)dfx_rl_list_memory(caller, count, each, has_arrays) : NULL;
}

static void dfx_rl_describe_actor(dfx_actor *actor, BoundingBox bounds, unsigned int id) {
    memset(actor, 0, sizeof *actor);
    actor->size = sizeof *actor;
    actor->id = id;
    dfx_rl_world_box(bounds, actor->min, actor->max);
}

/* With no camera, so that raylib's `mvp` leads to the world. False: draw nothing and skip the end. */
static bool dfx_rl_open_actors(DfxGround ground, const dfx_actor *actors, int count, Shader shader) {
    if (!dfx_gl_begin_actors(ground.gl, actors, (uint32_t)count)) {
        return false;
    }
    if (dfx_gl_set_actors(ground.gl, shader.id) != DFX_OK) {
        dfx_gl_end_actors(ground.gl);
        return false;
    }
    dfx_rl_replace_camera(MatrixIdentity(), MatrixIdentity());
    return true;
}

static void dfx_rl_close_actors(DfxGround ground) {
    dfx_rl_flush();
    dfx_gl_end_actors(ground.gl);
}

void DfxPressCrowd(DfxGround ground, const BoundingBox *bounds, const unsigned int *ids, int count, Shader shader,
                   DfxDrawCallback draw, void *user) {
    dfx_actor *actors = dfx_rl_begin_actors(ground, "DfxPressCrowd", count, bounds && draw);
    for (int i = 0; actors && i < count; i++) {
        dfx_rl_describe_actor(&actors[i], bounds[i], ids ? ids[i] : 0);
    }
    if (actors && dfx_rl_open_actors(ground, actors, count, shader)) {
        draw(user, 0);
        dfx_rl_close_actors(ground);
    }
}

static void dfx_rl_press_instances(DfxGround ground, const char *caller, const Model *model, const Matrix *transforms,
                                   const unsigned int *ids, int count) {
    dfx_actor *actors = dfx_rl_begin_actors(ground, caller, count, transforms != NULL);
    BoundingBox own;
    if (!actors || !dfx_rl_instance_box(caller, "DfxPressCrowd", model, &own)) {
        return;
    }
    Matrix *placed = (Matrix *)(actors + count);
    int listed = 0;
    for (int i = 0; i < count; i++) {
        placed[listed] = MatrixMultiply(model->transform, transforms[i]);
        const BoundingBox box = dfx_rl_transform_box(own, placed[listed]);
        if (!dfx_rl_is_switched_off(box)) {
            dfx_rl_describe_actor(&actors[listed], box, ids ? ids[i] : 0);
            actors[listed++].flags = ids && ids[i] && model->skeleton.boneCount == 0 ? (uint32_t)DFX_PRESS_RIGID : 0;
        }
    }
    if (!dfx_rl.actors_material.maps) {
        dfx_rl.actors_material = LoadMaterialDefault();
        dfx_rl.actors_material.shader =
            dfx_rl_load_own_shader("depthfx/raylib/actors.vert.glsl", "depthfx/actors.frag.glsl");
    }
    if (dfx_rl_open_actors(ground, actors, listed, dfx_rl.actors_material.shader)) {
        for (int i = 0; i < model->meshCount; i++) {
            DrawMeshInstanced(model->meshes[i], dfx_rl.actors_material, placed, listed);
        }
        dfx_rl_close_actors(ground);
    }
}

void DfxPressMeshInstanced(DfxGround ground, Mesh mesh, const Matrix *transforms, const unsigned int *ids,
                           int instances) {
    const Model model = dfx_rl_model_of(&mesh);
    dfx_rl_press_instances(ground, "DfxPressMeshInstanced", &model, transforms, ids, instances);
}

void DfxPressModelInstanced(DfxGround ground, Model model, const Matrix *transforms, const unsigned int *ids,
                            int instances) {
    dfx_rl_press_instances(ground, "DfxPressModelInstanced", &model, transforms, ids, instances);
}

#endif
