#include "highlight/passes.h"

#include "highlight/visibility.h"

#include <string.h>

enum {
    DEPTH = DFX_OPTION_LOG_DEPTH | DFX_OPTION_SCALED_DEPTH,
    OCCLUSION = DFX_OPTION_OFFSET_DEPTH | DFX_OPTION_BLOCKERS | DEPTH
};

typedef struct pass_kind {
    const char *fragment;
    dfx_highlight_image output;
    uint32_t options; /* that it reads, so that a change of the others builds no program again */
    struct {
        const char *name;
        dfx_highlight_image image;
    } inputs[DFX_MAX_INPUTS - 1]; /* besides the slots; from the extras on, only for frames with rich subjects */
} pass_kind;

/* clang-format off */
#define FILE_OF(name) "highlight/" name ".frag.glsl"
#define SCENE {"u_scene_depth", DFX_IMAGE_SCENE_DEPTH}
#define DEPTHS(subjects) SCENE, {"u_atlas", subjects}, {"u_blockers", DFX_IMAGE_BLOCKERS}
#define CLASSES {"u_classes", DFX_IMAGE_CLASSES}
#define EDGES {"u_classes", DFX_IMAGE_EDGES}
#define WORDS {"u_words", DFX_IMAGE_WORDS}
#define ROWS {"u_rows", DFX_IMAGE_ROWS}
#define KEYS {"u_keys", DFX_IMAGE_KEYS}
#define SEEDS {"u_seeds", DFX_IMAGE_SEEDS}
#define MARKS DEPTHS(DFX_IMAGE_ATLAS), EDGES, ROWS, {"u_guide", DFX_IMAGE_CLASSES}
#define SHARED_MARKS DEPTHS(DFX_IMAGE_SHARED), KEYS, SEEDS, {"u_entries", DFX_IMAGE_ENTRIES}
#define EXTRAS {"u_extras", DFX_IMAGE_EXTRAS}
#define INSIDE {"u_inside", DFX_IMAGE_INSIDE}
#define PATTERN(number) {"u_pattern_" #number, DFX_IMAGE_PATTERNS + (number)}

