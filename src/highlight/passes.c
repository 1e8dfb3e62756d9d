#include "highlight/passes.h"

#include <string.h>

typedef enum shader {
    CLASSIFY,
    TALLY,
    COUNT,
    MASKS,
    SCAN,
    PACK,
    ROWS,
    GUIDE,
    DIRECT,
    WIPE,
    LAYER,
    COMPOSITE,
    DEBUG_DEPTH,
    DEBUG_ATLAS,
    DEBUG_OVERLAY
} shader;

#define SHADER(name)                                                                                                   \
    { "highlight/quad.vert.glsl", "highlight/" name ".frag.glsl" }
const dfx_shader_desc dfx_highlight_shaders[DFX_HIGHLIGHT_SHADERS] = {
    SHADER("classify"), SHADER("tally"),     SHADER("count"),       SHADER("masks"),       SHADER("scan"),
    SHADER("pack"),     SHADER("rows"),      SHADER("guide"),       SHADER("direct"),      SHADER("wipe"),
    SHADER("layer"),    SHADER("composite"), SHADER("debug_depth"), SHADER("debug_atlas"), SHADER("debug_overlay")};

const char *const dfx_highlight_samplers[DFX_SAMPLED_IMAGES] = {"u_scene_depth", "u_slots", "u_atlas", "u_blockers",
                                                                "u_classes",     "u_words", "u_rows",  "u_guide",
                                                                "u_layer",       "u_debug"};

/* Where shaders/highlight/quad.vert.glsl puts a slot's quad. */
typedef enum place {
    AT_CLASSES,
    AT_WORDS,
    AT_ROWS,
    AT_GUIDE,
    AT_COUNTS,
    AT_BODY,
    AT_EXTENT,
    AT_PANEL,
    AT_REGION,
    AT_SURROUNDINGS
} place;

typedef struct planner {
    dfx_pass_list *list;
    const dfx_slots *slots;
    uint32_t options;
} planner;

/* Which slots a pass draws: those from `first` on with all of `needs` and none of `rejects`. */
typedef struct selection {
    int32_t first;
    int32_t needs, rejects;
} selection;

static int32_t power_of_two_from(int32_t value) {
    int32_t power = 1;
    while (power < value) {
        power *= 2;
    }
    return power;
}

dfx_image_desc dfx_highlight_image(const dfx_slots *slots, dfx_image image) {
    int32_t width = slots->atlas.width;
    int32_t height = slots->atlas.height;
    dfx_rect view = slots->viewport;
    switch (image) {
    case DFX_IMAGE_SLOTS:
        return (dfx_image_desc){DFX_FORMAT_RGBA32F, DFX_SLOTS_IN_ROW * DFX_SLOT_TEXELS,
                                power_of_two_from((int32_t)(slots->capacity / DFX_SLOTS_IN_ROW))};
    case DFX_IMAGE_CLASSES:
    case DFX_IMAGE_GUIDE:
        return (dfx_image_desc){DFX_FORMAT_R32UI, width, height / 4};
    case DFX_IMAGE_WORDS:
        return (dfx_image_desc){DFX_FORMAT_RGBA32UI, width / 32, height / 4};
    case DFX_IMAGE_ROWS:
        return (dfx_image_desc){DFX_FORMAT_RGBA16I, width, height / 4};
    case DFX_IMAGE_LAYER:
        return (dfx_image_desc){DFX_FORMAT_R32UI, width, height};
    case DFX_IMAGE_DEBUG:
        return (dfx_image_desc){DFX_FORMAT_RGBA8, 2 * ((view.x1 - view.x0) * 2 / 5 + 1),
                                (view.y1 - view.y0) * 2 / 5 + 1};
    case DFX_IMAGE_COUNTS:
        return (dfx_image_desc){DFX_FORMAT_RGBA32UI, DFX_COUNTS_IN_ROW,
                                DFX_MAX_MEASURED * DFX_COUNTS_PER_SUBJECT / DFX_COUNTS_IN_ROW};
    case DFX_IMAGE_MASKS:
    case DFX_IMAGE_TARGET:
        return (dfx_image_desc){DFX_FORMAT_RG8, view.x1 - view.x0, view.y1 - view.y0};
    default:
        return (dfx_image_desc){DFX_FORMAT_DEPTH32F, width, height};
    }
}

