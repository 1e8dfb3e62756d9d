#include "ground/crowds.h"

#include "core/arguments.h"
#include "ground/space.h"

#include <string.h>

enum {
    MOST_MEMBERS = 2 * DFX_MAX_ACTORS, /* those of this update, and of the last */
    INDEX_SIZE = 2 * MOST_MEMBERS,
    TURNS_AN_UPDATE = 16,
    MOST_UPDATES_A_TURN = 32,
    NEAR_CELLS = 100, /* twice this far from the centre, turns come a third as often */
    ENTRIES_A_ROW = 64,
    ENTRY_TEXELS = sizeof(dfx_member_entry) / sizeof(float[4])
};

static dfx_result end_turn(dfx_services *services, dfx_crowds *crowds, dfx_member *member) {
    dfx_turn *turn = &member->turn;
    if (turn->sheet) {
        turn->shot.slot = turn->slot;
        DFX_TRY(dfx_turns_add(services, &crowds->turns, turn));
        turn->sheet = NULL;
    }
    member->has_region = false;
    return DFX_OK;
}

/* ---- Finding an actor's member, in whatever order the game lists them */

static size_t bucket_of(uint64_t key) {
    return (size_t)(key * 0x9E3779B97F4A7C15u >> 48) % INDEX_SIZE;
}

static void index_member(dfx_crowds *crowds, size_t place) {
    size_t bucket = bucket_of(crowds->members[place].key);
    while (crowds->index[bucket]) {
        bucket = (bucket + 1) % INDEX_SIZE;
    }
    crowds->index[bucket] = (uint16_t)(place + 1);
}

static dfx_member *find_member(dfx_crowds *crowds, uint64_t key, uint32_t id) {
    for (size_t bucket = bucket_of(key); crowds->index[bucket]; bucket = (bucket + 1) % INDEX_SIZE) {
        dfx_member *member = &crowds->members[crowds->index[bucket] - 1];
        if (member->key == key && member->id == id) {
            return member;
        }
    }
    return NULL;
}

/* Where actors share an id, all but the first go by their place in the list. */
static dfx_member *claim_member(dfx_crowds *crowds, uint32_t id) {
    uint64_t key = id;
    dfx_member *member = find_member(crowds, key, id);
    if (member && member->is_listed) {
        key = (uint64_t)1 << 32 | crowds->listed;
        member = find_member(crowds, key, id);
    }
    if (!member) {
        member = &crowds->members[crowds->member_count];
        *member = dfx_member_new(id, crowds->member_count);
        member->key = key;
        index_member(crowds, crowds->member_count++);
    }
    member->is_listed = true;
    crowds->listed++;
    return member;
}

static dfx_result make_room(dfx_services *services, dfx_crowds *crowds, uint32_t count) {
    dfx_member *members =
        dfx_reserve(services, crowds->members, &crowds->member_capacity, crowds->member_count + count, sizeof *members);
    crowds->members = members ? members : crowds->members;
    dfx_member **drawn = dfx_reserve(services, crowds->drawn, &crowds->drawn_capacity, count, sizeof(dfx_member *));
    crowds->drawn = drawn ? drawn : crowds->drawn;
    dfx_member_entry *entries =
        dfx_reserve(services, crowds->entries, &crowds->entry_capacity, count + ENTRIES_A_ROW, sizeof *entries);
    crowds->entries = entries ? entries : crowds->entries;
    crowds->index = crowds->index ? crowds->index : dfx_allocate(services, INDEX_SIZE, sizeof *crowds->index);
    const bool has_quads = dfx_turns_quads(services, &crowds->turns, count);
    return members && drawn && entries && crowds->index && has_quads ? DFX_OK : DFX_ERROR_MEMORY;
}