static const pass_kind kinds[DFX_PASSES] = {
    [DFX_PASS_CLASSIFY] = {FILE_OF("classify"), DFX_IMAGE_CLASSES, OCCLUSION, {DEPTHS(DFX_IMAGE_ATLAS)}},
    [DFX_PASS_TALLY] = {FILE_OF("tally"), DFX_IMAGE_WORDS, 0, {CLASSES}},
    [DFX_PASS_COUNT] = {FILE_OF("count"), DFX_IMAGE_COUNTS, 0, {WORDS}},
    [DFX_PASS_EDGES] = {FILE_OF("edges"), DFX_IMAGE_EDGES, 0, {CLASSES}},
    [DFX_PASS_SCAN] = {FILE_OF("scan"), DFX_IMAGE_ROWS, 0, {EDGES}},
    [DFX_PASS_PACK] = {FILE_OF("pack"), DFX_IMAGE_WORDS, 0, {EDGES}},
    [DFX_PASS_ROWS] = {FILE_OF("rows"), DFX_IMAGE_ROWS, 0, {EDGES, WORDS}},
    [DFX_PASS_GUIDE] = {FILE_OF("guide"), DFX_IMAGE_CLASSES, 0, {ROWS}},
    [DFX_PASS_INSIDE] = {FILE_OF("inside"), DFX_IMAGE_INSIDE, 0, {EDGES}},
    [DFX_PASS_DIRECT] = {FILE_OF("direct"), DFX_IMAGE_TARGET, OCCLUSION | DFX_OPTION_SRGB, {MARKS}},
    [DFX_PASS_DIRECT_FILL] = {FILE_OF("direct_fill"), DFX_IMAGE_TARGET, DFX_OPTION_SRGB, {EDGES}},
    [DFX_PASS_LAYER] = {FILE_OF("layer"), DFX_IMAGE_LAYER, OCCLUSION | DFX_OPTION_RICH, {MARKS, EXTRAS, INSIDE}},
    [DFX_PASS_COMPOSITE] = {FILE_OF("composite"), DFX_IMAGE_TARGET,
                            DFX_OPTION_OFFSET_DEPTH | DFX_OPTION_SRGB | DFX_OPTION_RICH,
                            {{"u_layer", DFX_IMAGE_LAYER}, EXTRAS, PATTERN(0), PATTERN(1), PATTERN(2), PATTERN(3)}},
    [DFX_PASS_OWNER] = {FILE_OF("crowd/owner"), DFX_IMAGE_OWNERS, 0, {{"u_members", DFX_IMAGE_MEMBERS}}},
    [DFX_PASS_SHARED_CLASSIFY] = {FILE_OF("crowd/classify"), DFX_IMAGE_KEYS, OCCLUSION,
                                  {DEPTHS(DFX_IMAGE_SHARED), {"u_owners", DFX_IMAGE_OWNERS}}},
    [DFX_PASS_SHARED_COUNT] = {FILE_OF("crowd/count"), DFX_IMAGE_COUNTS, 0, {KEYS}},
    [DFX_PASS_SHARED_EDGES] = {FILE_OF("crowd/edges"), DFX_IMAGE_SEEDS, 0, {KEYS}},
    [DFX_PASS_SHARED_ROWS] = {FILE_OF("crowd/rows"), DFX_IMAGE_ENTRIES, 0, {SEEDS}},
    [DFX_PASS_SHARED_NEAR_ROWS] = {FILE_OF("crowd/rows"), DFX_IMAGE_NEAR_ENTRIES, 0, {SEEDS}},
    [DFX_PASS_SHARED_FAR_ROWS] = {FILE_OF("crowd/far_rows"), DFX_IMAGE_ENTRIES, 0,
                                  {{"u_entries", DFX_IMAGE_NEAR_ENTRIES}}},
    [DFX_PASS_SHARED_INSIDE] = {FILE_OF("crowd/inside"), DFX_IMAGE_INSIDE, 0, {KEYS}},
    [DFX_PASS_SHARED_DIRECT] = {FILE_OF("crowd/direct"), DFX_IMAGE_TARGET, OCCLUSION | DFX_OPTION_SRGB, {SHARED_MARKS}},
    [DFX_PASS_SHARED_LAYER] = {FILE_OF("crowd/layer"), DFX_IMAGE_LAYER, OCCLUSION | DFX_OPTION_RICH,
                               {SHARED_MARKS, EXTRAS, INSIDE}},
    [DFX_PASS_MASKS] = {FILE_OF("masks"), DFX_IMAGE_MASKS, 0, {CLASSES}},
    [DFX_PASS_SHARED_MASKS] = {FILE_OF("crowd/masks"), DFX_IMAGE_MASKS, 0, {KEYS}},
    [DFX_PASS_DEBUG_DEPTH] = {FILE_OF("debug_depth"), DFX_IMAGE_DEBUG, DEPTH, {SCENE}},
    [DFX_PASS_DEBUG_ATLAS] = {FILE_OF("debug_atlas"), DFX_IMAGE_DEBUG, 0, {EDGES}},
    [DFX_PASS_DEBUG_OVERLAY] = {FILE_OF("debug_overlay"), DFX_IMAGE_TARGET, DFX_OPTION_SRGB,
                                {{"u_debug", DFX_IMAGE_DEBUG}}}};
/* clang-format on */

void dfx_passes_begin(dfx_passes *passes) {
    const dfx_view *view = passes->view;
    const dfx_camera *camera = &view->camera;
    dfx_slots_begin(&passes->slots, view->viewport);
    passes->options = (view->color_space == DFX_COLOR_SRGB ? DFX_OPTION_SRGB : 0u) |
                      (view->flags & DFX_FRAME_OFFSET_DEPTH ? DFX_OPTION_OFFSET_DEPTH : 0u) |
                      (view->depth_mode == DFX_DEPTH_LOG ? DFX_OPTION_LOG_DEPTH : 0u) |
                      (dfx_view_is_scaled(view) ? DFX_OPTION_SCALED_DEPTH : 0u);
    memcpy(passes->constants, camera->unproject, sizeof camera->unproject);
    memcpy(passes->constants[4], camera->encoding, sizeof camera->encoding);
    memcpy(passes->constants[5], camera->forward, sizeof camera->forward);
    passes->constants[5][3] = camera->least_depth;
    const dfx_rect depth = view->depth_viewport;
    memcpy(
        passes->constants[6],
        (const float[]){(float)depth.x0, (float)depth.y0, (float)(depth.x1 - depth.x0), (float)(depth.y1 - depth.y0)},
        sizeof passes->constants[6]);
    passes->uploaded = passes->extras_uploaded = 0;
    passes->has_scene_depth = passes->has_layer = passes->has_masks = false;
}

