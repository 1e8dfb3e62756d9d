#include "highlight/list.h"

#include "core/arguments.h"
#include "highlight/style.h"

#include <string.h>

enum {
    MOST_LISTED = 1 << 20, /* subjects and members, on screen or not */
    /* The atlas costs the sum of the boxes, and the shared image the screen, but keeps only the nearest subject. It
     * takes over from this many subjects, if their boxes and lines cover the screen this many times. */
    SHARED_FROM_COUNT = 100,
    SHARED_FROM_SCREENS = 2
};

/* One call's work. */
typedef struct reading {
    dfx_list *list;
    dfx_frame *frame;
    dfx_services *services;
    dfx_highlights game;
    size_t count;    /* of list->placed */
    size_t subjects; /* the first of them, which are drawn one by one and are on screen */
    const dfx_style *last_style;
    dfx_described last; /* that style */
    bool has_ids;
    dfx_result result;
} reading;

/* An array's elements lie as far apart as the first says that it is long. */
static const void *element(const void *array, size_t index) {
    uint32_t size = 0;
    memcpy(&size, array, sizeof size);
    return (const char *)array + index * size;
}

static dfx_result check_array(dfx_services *services, const char *name, const void *array, size_t count, size_t least,
                              size_t most) {
    uint32_t size = 0;
    if (count > MOST_LISTED) {
        return DFX_FAIL(services, DFX_ERROR_LIMIT, "there are over %d %s. List fewer.", MOST_LISTED, name);
    }
    if (count > 0 && array) {
        memcpy(&size, array, sizeof size);
    }
    if (count > 0 && (size < least || size > most)) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT,
                        "%s is NULL, or its first size is wrong. Pass an array, each with its size set to sizeof it.",
                        name);
    }
    return DFX_OK;
}

static dfx_result check_marks(dfx_services *services, const char *name, const dfx_mark *marks, size_t count) {
    return check_array(services, name, marks, count, DFX_END_OF(dfx_mark, style), sizeof(dfx_mark));
}

static dfx_result read_crowd(reading *now, size_t index, dfx_crowd *crowd) {
    DFX_TRY(DFX_READ_STRUCT(now->services, crowd, element(now->game.crowds, index), dfx_crowd, members));
    return check_marks(now->services, "crowd.members", crowd->members, crowd->count);
}

/* Checks the lists, and makes room for all that is in them. */
static dfx_result read_lists(reading *now, const dfx_highlights *given) {
    dfx_services *services = now->services;
    dfx_highlights *game = &now->game;
    DFX_TRY(DFX_READ_STRUCT(services, game, given, dfx_highlights, crowd_count));
    DFX_TRY(check_marks(services, "subjects", game->subjects, game->subject_count));
    DFX_TRY(check_array(services, "crowds", game->crowds, game->crowd_count, DFX_END_OF(dfx_crowd, members),
                        sizeof(dfx_crowd)));
    if ((game->subject_count > 0 && !game->draw_subject) || (game->crowd_count > 0 && !game->draw_crowd)) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT, "%s is NULL. Pass the function that draws one.",
                        game->subject_count > 0 && !game->draw_subject ? "draw_subject" : "draw_crowd");
    }
    size_t count = game->subject_count;
    for (size_t i = 0; i < game->crowd_count && count <= MOST_LISTED; i++) {
        dfx_crowd crowd;
        DFX_TRY(read_crowd(now, i, &crowd));
        count += crowd.count;
    }
    if (count > MOST_LISTED) {
        return DFX_FAIL(services, DFX_ERROR_LIMIT, "over %d subjects and members are listed. List fewer.", MOST_LISTED);
    }
    dfx_list *list = now->list;
    dfx_placed *placed = dfx_reserve(services, list->placed, &list->placed_capacity, count + 1, sizeof *placed);
    list->placed = placed ? placed : list->placed;
    dfx_aim *aims =
        placed ? dfx_reserve(services, list->aims, &list->aim_capacity, game->subject_count + 1, sizeof *aims) : NULL;
    list->aims = aims ? aims : list->aims;
    return aims ? DFX_OK : DFX_ERROR_MEMORY;
}

static dfx_result place_mark(reading *now, const void *given, bool needs_box, dfx_placed *placed) {
    dfx_frame *frame = now->frame;
    dfx_subject subject;
    const dfx_style *style = NULL;
    const uint32_t position = frame->given++;
    DFX_TRY(dfx_mark_read(now->services, &subject, &style, given));
    if (needs_box && !dfx_subject_has_bounds(&subject)) {
        return DFX_FAIL(now->services, DFX_ERROR_ARGUMENT,
                        "a crowd's member has no box. Set its min and max, which may be loose.");
    }
    if (!style || style != now->last_style) {
        DFX_TRY(dfx_subject_describe(now->services, frame->passes.view, style, &now->last));
        now->last_style = style;
    }
    if (subject.id && !now->has_ids) {
        DFX_TRY(dfx_tallies_reserve(now->services, &frame->tallies, 0, true));
        now->has_ids = true;
    }
    DFX_TRY(dfx_subject_place(&frame->passes, &frame->tallies, &now->last, subject, position, placed));
    if (dfx_rect_is_empty(placed->body)) {
        dfx_tallies_add_off_screen(&frame->tallies, subject.id);
    }
    return DFX_OK;
}

/* One that is refused has no look and no body. */
static const dfx_placed *place_next(reading *now, const dfx_mark *marks, uint32_t index, bool needs_box) {
    dfx_placed *placed = &now->list->placed[now->count++];
    dfx_result result = place_mark(now, element(marks, index), needs_box, placed);
    if (result != DFX_OK) {
        *placed = (dfx_placed){.slot.min_gap = 1};
        now->result = now->result == DFX_OK ? result : now->result;
    }
    placed->index = index;
    return placed;
}