/* Sets crowds->drawn, with NULL for an actor that cannot touch the layer. */
static dfx_result list_members(dfx_crowds *crowds, dfx_captures *captures, const dfx_actor *actors, uint32_t count,
                               const dfx_field_info *info, double rim) {
    dfx_services *services = captures->backend->services;
    for (uint32_t i = 0; i < count; i++) {
        dfx_actor actor;
        crowds->drawn[i] = NULL;
        if (dfx_shot_read_actor(services, &actor, (const void *)((const char *)actors + (size_t)i * actors->size),
                                info) != DFX_OK) {
            continue;
        }
        dfx_member *member = claim_member(crowds, actor.id);
        if (!dfx_member_move(member, &actor, info)) {
            DFX_TRY(end_turn(services, crowds, member));
            dfx_member_choose_region(services, member, captures->field, info, rim);
        }
        member->is_aloft = !dfx_member_may_touch(member);
        crowds->drawn[i] = member->is_aloft ? NULL : member;
    }
    return DFX_OK;
}

/* ---- Slots */

/* Those that nothing has been drawn to, and so have no top yet. */
static void take_back_slots(dfx_crowds *crowds, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        dfx_member *member = crowds->drawn[i];
        if (member && member->turn.sheet && member->turn.shot.capture.top == 0) {
            dfx_sheet_give_back(member->turn.sheet, member->turn.slot);
            member->turn.sheet = NULL;
        }
    }
}

/* Lists the new slots in the turns' quads. DFX_NOT_READY: they need a larger sheet. */
static dfx_result take_slots(dfx_crowds *crowds, dfx_captures *captures, uint32_t count, bool may_grow,
                             int32_t *taken) {
    dfx_services *services = captures->backend->services;
    dfx_crowd_sheet *sheet = &crowds->sheets[crowds->size];
    if (!sheet->taken) {
        DFX_TRY(dfx_sheet_make(services, sheet, DFX_SHEET_STRIP << crowds->size));
    }
    *taken = 0;
    for (uint32_t i = 0; i < count; i++) {
        dfx_member *member = crowds->drawn[i];
        if (!member || member->turn.sheet == sheet) {
            continue;
        }
        DFX_TRY(end_turn(services, crowds, member));
        member->has_region = true;
        member->turn.shot.capture.top = 0;
        member->turn.shot.capture.flags = 0;
        if (dfx_sheet_take(sheet, &member->turn.slot)) {
            member->turn.sheet = sheet;
            crowds->turns.quads[(*taken)++] = dfx_slot_quad_of(member->turn.slot, member->turn.slot);
        } else if (may_grow) {
            return DFX_NOT_READY;
        } else {
            crowds->drawn[i] = NULL;
            dfx_report(services, DFX_ERROR_LIMIT,
                       "the actors' boxes need more than a %dx%d texture, so some press nothing. Pass tighter boxes, "
                       "or fewer.",
                       (int)sheet->side, (int)sheet->side);
        }
    }
    return DFX_OK;
}

static dfx_result clear_slots(dfx_crowds *crowds, dfx_captures *captures, uint32_t count) {
    dfx_backend *backend = captures->backend;
    int32_t taken = 0;
    for (;; crowds->size++) {
        const bool may_grow =
            crowds->size + 1 < DFX_SHEET_SIZES && DFX_SHEET_STRIP << (crowds->size + 1) <= backend->max_image_size;
        const dfx_result result = take_slots(crowds, captures, count, may_grow, &taken);
        if (result != DFX_NOT_READY) {
            DFX_TRY(result);
            break;
        }
        take_back_slots(crowds, count);
    }
    dfx_crowd_sheet *sheet = &crowds->sheets[crowds->size];
    DFX_TRY(dfx_image_ensure(backend, &sheet->image,
                             (dfx_image_desc){DFX_FORMAT_DEPTH16, sheet->side, sheet->side, DFX_FILTER_NEAREST}));
    DFX_TRY(dfx_image_ensure(backend, &crowds->table,
                             (dfx_image_desc){DFX_FORMAT_RGBA32F, ENTRIES_A_ROW * ENTRY_TEXELS,
                                              DFX_MAX_ACTORS / ENTRIES_A_ROW, DFX_FILTER_NEAREST}));
    const dfx_draw draw = {
        .shader = {.fragment = "ground/erase.frag.glsl", .options = dfx_captures_are_reversed(captures)},
        .output.depth = &sheet->image,
        .viewport = {0, 0, sheet->side, sheet->side},
        .depth_test = DFX_DEPTH_TEST_ALWAYS};
    dfx_sheet_plan_quads(backend, draw, crowds->turns.quads, taken);
    return dfx_plan_run(backend);
}