static int32_t power_of_two_from(int32_t value) {
    int32_t power = 1;
    while (power < value) {
        power *= 2;
    }
    return power;
}

static dfx_image_desc sized(dfx_format format, int32_t width, int32_t height) {
    return (dfx_image_desc){format, width, height, DFX_FILTER_NEAREST};
}

static dfx_image_desc table_for(size_t capacity) {
    return sized(DFX_FORMAT_RGBA32F, DFX_SLOTS_IN_ROW * DFX_SLOT_TEXELS,
                 power_of_two_from((int32_t)(capacity / DFX_SLOTS_IN_ROW)));
}

dfx_image_desc dfx_passes_image_desc(const dfx_passes *passes, dfx_highlight_image image) {
    const dfx_slots *slots = &passes->slots;
    const int32_t width = slots->atlas.width;
    const int32_t height = slots->atlas.height;
    const dfx_rect screen = dfx_slots_screen(slots);
    switch (image) {
    case DFX_IMAGE_SLOTS:
        return table_for(slots->capacity);
    case DFX_IMAGE_EXTRAS:
        return table_for(slots->extras_capacity);
    case DFX_IMAGE_INSIDE:
        return sized(DFX_FORMAT_RGBA8, width, height / 4);
    case DFX_IMAGE_CLASSES:
    case DFX_IMAGE_EDGES:
        return sized(DFX_FORMAT_R32UI, width, height / 4);
    case DFX_IMAGE_WORDS:
        return sized(DFX_FORMAT_RGBA32UI, width / 32, height / 4);
    case DFX_IMAGE_ROWS:
        return sized(DFX_FORMAT_RGBA16I, width, height / 4);
    case DFX_IMAGE_SHARED:
        return sized(DFX_FORMAT_DEPTH32F_STENCIL8, width, height);
    case DFX_IMAGE_MEMBERS:
        return sized(DFX_FORMAT_RG8, width, height);
    case DFX_IMAGE_OWNERS:
        return sized(DFX_FORMAT_R32UI, width, height);
    case DFX_IMAGE_KEYS:
    case DFX_IMAGE_SEEDS:
    case DFX_IMAGE_NEAR_ENTRIES:
    case DFX_IMAGE_ENTRIES:
        return sized(DFX_FORMAT_RGBA32UI, width, height / 4);
    case DFX_IMAGE_LAYER:
        return sized(DFX_FORMAT_RGBA16I, width, height);
    case DFX_IMAGE_LAYER_DEPTH:
        return sized(DFX_FORMAT_OWN_DEPTH32F, width, height);
    case DFX_IMAGE_DEBUG:
        return sized(DFX_FORMAT_RGBA8, 2 * (screen.x1 * 2 / 5 + 1), screen.y1 * 2 / 5 + 1);
    case DFX_IMAGE_COUNTS:
        return sized(DFX_FORMAT_RGBA32UI, DFX_COUNTS_IN_ROW,
                     (DFX_MAX_MEASURED + 1) * DFX_COUNT_PARTS / DFX_COUNTS_IN_ROW);
    case DFX_IMAGE_MASKS:
    case DFX_IMAGE_TARGET:
        return sized(DFX_FORMAT_RG8, screen.x1, screen.y1);
    default:
        return sized(DFX_FORMAT_DEPTH32F, width, height);
    }
}

static void keep_first_error(dfx_backend *backend, dfx_result result) {
    backend->plan_result = backend->plan_result == DFX_OK ? result : backend->plan_result;
}