void dfx_highlight_view_constants(const dfx_camera *camera, float constants[DFX_VIEW_VECTORS][4]) {
    memcpy(constants, camera->unproject, sizeof camera->unproject);
    memcpy(constants[4], camera->encoding, sizeof camera->encoding);
    memcpy(constants[5], camera->forward, sizeof camera->forward);
    constants[5][3] = camera->least_depth;
}

static bool is_selected(const dfx_slot *slot, selection chosen) {
    int32_t flags = (int32_t)slot->flags;
    return (flags & chosen.needs) == chosen.needs && !(flags & chosen.rejects);
}

/* The box round the selected slots, and the sum of their areas. */
static dfx_rect cover(const dfx_slots *slots, selection chosen, int64_t *area) {
    dfx_rect box = {0};
    *area = 0;
    for (int32_t i = chosen.first; i < slots->count; i++) {
        if (is_selected(&slots->items[i], chosen)) {
            dfx_rect extent = dfx_slot_extent(slots, &slots->items[i]);
            box = dfx_rect_unite(box, extent);
            *area += dfx_rect_area(extent);
        }
    }
    return box;
}

/* So that a change of options builds no program again that would come out the same. */
static uint32_t options_used_by(shader program) {
    const uint32_t occlusion = DFX_OPTION_OFFSET_DEPTH | DFX_OPTION_BLOCKERS | DFX_OPTION_LOG_DEPTH;
    switch (program) {
    case CLASSIFY:
    case LAYER:
        return occlusion;
    case DIRECT:
        return occlusion | DFX_OPTION_SRGB;
    case COMPOSITE:
        return DFX_OPTION_OFFSET_DEPTH | DFX_OPTION_SRGB;
    case DEBUG_DEPTH:
        return DFX_OPTION_LOG_DEPTH;
    case DEBUG_OVERLAY:
        return DFX_OPTION_SRGB;
    default:
        return 0;
    }
}

static dfx_pass *add(const planner *plan, shader program, dfx_image output, dfx_merge merge, place where,
                     selection chosen) {
    dfx_rect view = plan->slots->viewport;
    dfx_image_desc size = dfx_highlight_image(plan->slots, output);
    dfx_pass *pass = &plan->list->passes[plan->list->count++];
    *pass = (dfx_pass){.shader = (int)program,
                       .output = (int)output,
                       .variant = plan->options & options_used_by(program),
                       .merge = merge,
                       .quads = where == AT_REGION ? 1 : plan->slots->count - chosen.first,
                       .constants = {{view.x0, view.y0, view.x1 - view.x0, view.y1 - view.y0},
                                     {(int32_t)where, chosen.first, chosen.needs, chosen.rejects},
                                     {size.width, size.height, 0, 0}}};
    plan->list->images |= 1u << output;
    return pass;
}

/* NULL when no slot in the atlas is selected. */
static dfx_pass *add_for_slots(const planner *plan, shader program, dfx_image output, dfx_merge merge, place where,
                               int32_t needs, int32_t rejects) {
    selection chosen = {plan->slots->flushed, needs, rejects};
    for (; chosen.first < plan->slots->count; chosen.first++) {
        if (is_selected(&plan->slots->items[chosen.first], chosen)) {
            return add(plan, program, output, merge, where, chosen);
        }
    }
    return NULL;
}

static void set_region(dfx_pass *pass, dfx_rect region) {
    memcpy(pass->constants[3], &region, sizeof region);
}

