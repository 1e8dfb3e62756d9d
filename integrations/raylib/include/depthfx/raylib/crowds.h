/* Part of depthfx/raylib.h: many subjects in one call. */
#ifndef DEPTHFX_RAYLIB_CROWDS_H
#define DEPTHFX_RAYLIB_CROWDS_H

#include "highlights.h"
#include "shaders.h"

#include <limits.h>

enum { DFX_RL_KEPT_BOXES = 61 };

/* The subjects of one call, in the adapter's memory. */
typedef struct dfx_rl_list {
    dfx_mark *marks;
    dfx_style *styles;
    Matrix *transforms;
    int count;
    const DfxStyle *last_style; /* as the game gave it */
    Matrix stack;               /* rlPushMatrix's */
    DfxDrawCallback draw;
    void *user;
} dfx_rl_list;

/* Room for `count` things of `each` bytes. NULL: there is nothing to do, or a warning has said why not. */
static void *dfx_rl_list_memory(const char *caller, int count, size_t each, bool has_arrays) {
    if (!dfx_rl_is_ready() || count == 0) {
        return NULL;
    }
    if (count < 0 || (size_t)count > UINT_MAX / each || !has_arrays) {
        TraceLog(LOG_WARNING, "depthfx: %s: give a count (%d) that is an array's length, and no NULL.", caller, count);
        return NULL;
    }
    const size_t bytes = (size_t)count * each;
    if (bytes > dfx_rl.list_bytes) {
        MemFree(dfx_rl.list_memory);
        dfx_rl.list_memory = MemAlloc((unsigned int)bytes);
        dfx_rl.list_bytes = dfx_rl.list_memory ? bytes : 0;
    }
    if (!dfx_rl.list_memory) {
        TraceLog(LOG_WARNING, "depthfx: %s: there is no memory for a list of %d.", caller, count);
    }
    dfx_rl_flush();
    return dfx_rl.list_memory;
}

static bool dfx_rl_begin_list(dfx_rl_list *list, const char *caller, int count, bool has_arrays) {
    const size_t each = sizeof(dfx_mark) + sizeof(dfx_style) + sizeof(Matrix);
    memset(list, 0, sizeof *list);
    list->marks = (dfx_mark *)dfx_rl_list_memory(caller, count, each, has_arrays);
    if (!list->marks) {
        return false;
    }
    list->styles = (dfx_style *)(list->marks + count);
    list->transforms = (Matrix *)(list->styles + count);
    list->stack = rlGetMatrixTransform();
    return true;
}

/* All but what is the subject's own: the id and the dimming. */
static bool dfx_rl_looks_alike(const DfxStyle *a, const DfxStyle *b) {
    const size_t rest = offsetof(DfxStyle, overlay);
    return memcmp(a, b, offsetof(DfxStyle, id)) == 0 &&
           memcmp((const char *)a + rest, (const char *)b + rest, sizeof *a - rest) == 0;
}

static void dfx_rl_list_add(dfx_rl_list *list, BoundingBox world, const DfxStyle *style) {
    dfx_mark *mark = &list->marks[list->count];
    memset(mark, 0, sizeof *mark);
    mark->size = sizeof *mark;
    mark->id = style->id;
    mark->dimming = style->dimming;
    memcpy(mark->min, &world.min, sizeof mark->min);
    memcpy(mark->max, &world.max, sizeof mark->max);
    if (list->last_style && dfx_rl_looks_alike(style, list->last_style)) {
        mark->style = mark[-1].style;
    } else {
        list->styles[list->count] = dfx_rl_style(style);
        mark->style = &list->styles[list->count];
    }
    list->last_style = style;
    list->count++;
}

static void dfx_rl_draw_listed(void *user, uint32_t index) {
    const dfx_rl_list *list = (const dfx_rl_list *)user;
    list->draw(list->user, (int)index);
    rlDrawRenderBatchActive();
}