static bool shows_through(const dfx_placed *placed) {
    return (uint32_t)placed->slot.flags & DFX_SLOT_THROUGH;
}

/* Would these cost the atlas too much? What shows through others stays there in any case. */
static bool is_throng(const reading *now, bool only_measured) {
    const dfx_rect screen = dfx_slots_screen(&now->frame->passes.slots);
    size_t count = 0;
    int64_t area = 0;
    for (const dfx_placed *placed = now->list->placed; placed < now->list->placed + now->subjects; placed++) {
        if (!shows_through(placed) && (placed->tally.id || !only_measured)) {
            count++;
            area +=
                dfx_rect_area(dfx_rect_intersect(dfx_rect_grow(placed->body, dfx_slot_reach(&placed->slot)), screen));
        }
    }
    return count >= SHARED_FROM_COUNT && area > SHARED_FROM_SCREENS * dfx_rect_area(screen);
}

/* Those that go to the shared image are left with no body. */
static dfx_result capture_shared(reading *now) {
    dfx_frame *frame = now->frame;
    dfx_shared *shared = &frame->shared;
    const bool shares = is_throng(now, false);
    const bool shares_measured = shares && is_throng(now, true);
    shared->count = shared->subjects = 0;
    for (const dfx_placed *placed = now->list->placed; shares && placed < now->list->placed + now->subjects; placed++) {
        if (!shows_through(placed) && (shares_measured || !placed->tally.id)) {
            DFX_TRY(dfx_shared_add(now->services, shared, placed, 1, placed->index, false));
        }
    }
    const size_t sharing = shared->count;
    for (uint32_t index = 0; index < now->game.crowd_count; index++) {
        dfx_crowd crowd;
        DFX_TRY(read_crowd(now, index, &crowd));
        const dfx_placed *members = &now->list->placed[now->count];
        for (uint32_t i = 0; i < crowd.count; i++) {
            place_next(now, crowd.members, i, true);
        }
        DFX_TRY(dfx_shared_add(now->services, shared, members, crowd.count, index, true));
    }
    DFX_TRY(dfx_tallies_reserve(now->services, &frame->tallies, now->count, now->has_ids));
    if (shared->count == 0) {
        return DFX_OK;
    }
    DFX_TRY(dfx_frame_flush(frame));
    DFX_TRY(dfx_shared_capture(shared, &frame->passes, &frame->tallies, &now->game));
    for (size_t i = 0; i < sharing; i++) {
        now->list->placed[shared->draws[i].members - now->list->placed].body = (dfx_rect){0};
    }
    return dfx_frame_run(frame);
}

static dfx_result run_capture(reading *now, dfx_capture_pass capture, void (*draw)(void *, uint32_t), void *user) {
    capture.draw = draw;
    capture.user = user;
    dfx_plan_add(now->frame->passes.backend, DFX_COMMAND_CAPTURE)->capture = capture;
    return dfx_frame_run(now->frame);
}

/* Draws the slots from `first` on. */
static dfx_result fill_atlas(reading *now, int32_t first) {
    dfx_capture_pass capture;
    if (first == now->frame->passes.slots.count) {
        return DFX_OK;
    }
    DFX_TRY(dfx_frame_aim_atlas(now->frame, first, now->list->aims, &capture));
    return run_capture(now, capture, now->game.draw_subject, now->game.user);
}

static dfx_result capture_in_atlas(reading *now) {
    dfx_frame *frame = now->frame;
    dfx_slots *slots = &frame->passes.slots;
    int32_t first = slots->count;
    dfx_result result = DFX_OK;
    for (const dfx_placed *placed = now->list->placed; placed < now->list->placed + now->subjects; placed++) {
        if (dfx_rect_is_empty(placed->body)) {
            continue;
        }
        result = dfx_slots_reserve(now->services, slots, 1);
        if (result != DFX_OK) {
            break;
        }
        while (!dfx_frame_add(frame, placed, &now->list->aims[slots->count - first])) {
            DFX_TRY(fill_atlas(now, first));
            DFX_TRY(dfx_frame_flush(frame));
            first = slots->count;
        }
    }
    DFX_TRY(fill_atlas(now, first));
    return result;
}

static void draw_blockers(void *user, uint32_t index) {
    const dfx_highlights *game = user;
    (void)index;
    game->draw_blockers(game->user);
}

dfx_result dfx_list_capture(dfx_list *list, dfx_frame *frame, const dfx_highlights *given) {
    reading now = {.list = list, .frame = frame, .services = frame->passes.backend->services};
    DFX_TRY(read_lists(&now, given));
    if (now.game.draw_blockers) {
        dfx_aim aim;
        dfx_capture_pass capture;
        DFX_TRY(dfx_frame_aim_blockers(frame, &aim, &capture));
        DFX_TRY(run_capture(&now, capture, draw_blockers, &now.game));
    }
    for (uint32_t i = 0; i < now.game.subject_count; i++) {
        now.count -= dfx_rect_is_empty(place_next(&now, now.game.subjects, i, false)->body);
    }
    now.subjects = now.count;
    DFX_TRY(capture_shared(&now));
    DFX_TRY(capture_in_atlas(&now));
    return now.result;
}

void dfx_list_release(dfx_services *services, dfx_list *list) {
    dfx_release(services, list->placed);
    dfx_release(services, list->aims);
}
