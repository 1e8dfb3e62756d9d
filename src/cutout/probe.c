#include "cutout/probe.h"

#include "cutout/sizes.glsl"

#include <string.h>

/* Of a picture of the view: its corner in the probe's image, and the view's pixels for each of its texels. */
typedef struct placement {
    float corner[2], scale[2];
} placement;

typedef struct probe_inputs {
    float unproject[16], encoding[4];
    placement cuttable;
    struct {
        placement tile;
        dfx_hole_limits limits;
    } subjects[DFX_MAX_CUTOUTS];
} probe_inputs;

enum { VECTORS = DFX_PROBE_VIEW_VECTORS + DFX_MAX_CUTOUTS * DFX_PROBE_SUBJECT_VECTORS };
_Static_assert(sizeof(probe_inputs) == VECTORS * sizeof(float[4]), "count.frag.glsl reads it as vectors");

/* Shrinks the view until `pixels` fits a square. It is always at least halved: the cuttable things then lie left of
 * where the scene has them, so depthfx/cutout.glsl sees that these draws are not of its view. */
static dfx_aim aim_into(const dfx_camera *camera, dfx_rect pixels, int32_t x, int32_t y, int32_t side,
                        placement *placed) {
    const int32_t divisor = dfx_max(dfx_max(pixels.x1 - pixels.x0, pixels.y1 - pixels.y0) / (side - 2) + 1, 2);
    const int32_t width = dfx_max(camera->width / divisor, 1);
    const int32_t height = dfx_max(camera->height / divisor, 1);
    const dfx_rect shrunk = {pixels.x0 * width / camera->width, pixels.y0 * height / camera->height,
                             pixels.x1 * width / camera->width + 1, pixels.y1 * height / camera->height + 1};
    x -= shrunk.x0;
    y -= shrunk.y0;
    *placed =
        (placement){{(float)x, (float)y}, {(float)camera->width / (float)width, (float)camera->height / (float)height}};
    return (dfx_aim){.viewport = {x, y, x + width, y + height}, .scissor = dfx_rect_move(shrunk, x, y)};
}

/* The cuttable things have an index that no subject has. */
static void draw_either(void *user, uint32_t index) {
    const dfx_cutouts *list = user;
    if (index == DFX_MAX_CUTOUTS) {
        list->draw_cuttable(list->user);
    } else {
        list->draw_subject(list->user, index);
    }
}

static void plan_count(dfx_backend *backend, const dfx_probe_images *images, const probe_inputs *inputs,
                       dfx_probe *probe) {
    const dfx_rect counts = {0, 0, probe->count, DFX_PROBE_TILE};
    dfx_plan_add(backend, DFX_COMMAND_DRAW)->draw =
        (dfx_draw){.shader = {"cutout/count.vert.glsl", "cutout/count.frag.glsl", 0},
                   .bindings = {.inputs = {{"u_depth", &images->depth}}, .blocks = {{"u_probe", inputs, VECTORS}}},
                   .output.color = &images->counts,
                   .viewport = counts,
                   .vertices = 4,
                   .instances = 1};
    dfx_plan_add(backend, DFX_COMMAND_READ)->read = (dfx_read){&images->counts, counts, &probe->readback};
}

dfx_result dfx_probe_run(dfx_backend *backend, dfx_probe_images *images, const dfx_view *view, const dfx_cutouts *list,
                         const dfx_hole_limits *limits, uint32_t chosen, dfx_probe *probe) {
    const dfx_camera *camera = &view->camera;
    const dfx_image_desc depth = {DFX_FORMAT_DEPTH32F, DFX_PROBE_SIDE, DFX_PROBE_SIDE + DFX_PROBE_TILE,
                                  DFX_FILTER_NEAREST};
    const dfx_image_desc counts = {DFX_FORMAT_RGBA8, DFX_MAX_CUTOUTS, DFX_PROBE_TILE, DFX_FILTER_NEAREST};
    DFX_TRY(dfx_image_ensure(backend, &images->depth, depth));
    DFX_TRY(dfx_image_ensure(backend, &images->counts, counts));
    probe_inputs inputs = {.encoding = {0}};
    memcpy(inputs.unproject, camera->unproject, sizeof inputs.unproject);
    memcpy(inputs.encoding, camera->encoding, sizeof inputs.encoding);
    dfx_aim aims[DFX_MAX_CUTOUTS + 1];
    dfx_rect all = {0};
    int32_t count = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        const dfx_cutout *subject = &list->subjects[i];
        if (chosen >> i & 1) {
            const dfx_rect pixels = dfx_camera_project_box(camera, subject->min, subject->max);
            all = dfx_rect_unite(all, pixels);
            aims[count] = aim_into(camera, pixels, count * DFX_PROBE_TILE, DFX_PROBE_SIDE, DFX_PROBE_TILE,
                                   &inputs.subjects[count].tile);
            aims[count].index = i;
            inputs.subjects[count].limits = limits[i];
            probe->ids[count++] = subject->id;
        }
    }
    probe->count = count;
    aims[count] = aim_into(camera, all, 0, 0, DFX_PROBE_SIDE, &inputs.cuttable);
    aims[count].index = DFX_MAX_CUTOUTS;
    dfx_cutouts game = *list;
    dfx_plan_add(backend, DFX_COMMAND_CAPTURE)->capture =
        (dfx_capture_pass){.output.depth = &images->depth,
                           .reversed = camera->reversed,
                           .flips_y = view->flips_y,
                           .depth_range = {view->depth_range[0], view->depth_range[1]},
                           .stale = {0, 0, depth.width, depth.height},
                           .aims = aims,
                           .count = count + 1,
                           .draw = draw_either,
                           .user = &game};
    plan_count(backend, images, &inputs, probe);
    return dfx_plan_run(backend);
}

dfx_result dfx_probe_collect(dfx_backend *backend, dfx_probe *probe, bool wait, dfx_finding findings[DFX_MAX_CUTOUTS]) {
    uint8_t rows[DFX_PROBE_TILE * DFX_MAX_CUTOUTS][4];
    DFX_TRY(backend->calls->collect(backend, &probe->readback, wait, rows));
    for (int32_t i = 0; i < probe->count; i++) {
        int32_t covered = 0;
        int32_t hidden = 0;
        int32_t depth = 0;
        for (int32_t row = 0; row < DFX_PROBE_TILE; row++) {
            covered += rows[row * probe->count + i][0];
            hidden += rows[row * probe->count + i][1];
            depth = dfx_max(depth, rows[row * probe->count + i][2]);
        }
        findings[i] = (dfx_finding){(float)hidden / (float)dfx_max(covered, 1), 1 - (float)depth / UINT8_MAX};
    }
    return DFX_OK;
}