const dfx_image *dfx_passes_image(dfx_passes *passes, dfx_highlight_image image) {
    if (image == DFX_IMAGE_TARGET) {
        return passes->view->target;
    }
    if (passes->backend->plan_result == DFX_OK) {
        keep_first_error(passes->backend, dfx_image_ensure(passes->backend, &passes->images[image],
                                                           dfx_passes_image_desc(passes, image)));
    }
    return &passes->images[image];
}

_Static_assert(sizeof(dfx_slot) == sizeof(dfx_extras), "the two tables have one layout");

/* Whole rows of a table lie together in memory. */
static const dfx_image *upload_table(dfx_passes *passes, dfx_highlight_image image, const void *items, int32_t count,
                                     int32_t *uploaded) {
    if (!dfx_image_is(&passes->images[image], dfx_passes_image_desc(passes, image))) {
        *uploaded = 0;
    }
    const dfx_image *table = dfx_passes_image(passes, image);
    if (*uploaded < count) {
        const int32_t row = *uploaded / DFX_SLOTS_IN_ROW;
        const dfx_rect region = {0, row, dfx_min(count, DFX_SLOTS_IN_ROW) * DFX_SLOT_TEXELS,
                                 dfx_round_up(count, DFX_SLOTS_IN_ROW) / DFX_SLOTS_IN_ROW};
        dfx_plan_add(passes->backend, DFX_COMMAND_UPLOAD)->upload =
            (dfx_upload){table, region, (const char *)items + (size_t)row * DFX_SLOTS_IN_ROW * sizeof(dfx_slot)};
        *uploaded = count;
    }
    return table;
}

static const dfx_image *input_image(dfx_passes *passes, dfx_highlight_image image) {
    const dfx_view *view = passes->view;
    if (image == DFX_IMAGE_SCENE_DEPTH) {
        if (view->needs_copy && !passes->has_scene_depth) {
            keep_first_error(passes->backend, dfx_view_plan_depth_copy(passes->backend, view, &passes->images[image]));
            passes->has_scene_depth = true;
        }
        return view->needs_copy ? &passes->images[image] : view->scene_depth;
    }
    if (image == DFX_IMAGE_EXTRAS) {
        return upload_table(passes, image, passes->slots.extras, passes->slots.extras_count, &passes->extras_uploaded);
    }
    if (image >= DFX_IMAGE_PATTERNS && image < DFX_IMAGE_SLOTS) {
        return view->patterns[image - DFX_IMAGE_PATTERNS];
    }
    /* The others are made even if no slot needs them, since WebGL refuses an integer sampler with no fit texture. */
    bool is_optional = image == DFX_IMAGE_BLOCKERS || image == DFX_IMAGE_MEMBERS || image == DFX_IMAGE_INSIDE;
    return is_optional ? &passes->images[image] : dfx_passes_image(passes, image);
}

static const char *vertex_shader_of(dfx_pass pass) {
    if (pass == DFX_PASS_SHARED_CLASSIFY) {
        return "highlight/crowd/classify.vert.glsl";
    }
    return pass == DFX_PASS_CLASSIFY ? "highlight/classify.vert.glsl" : "highlight/quad.vert.glsl";
}

/* All but its input images and quads. `images` has those that it draws to. */
static dfx_draw describe(const dfx_passes *passes, dfx_pass pass, const dfx_image *images) {
    const pass_kind *kind = &kinds[pass];
    const dfx_highlight_image output = kind->output;
    const dfx_image_desc size = dfx_passes_image_desc(passes, output);
    const dfx_rect view = passes->view->viewport;
    dfx_draw draw = {
        .shader = {vertex_shader_of(pass), kind->fragment, passes->options & kind->options},
        .bindings = {.inputs = {{.name = "u_slots"}}, .blocks = {{"u_view", passes->constants, DFX_VIEW_VECTORS}}},
        .pass = {{view.x0, view.y0, view.x1 - view.x0, view.y1 - view.y0},
                 {0},
                 {size.width, size.height, 0, passes->view->top_first}},
        .output.color = &images[output],
        .viewport = {0, 0, size.width, size.height},
        .blend = output == DFX_IMAGE_MASKS ? DFX_BLEND_MAX : DFX_BLEND_OFF,
        .vertices = 4};
    bool is_bound = true;
    for (int i = 1; i < DFX_MAX_INPUTS; i++) {
        is_bound = is_bound && (kind->inputs[i - 1].image != DFX_IMAGE_EXTRAS || (passes->options & DFX_OPTION_RICH));
        draw.bindings.inputs[i].name = is_bound ? kind->inputs[i - 1].name : NULL;
    }
    if (output == DFX_IMAGE_TARGET) {
        draw.output.color = passes->view->target;
        draw.viewport = view;
        draw.blend = DFX_BLEND_OVER;
    } else if (output == DFX_IMAGE_LAYER) {
        draw.output.depth = &images[DFX_IMAGE_LAYER_DEPTH];
        draw.depth_test = DFX_DEPTH_TEST_GREATER;
    } else if (output == DFX_IMAGE_OWNERS) {
        draw.output.depth = &images[DFX_IMAGE_SHARED];
        draw.stencil = 1;
    }
    return draw;
}