/* ---- The capture */

static dfx_result open_capture(dfx_crowds *crowds, dfx_captures *captures, uint32_t count, const dfx_field_info *info) {
    const dfx_conventions *conventions = &captures->conventions;
    const bool reversed = dfx_captures_are_reversed(captures);
    for (uint32_t i = 0; i < count; i++) {
        dfx_member *member = crowds->drawn[i];
        crowds->entries[i] = member ? dfx_member_draw(member, info, conventions) : (dfx_member_entry){0};
    }
    for (int i = 0; i < 9; i++) {
        crowds->constants[i / 3][i % 3] = (float)info->axes[i / 3][i % 3];
    }
    crowds->constants[3][reversed] = conventions->clip_depth == DFX_CLIP_ZERO_TO_ONE ? 0.0f : -1.0f;
    crowds->constants[3][!reversed] = 1;
    crowds->constants[3][2] = (float)count;
    const dfx_rect rows = {0, 0, crowds->table.desc.width, ((int32_t)count + ENTRIES_A_ROW - 1) / ENTRIES_A_ROW};
    dfx_plan_add(captures->backend, DFX_COMMAND_UPLOAD)->upload = (dfx_upload){&crowds->table, rows, crowds->entries};
    DFX_TRY(dfx_plan_run(captures->backend));

    const dfx_crowd_sheet *sheet = &crowds->sheets[crowds->size];
    const dfx_aim aim = {.viewport = {0, 0, sheet->side, sheet->side}, .scissor = {0, 0, sheet->side, sheet->side}};
    DFX_TRY(dfx_capture_open(
        captures->backend,
        &(dfx_capture_pass){
            .output.depth = &sheet->image, .reversed = reversed, .has_own_camera = true, .aims = &aim, .count = 1}));
    captures->is_open = true;
    captures->open_kind = DFX_OPEN_ACTORS;
    return DFX_OK;
}

dfx_result dfx_crowds_begin(dfx_crowds *crowds, dfx_captures *captures, const dfx_actor *actors, uint32_t count,
                            double rim) {
    dfx_services *services = captures->backend->services;
    dfx_field_info info = {.size = sizeof info};
    captures->base_may_follow = false;
    DFX_TRY(dfx_require_closed(captures->backend));
    if (count == 0) {
        return DFX_NOT_READY;
    }
    DFX_TRY(DFX_READ_STRUCT(services, &(dfx_actor){0}, actors, dfx_actor, origin));
    if (count > DFX_MAX_ACTORS - crowds->listed) {
        return DFX_FAIL(services, DFX_ERROR_LIMIT,
                        "over %d actors in crowds since the last %s_update_ground. Call it once a frame, and press the "
                        "farthest with dfx_field_press.",
                        DFX_MAX_ACTORS, captures->backend->calls->prefix);
    }
    if (crowds->turns.surveyed.read_count >= DFX_MOMENTS || crowds->member_count + count > MOST_MEMBERS) {
        return DFX_NOT_READY;
    }
    DFX_TRY(dfx_field_get_info(captures->field, &info));
    DFX_TRY(make_room(services, crowds, count));
    DFX_TRY(list_members(crowds, captures, actors, count, &info, rim));
    uint32_t first = 0;
    while (first < count && !crowds->drawn[first]) {
        first++;
    }
    if (first == count) {
        return DFX_NOT_READY;
    }
    const dfx_result cleared = clear_slots(crowds, captures, count);
    if (cleared != DFX_OK) {
        take_back_slots(crowds, count);
        return cleared;
    }
    return open_capture(crowds, captures, count, &info);
}