static void plan_atlas(const planner *plan) {
    const dfx_merge replace = DFX_MERGE_REPLACE;
    add_for_slots(plan, CLASSIFY, DFX_IMAGE_CLASSES, replace, AT_CLASSES, 0, 0);
    add_for_slots(plan, TALLY, DFX_IMAGE_WORDS, replace, AT_WORDS, DFX_SLOT_MEASURED, 0);
    add_for_slots(plan, COUNT, DFX_IMAGE_COUNTS, replace, AT_COUNTS, DFX_SLOT_MEASURED, 0);
    if (plan->options & DFX_OPTION_MASKS) {
        selection all = {plan->slots->flushed, 0, 0};
        add(plan, MASKS, DFX_IMAGE_MASKS, DFX_MERGE_MAX, AT_BODY, all)->clears = plan->slots->flushed == 0;
    }
    add_for_slots(plan, SCAN, DFX_IMAGE_ROWS, replace, AT_ROWS, DFX_SLOT_LINE, DFX_SLOT_GUIDED);
    add_for_slots(plan, PACK, DFX_IMAGE_WORDS, replace, AT_WORDS, DFX_SLOT_GUIDED, 0);
    add_for_slots(plan, ROWS, DFX_IMAGE_ROWS, replace, AT_ROWS, DFX_SLOT_GUIDED, 0);
    add_for_slots(plan, GUIDE, DFX_IMAGE_GUIDE, replace, AT_GUIDE, DFX_SLOT_GUIDED, 0);
}

static void plan_layer(const planner *plan, bool last) {
    selection layered = {0, 0, DFX_SLOT_ALONE};
    int64_t area = 0;
    dfx_rect box = last ? cover(plan->slots, layered, &area) : (dfx_rect){0};
    bool first = plan->slots->flushed == 0;
    bool wipes = first && area > 0 && 4 * area < dfx_rect_area(plan->slots->viewport);
    if (wipes) {
        add(plan, WIPE, DFX_IMAGE_LAYER, DFX_MERGE_RESET, AT_SURROUNDINGS, layered);
    }
    dfx_pass *layer = add_for_slots(plan, LAYER, DFX_IMAGE_LAYER, DFX_MERGE_NEAREST, AT_EXTENT, 0, DFX_SLOT_ALONE);
    if (layer) {
        layer->clears = first && !wipes;
    }
    if (area > 0) {
        place where = area > dfx_rect_area(box) ? AT_REGION : AT_EXTENT;
        set_region(add(plan, COMPOSITE, DFX_IMAGE_TARGET, DFX_MERGE_OVER, where, layered), box);
    }
    plan->list->images |= layer ? 1u << DFX_IMAGE_LAYER_DEPTH : 0;
}

/* The panels go through an image of their own, since the target may have scene depth attached. */
static void plan_debug_view(const planner *plan) {
    const selection none = {0};
    dfx_image_desc size = dfx_highlight_image(plan->slots, DFX_IMAGE_DEBUG);
    dfx_rect panels = {0, 0, size.width, size.height};
    set_region(add(plan, DEBUG_DEPTH, DFX_IMAGE_DEBUG, DFX_MERGE_REPLACE, AT_REGION, none), panels);
    dfx_pass *atlas = add_for_slots(plan, DEBUG_ATLAS, DFX_IMAGE_DEBUG, DFX_MERGE_REPLACE, AT_PANEL, 0, 0);
    if (atlas) {
        set_region(atlas, plan->slots->atlas.used);
    }
    set_region(add(plan, DEBUG_OVERLAY, DFX_IMAGE_TARGET, DFX_MERGE_OVER, AT_REGION, none), panels);
}

void dfx_highlight_plan(dfx_pass_list *list, dfx_slots *slots, uint32_t options, bool last) {
    const planner plan = {list, slots, options};
    list->count = 0;
    list->images = 0;
    if (last && slots->flushed == 0 && (options & DFX_OPTION_DIRECT)) {
        dfx_slots_mark_alone(slots);
    }
    plan_atlas(&plan);
    add_for_slots(&plan, DIRECT, DFX_IMAGE_TARGET, DFX_MERGE_OVER, AT_EXTENT, DFX_SLOT_ALONE, 0);
    plan_layer(&plan, last);
    if (last && (options & DFX_OPTION_DEBUG_VIEW)) {
        plan_debug_view(&plan);
    }
    if (list->count > 0) {
        /* Shaders declare these whether or not a slot needs them, and WebGL refuses a sampler with no fit texture. */
        list->images |= 1u << DFX_IMAGE_SLOTS | 1u << DFX_IMAGE_CLASSES | 1u << DFX_IMAGE_ROWS | 1u << DFX_IMAGE_GUIDE;
    }
    list->images &= ~(1u << DFX_IMAGE_TARGET);
}