bool dfx_slot_is_selected(const dfx_slot *slot, dfx_selection chosen) {
    int32_t flags = (int32_t)slot->flags;
    return (flags & chosen.needs) == chosen.needs && !(flags & chosen.rejects);
}

dfx_draw *dfx_passes_add(dfx_passes *passes, dfx_pass pass, dfx_placement placement) {
    const bool for_all = placement.at >= DFX_AT_REGION;
    dfx_selection chosen = placement.chosen;
    while (!for_all && chosen.first < chosen.end && !dfx_slot_is_selected(&passes->slots.items[chosen.first], chosen)) {
        chosen.first++;
    }
    if (!for_all && chosen.first == chosen.end) {
        return NULL;
    }
    dfx_draw draw = describe(passes, pass, passes->images);
    dfx_passes_image(passes, kinds[pass].output);
    draw.bindings.inputs[0].image =
        upload_table(passes, DFX_IMAGE_SLOTS, passes->slots.items, passes->slots.count, &passes->uploaded);
    for (int i = 1; i < DFX_MAX_INPUTS && draw.bindings.inputs[i].name; i++) {
        draw.bindings.inputs[i].image = input_image(passes, kinds[pass].inputs[i - 1].image);
    }
    memcpy(draw.pass[1], (const int32_t[]){placement.at, chosen.first, chosen.needs, chosen.rejects},
           sizeof draw.pass[1]);
    draw.pass[2][2] = placement.setting;
    memcpy(draw.pass[3], &placement.region, sizeof draw.pass[3]);
    draw.instances = for_all ? 1 : chosen.end - chosen.first;
    dfx_draw *added = &dfx_plan_add(passes->backend, DFX_COMMAND_DRAW)->draw;
    *added = draw;
    return added;
}

dfx_result dfx_passes_compile(dfx_passes *passes) {
    const uint32_t flags = passes->view->flags;
    dfx_image unmade[DFX_IMAGE_COUNT];
    for (dfx_highlight_image image = 0; image < DFX_IMAGE_COUNT; image++) {
        unmade[image] = (dfx_image){.desc = dfx_passes_image_desc(passes, image)};
    }
    const uint32_t options = passes->options;
    for (int variant = 0; variant < 4; variant++) {
        passes->options = options | (variant & 1 ? DFX_OPTION_BLOCKERS : 0u) | (variant & 2 ? DFX_OPTION_RICH : 0u);
        for (dfx_pass pass = 0; pass < DFX_PASSES; pass++) {
            if (pass < DFX_PASS_MASKS ||
                (flags & (pass < DFX_PASS_DEBUG_DEPTH ? DFX_FRAME_MASKS : DFX_FRAME_DEBUG_VIEW))) {
                dfx_plan_add(passes->backend, DFX_COMMAND_DRAW)->draw = describe(passes, pass, unmade);
            }
        }
    }
    return dfx_plan_compile(passes->backend);
}

void dfx_passes_release(dfx_passes *passes) {
    for (int i = 0; i < DFX_IMAGE_COUNT; i++) {
        dfx_image_release(passes->backend, &passes->images[i]);
    }
    dfx_slots_release(passes->backend->services, &passes->slots);
}