static void dfx_rl_end_list(dfx_rl_list *list, bool is_crowd, DfxDrawCallback draw, void *user) {
    DFX_RL_STRUCT(dfx_crowd, crowd);
    crowd.count = (uint32_t)list->count;
    crowd.members = list->marks;
    DFX_RL_STRUCT(dfx_highlights, all);
    if (is_crowd) {
        all.crowds = &crowd;
        all.crowd_count = list->count > 0;
    } else {
        all.subjects = list->marks;
        all.subject_count = crowd.count;
    }
    all.draw_subject = all.draw_crowd = dfx_rl_draw_listed;
    all.user = list;
    list->draw = draw;
    list->user = user;
    dfx_gl_add_highlights(dfx_rl.fx, &all);
}

static void dfx_rl_highlight_boxes(const char *caller, bool is_crowd, const BoundingBox *bounds, const DfxStyle *styles,
                                   int count, DfxDrawCallback draw, void *user) {
    dfx_rl_list list;
    if (dfx_rl_begin_list(&list, caller, count, bounds && styles && draw)) {
        for (int i = 0; i < count; i++) {
            dfx_rl_list_add(&list, dfx_rl_transform_box(bounds[i], list.stack), &styles[i]);
        }
        dfx_rl_end_list(&list, is_crowd, draw, user);
    }
}

void DfxHighlightSubjects(const BoundingBox *bounds, const DfxStyle *styles, int count, DfxDrawCallback draw,
                          void *user) {
    dfx_rl_highlight_boxes("DfxHighlightSubjects", false, bounds, styles, count, draw, user);
}

void DfxHighlightCrowd(const BoundingBox *bounds, const DfxStyle *styles, int count, DfxDrawCallback draw, void *user) {
    dfx_rl_highlight_boxes("DfxHighlightCrowd", true, bounds, styles, count, draw, user);
}

/* ---- Models, a draw each */

typedef struct dfx_rl_models {
    const Model *models;
    const Matrix *placed;
} dfx_rl_models;

typedef struct dfx_rl_kept_box {
    const Model *model;
    BoundingBox box; /* before its transform */
} dfx_rl_kept_box;

/* Copies of one model share their meshes, whose vertices are then read once. */
static BoundingBox dfx_rl_own_box(dfx_rl_kept_box kept[DFX_RL_KEPT_BOXES], const Model *model) {
    dfx_rl_kept_box *entry = &kept[(uintptr_t)model->meshes % DFX_RL_KEPT_BOXES];
    const Model *seen = entry->model;
    if (!seen || seen->meshes != model->meshes || seen->meshCount != model->meshCount ||
        seen->boneMatrices != model->boneMatrices || seen->materials != model->materials) {
        Model unmoved = *model;
        unmoved.transform = MatrixIdentity();
        entry->model = model;
        entry->box = DfxGetPoseBoundingBox(unmoved);
    }
    return entry->box;
}

static void dfx_rl_draw_model(void *user, int index) {
    const dfx_rl_models *all = (const dfx_rl_models *)user;
    Model model = all->models[index];
    model.transform = all->placed[index];
    DrawModel(model, Vector3Zero(), 1, WHITE);
}

void DfxHighlightModels(const Model *models, const Matrix *transforms, const DfxStyle *styles, int count) {
    dfx_rl_list list;
    if (!dfx_rl_begin_list(&list, "DfxHighlightModels", count, models && transforms && styles)) {
        return;
    }
    dfx_rl_kept_box kept[DFX_RL_KEPT_BOXES];
    memset(kept, 0, sizeof kept);
    for (int i = 0; i < count; i++) {
        list.transforms[i] = MatrixMultiply(models[i].transform, transforms[i]);
        const Matrix to_world = MatrixMultiply(list.transforms[i], list.stack);
        dfx_rl_list_add(&list, dfx_rl_transform_box(dfx_rl_own_box(kept, &models[i]), to_world), &styles[i]);
    }
    dfx_rl_models all = {models, list.transforms};
    dfx_rl_end_list(&list, false, dfx_rl_draw_model, &all);
}

/* ---- Instances */

typedef struct dfx_rl_instances {
    const Mesh *meshes;
    int mesh_count;
    const dfx_rl_list *list;
} dfx_rl_instances;

