/* Part of depthfx/raylib.h: cut-outs. While no hole is open, cuttable things are drawn as raylib draws them. */
#ifndef DEPTHFX_RAYLIB_CUTOUTS_H
#define DEPTHFX_RAYLIB_CUTOUTS_H

#include "bounds.h"
#include "context.h"
#include "shaders.h"

typedef struct dfx_rl_cut_draws {
    DfxDrawCallback subject, cuttable;
    void *user;
} dfx_rl_cut_draws;

static void dfx_rl_draw_cut_subject(void *user, uint32_t index) {
    const dfx_rl_cut_draws *draws = (const dfx_rl_cut_draws *)user;
    draws->subject(draws->user, (int)index);
    rlDrawRenderBatchActive();
}

/* As with no hole open, so that faces which the game culls hide nothing. */
static void dfx_rl_draw_cuttable(void *user) {
    const dfx_rl_cut_draws *draws = (const dfx_rl_cut_draws *)user;
    const uint32_t view = dfx_rl.cutout_view;
    dfx_rl.cutout_view = DFX_NO_HOLES;
    draws->cuttable(draws->user, 0);
    rlDrawRenderBatchActive();
    dfx_rl.cutout_view = view;
}

static dfx_cutout dfx_rl_cutout(const DfxCutout *given, int index) {
    DFX_RL_STRUCT(dfx_cutout, cutout);
    cutout.id = given->id ? given->id : UINT32_MAX - (uint32_t)index;
    dfx_rl_world_box(given->bounds, cutout.min, cutout.max);
    cutout.radius = given->radius;
    cutout.edge = (uint32_t)given->edge;
    cutout.edge_width = given->edgeWidth;
    dfx_rl_linear_color(given->rim, cutout.rim_color);
    cutout.rim_width = given->rimWidth;
    dfx_rl_linear_color(given->cap, cutout.cap_color);
    cutout.ease = given->ease;
    cutout.threshold = given->threshold;
    cutout.floor_slope = given->floorSlope;
    return cutout;
}

void DfxUpdateCutouts(const DfxCutout *cutouts, int count, DfxDrawCallback drawSubject, DfxDrawCallback drawCuttable,
                      void *user, float seconds) {
    if (!dfx_rl_is_ready()) {
        return;
    }
    const dfx_gl_frame frame = dfx_rl_current_frame();
    dfx_rl_cut_draws draws = {drawSubject, drawCuttable, user};
    dfx_cutout subjects[DFX_MAX_CUTOUTS];
    for (int i = 0; cutouts && i < count && i < DFX_MAX_CUTOUTS; i++) {
        subjects[i] = dfx_rl_cutout(&cutouts[i], i);
    }
    DFX_RL_STRUCT(dfx_cutouts, list);
    list.seconds = seconds;
    list.subjects = cutouts ? subjects : NULL;
    list.count = (size_t)count;
    list.draw_subject = drawSubject ? dfx_rl_draw_cut_subject : NULL;
    list.draw_cuttable = drawCuttable ? dfx_rl_draw_cuttable : NULL;
    list.user = &draws;
    list.view = dfx_rl.cutout_view;
    dfx_gl_update_cutouts(dfx_rl.fx, &frame, &list);
}

void DfxSetShaderCutouts(Shader shader) {
    dfx_rl_flush();
    dfx_gl_set_cutouts(dfx_rl.fx, shader.id, dfx_rl.cutout_view);
}

/* False: no hole is open. raylib puts the vertices of shapes in the world itself. */
static bool dfx_rl_begin_cutting(int is_batched) {
    if (dfx_rl.discarding || dfx_gl_count_holes(dfx_rl.fx, dfx_rl.cutout_view) == 0) {
        return false;
    }
    rlDrawRenderBatchActive();
    if (!dfx_rl.cuttable_shader.locs) {
        dfx_rl.cuttable_shader =
            dfx_rl_load_own_shader("depthfx/raylib/cuttable.vert.glsl", "depthfx/raylib/cuttable.frag.glsl");
    }
    const Shader shader = dfx_rl.cuttable_shader;
    dfx_gl_set_cutouts(dfx_rl.fx, shader.id, dfx_rl.cutout_view);
    int culling = 0;
    dfx_rl.get_integers(DFX_RL_CULL_FACE, &culling);
    SetShaderValue(shader, GetShaderLocation(shader, "isBatched"), &is_batched, SHADER_UNIFORM_INT);
    SetShaderValue(shader, GetShaderLocation(shader, "isSolid"), &culling, SHADER_UNIFORM_INT);
    dfx_rl.was_culling = culling;
    rlDisableBackfaceCulling();
    return true;
}

static void dfx_rl_end_cutting(void) {
    if (dfx_rl.was_culling) {
        rlEnableBackfaceCulling();
    }
}

void DfxBeginCuttable(void) {
    dfx_rl.is_cutting = dfx_rl_begin_cutting(1);
    if (dfx_rl.is_cutting) {
        BeginShaderMode(dfx_rl.cuttable_shader);
    }
}

void DfxEndCuttable(void) {
    if (dfx_rl.is_cutting) {
        EndShaderMode();
        dfx_rl_end_cutting();
    }
    dfx_rl.is_cutting = false;
}

static void dfx_rl_replace_shaders(Model model, unsigned int id, Shader replacement) {
    for (int i = 0; i < model.materialCount; i++) {
        if (model.materials[i].shader.id == id) {
            model.materials[i].shader = replacement;
        }
    }
}

void DfxDrawCuttableModel(Model model, Vector3 position, float scale, Color tint) {
    const bool is_inside_pair = dfx_rl.is_cutting;
    DfxEndCuttable();
    if (dfx_rl_begin_cutting(0)) {
        const Shader plain = {rlGetShaderIdDefault(), rlGetShaderLocsDefault()};
        dfx_rl_replace_shaders(model, plain.id, dfx_rl.cuttable_shader);
        DrawModel(model, position, scale, tint);
        dfx_rl_replace_shaders(model, dfx_rl.cuttable_shader.id, plain);
        dfx_rl_end_cutting();
    } else {
        DrawModel(model, position, scale, tint);
    }
    if (is_inside_pair) {
        DfxBeginCuttable();
    }
}

bool DfxIsCut(Vector3 point) {
    const float place[3] = {point.x, point.y, point.z};
    return dfx_gl_is_cut(dfx_rl.fx, dfx_rl.cutout_view, place);
}

void DfxSetCutoutView(int view) {
    dfx_rl.cutout_view = (uint32_t)view;
}

#endif