dfx_result dfx_crowds_bindings(dfx_crowds *crowds, const dfx_captures *captures, dfx_bindings *bindings) {
    if (!captures->is_open || captures->open_kind != DFX_OPEN_ACTORS) {
        return DFX_FAIL(captures->backend->services, DFX_ERROR_ORDER,
                        "no crowd is being captured. Call it only after %s_begin_actors returned true.",
                        captures->backend->calls->prefix);
    }
    *bindings = (dfx_bindings){.inputs = {{"dfx_actors_texture", &crowds->table}},
                               .blocks = {{"dfx_actors_constants", crowds->constants, 4}}};
    return DFX_OK;
}

/* ---- Turns */

static float weight_of(const dfx_member *member, const double center[3]) {
    const double across = fabs((member->box.least[0] + member->box.most[0]) / 2 - center[0]);
    const double along = fabs((member->box.least[2] + member->box.most[2]) / 2 - center[2]);
    return member->turn.sheet ? 1 / (float)(NEAR_CELLS + (across > along ? across : along)) : 0;
}

static void share_turns(dfx_crowds *crowds, const dfx_ground_view *view, const dfx_field_info *info) {
    double world[3];
    double center[3];
    for (int axis = 0; axis < 3; axis++) {
        world[axis] = view->origin[axis] + view->center[axis];
    }
    dfx_own_point(info, world, center);
    for (int axis = 0; axis < 3; axis++) {
        center[axis] = (center[axis] + info->origin[axis]) / info->cell_size;
    }
    float total = FLT_MIN;
    for (size_t i = 0; i < crowds->member_count; i++) {
        total += crowds->members[i].share = weight_of(&crowds->members[i], center);
    }
    for (dfx_member *member = crowds->members; member < crowds->members + crowds->member_count; member++) {
        const float share = dfx_maxf(member->share / total * TURNS_AN_UPDATE, 1.0f / MOST_UPDATES_A_TURN);
        member->share = dfx_minf(share, 1);
        member->credit += member->share;
    }
}

static void forget_absent(dfx_crowds *crowds) {
    size_t kept = 0;
    for (size_t i = 0; i < crowds->member_count; i++) {
        dfx_member *member = &crowds->members[i];
        if (member->is_listed || member->turn.sheet) {
            member->is_listed = false;
            if (kept++ < i) {
                crowds->members[kept - 1] = *member;
            }
        }
    }
    if (kept < crowds->member_count) {
        memset(crowds->index, 0, INDEX_SIZE * sizeof *crowds->index);
        for (size_t i = 0; i < kept; i++) {
            index_member(crowds, i);
        }
    }
    crowds->member_count = kept;
    crowds->listed = 0;
}

dfx_result dfx_crowds_end_turns(dfx_crowds *crowds, dfx_captures *captures, const dfx_ground_view *view, bool all) {
    for (int32_t size = 0; size < crowds->size; size++) {
        if (crowds->sheets[size].slots == 0) {
            dfx_sheet_release(captures->backend, &crowds->sheets[size]);
        }
    }
    if (crowds->member_count == 0) {
        return DFX_OK;
    }
    dfx_field_info info = {.size = sizeof info};
    dfx_result result = dfx_field_get_info(captures->field, &info);
    share_turns(crowds, view, &info);
    for (dfx_member *member = crowds->members; member < crowds->members + crowds->member_count; member++) {
        const bool is_late = info.time - member->since >= DFX_LONGEST_TURN;
        if (result == DFX_OK && (all || is_late || member->credit >= 1 || !member->is_listed)) {
            member->credit = member->credit >= 1 ? fmodf(member->credit, 1) : member->credit;
            result = end_turn(captures->backend->services, crowds, member);
        }
    }
    forget_absent(crowds);
    return result;
}

void dfx_crowds_release(dfx_crowds *crowds, dfx_backend *backend) {
    for (int size = 0; size < DFX_SHEET_SIZES; size++) {
        dfx_sheet_release(backend, &crowds->sheets[size]);
    }
    dfx_turns_release(&crowds->turns, backend);
    dfx_image_release(backend, &crowds->table);
    dfx_release(backend->services, crowds->members);
    dfx_release(backend->services, crowds->index);
    dfx_release(backend->services, crowds->drawn);
    dfx_release(backend->services, crowds->entries);
}