static void dfx_rl_load_crowd_material(void) {
    if (!dfx_rl.crowd_material.maps) {
        dfx_rl.crowd_material = LoadMaterialDefault();
        dfx_rl.crowd_material.shader =
            dfx_rl_load_own_shader("depthfx/raylib/crowd.vert.glsl", "depthfx/crowd.frag.glsl");
    }
}

static void dfx_rl_draw_instances(void *user, int index) {
    const dfx_rl_instances *all = (const dfx_rl_instances *)user;
    (void)index;
    for (int i = 0; i < all->mesh_count; i++) {
        DrawMeshInstanced(all->meshes[i], dfx_rl.crowd_material, all->list->transforms, all->list->count);
    }
}

static bool dfx_rl_is_marked(const DfxStyle *style) {
    return style->fill.a || style->outline.a || style->hiddenOutline.a || style->overlay.a || style->innerGlow.a ||
           style->hiddenInnerGlow.a || style->id;
}

/* Before the model's transform. False: it is empty, or a warning has named the call to use `instead`. */
static bool dfx_rl_instance_box(const char *caller, const char *instead, const Model *model, BoundingBox *own) {
    *own = dfx_rl_empty_box;
    for (int i = 0; i < model->meshCount; i++) {
        if (!model->meshes[i].vertices) {
            TraceLog(LOG_WARNING, "depthfx: %s: a mesh has no vertices on the CPU. Use %s.", caller, instead);
            return false;
        }
        dfx_rl_enclose_vertices(own, &model->meshes[i], MatrixIdentity());
    }
    return own->min.x <= own->max.x;
}

/* Games switch an instance off by scaling it to nothing. */
static bool dfx_rl_is_switched_off(BoundingBox box) {
    return box.min.x == box.max.x && box.min.y == box.max.y && box.min.z == box.max.z;
}

static Model dfx_rl_model_of(Mesh *mesh) {
    Model model;
    memset(&model, 0, sizeof model);
    model.transform = MatrixIdentity();
    model.meshes = mesh;
    model.meshCount = 1;
    return model;
}

static void dfx_rl_highlight_instances(const char *caller, const Model *model, const Matrix *transforms,
                                       const DfxStyle *styles, int count) {
    dfx_rl_list list;
    BoundingBox own;
    if (!dfx_rl_begin_list(&list, caller, count, transforms && styles) ||
        !dfx_rl_instance_box(caller, "DfxHighlightCrowd", model, &own)) {
        return;
    }
    for (int i = 0; i < count; i++) {
        if (!dfx_rl_is_marked(&styles[i])) {
            continue;
        }
        const Matrix placed = MatrixMultiply(model->transform, transforms[i]);
        const BoundingBox box = dfx_rl_transform_box(own, MatrixMultiply(placed, list.stack));
        if (!dfx_rl_is_switched_off(box)) {
            list.transforms[list.count] = placed;
            dfx_rl_list_add(&list, box, &styles[i]);
        }
    }
    dfx_rl_load_crowd_material();
    dfx_rl_instances all = {model->meshes, model->meshCount, &list};
    dfx_rl_end_list(&list, true, dfx_rl_draw_instances, &all);
}

void DfxHighlightMeshInstanced(Mesh mesh, const Matrix *transforms, const DfxStyle *styles, int instances) {
    const Model model = dfx_rl_model_of(&mesh);
    dfx_rl_highlight_instances("DfxHighlightMeshInstanced", &model, transforms, styles, instances);
}

void DfxHighlightModelInstanced(Model model, const Matrix *transforms, const DfxStyle *styles, int instances) {
    dfx_rl_highlight_instances("DfxHighlightModelInstanced", &model, transforms, styles, instances);
}

void DfxPrepareHighlights(void) {
    if (dfx_rl_is_ready()) {
        dfx_gl_frame frame = dfx_rl_current_frame();
        /* The programs do not depend on the camera, and there may be none yet. */
        dfx_rl_copy_matrix(MatrixIdentity(), frame.view);
        dfx_rl_copy_matrix(MatrixPerspective(1, 1, 1, 100), frame.projection);
        dfx_gl_prepare(dfx_rl.fx, &frame);
        dfx_rl_load_crowd_material();
    }
}

#endif
