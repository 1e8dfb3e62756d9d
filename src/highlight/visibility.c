#include "highlight/visibility.h"

#include "core/arguments.h"

enum {
    CHECK_EVERY = 61,   /* frames; a prime, so that views that take turns are all checked */
    WATCHED_FRAMES = 8, /* after a box was widened, to see whether that was enough */
    MOST_SLACK = 6
};

dfx_result dfx_tallies_begin(dfx_backend *backend, dfx_tallies *tallies, uint32_t number) {
    const uint64_t sequence = tallies->frame.sequence + 1;
    tallies->frame = (dfx_measurement){.sequence = sequence, .frame = number ? number : (uint32_t)sequence};
    tallies->open = NULL;
    DFX_TRY(dfx_tallies_collect(backend, tallies, false));
    for (int i = DFX_TALLIES_IN_FLIGHT; i-- > 0;) {
        tallies->open = tallies->batches[i].readback.is_pending ? tallies->open : &tallies->batches[i];
    }
    tallies->checks_all = sequence % CHECK_EVERY == 1 || sequence <= tallies->watch_until;
    if (tallies->open) {
        tallies->open->frame = tallies->frame;
        tallies->open->count = 0;
        tallies->open->texels = 0;
    }
    return DFX_OK;
}

dfx_result dfx_tallies_reserve(dfx_services *services, dfx_tallies *tallies, size_t count, bool has_ids) {
    if (has_ids && !tallies->measurements) {
        tallies->measurements = dfx_allocate(services, 1, sizeof *tallies->measurements);
        if (!tallies->measurements) {
            return DFX_ERROR_MEMORY;
        }
    }
    dfx_tally_batch *batch = tallies->open;
    if (!batch || count == 0 || !(has_ids || tallies->checks_all)) {
        return DFX_OK;
    }
    dfx_tally *items = dfx_reserve(services, batch->tallies, &batch->capacity, batch->count + count, sizeof *items);
    batch->tallies = items ? items : batch->tallies;
    return items ? DFX_OK : DFX_ERROR_MEMORY;
}

static size_t slack_index(uint32_t id, uint32_t position) {
    return ((id ? id : ~position) * 2654435761u >> 16) % DFX_SLACKS;
}

uint8_t dfx_tallies_loosen(const dfx_tallies *tallies, dfx_subject *subject, uint32_t position) {
    const uint8_t slack = tallies->slacks[slack_index(subject->id, position)];
    if (slack > 0) {
        float longest = 0;
        for (int axis = 0; axis < 3; axis++) {
            longest = dfx_maxf(longest, subject->max[axis] - subject->min[axis]);
        }
        const float margin = dfx_minf(longest, 1e30f) * (float)(1 << slack) / 4;
        for (int axis = 0; axis < 3; axis++) {
            subject->min[axis] -= margin;
            subject->max[axis] += margin;
        }
    }
    return slack;
}

void dfx_tallies_add(dfx_tallies *tallies, dfx_slot *slot, dfx_tally tally) {
    dfx_tally_batch *batch = tallies->open;
    if (!batch || !(tally.id || tallies->checks_all)) {
        return;
    }
    tally.parts = slot->body[3] - slot->body[1] >= DFX_ROWS_FOR_PARTS ? DFX_COUNT_PARTS : 1;
    tally.first_count = dfx_round_up(batch->texels, tally.parts);
    batch->texels = tally.first_count + tally.parts;
    batch->tallies[batch->count++] = tally;
    slot->first_count = (float)tally.first_count;
    slot->flags += DFX_SLOT_TALLIED;
}

void dfx_tallies_add_off_screen(dfx_tallies *tallies, uint32_t id) {
    if (id) {
        dfx_measurement nothing = tallies->frame;
        nothing.id = id;
        dfx_measurements_record(tallies->measurements, &nothing);
    }
}

static dfx_rect region_of(const dfx_tally_batch *batch) {
    return (dfx_rect){0, 0, dfx_min(batch->texels, DFX_COUNTS_IN_ROW),
                      dfx_round_up(batch->texels, DFX_COUNTS_IN_ROW) / DFX_COUNTS_IN_ROW};
}

void dfx_tallies_plan_read(dfx_backend *backend, dfx_tallies *tallies, const dfx_image *counts) {
    dfx_tally_batch *batch = tallies->open;
    if (batch && batch->count > 0) {
        dfx_plan_add(backend, DFX_COMMAND_READ)->read = (dfx_read){counts, region_of(batch), &batch->readback};
    }
}

/* It is about an earlier frame, so it is no error of the call that is running. */
static void tell_once(dfx_services *services, bool *told, const dfx_tally *tally, const char *what) {
    if (!*told) {
        const dfx_result first_error = services->first_error;
        dfx_report(services, DFX_ERROR_ARGUMENT, "subject %u of an earlier frame, with id %u, %s",
                   (unsigned)tally->position, (unsigned)tally->id, what);
        services->first_error = first_error;
        *told = true;
    }
}

static void widen(dfx_services *services, dfx_tallies *tallies, const dfx_tally *tally) {
    uint8_t *slack = &tallies->slacks[slack_index(tally->id, tally->position)];
    if (*slack == tally->slack && *slack < MOST_SLACK) {
        ++*slack;
        tallies->watch_until = tallies->frame.sequence + WATCHED_FRAMES;
    }
    tell_once(services, &tallies->told_of_box, tally,
              "was drawn beyond its box, and cut off there. The library now allows it a wider one, which costs time. "
              "Pass a box round its current pose.");
}

static void record_batch(dfx_services *services, dfx_tallies *tallies, const dfx_tally_batch *batch) {
    const dfx_tally *missing[2] = {NULL, NULL}; /* of the atlas, and of the shared image */
    uint32_t shared_pixels = 0;
    for (size_t i = 0; i < batch->count; i++) {
        const dfx_tally *tally = &batch->tallies[i];
        dfx_measurement measurement = batch->frame;
        uint32_t on_rim = 0;
        for (int32_t part = tally->first_count; part < tally->first_count + tally->parts; part++) {
            measurement.covered += tallies->counts[part][0];
            measurement.hidden += tallies->counts[part][1];
            on_rim += tallies->counts[part][2];
        }
        measurement.id = tally->id;
        if (tally->id) {
            dfx_measurements_record(tallies->measurements, &measurement);
        }
        if (on_rim > 0) {
            widen(services, tallies, tally);
        }
        shared_pixels |= tally->is_shared ? measurement.covered : 0;
        missing[tally->is_shared] = tally->must_show && measurement.covered == 0 ? tally : missing[tally->is_shared];
    }
    if (missing[0] || (missing[1] && shared_pixels == 0)) {
        tell_once(services, &tallies->told_of_depth, missing[0] ? missing[0] : missing[1],
                  "wrote no depth in its box, and so has no highlight. Draw it with depth writes on, also if it is "
                  "transparent, and pass the box that it is in.");
    }
}

static dfx_result collect_batch(dfx_backend *backend, dfx_tallies *tallies, dfx_tally_batch *batch, bool wait) {
    uint32_t(*counts)[4] = dfx_reserve(backend->services, tallies->counts, &tallies->count_capacity,
                                       (size_t)dfx_rect_area(region_of(batch)), sizeof *counts);
    if (!counts) {
        return DFX_ERROR_MEMORY;
    }
    tallies->counts = counts;
    DFX_TRY(backend->calls->collect(backend, &batch->readback, wait, counts));
    record_batch(backend->services, tallies, batch);
    return DFX_OK;
}

dfx_result dfx_tallies_collect(dfx_backend *backend, dfx_tallies *tallies, bool wait) {
    dfx_result outcome = DFX_OK;
    for (int i = 0; i < DFX_TALLIES_IN_FLIGHT; i++) {
        dfx_tally_batch *batch = &tallies->batches[i];
        dfx_result result = batch->readback.is_pending ? collect_batch(backend, tallies, batch, wait) : DFX_OK;
        outcome = result == DFX_OK || (result == DFX_NOT_READY && !wait) ? outcome : result;
    }
    return outcome;
}

dfx_result dfx_tallies_find(dfx_services *services, const dfx_tallies *tallies, uint32_t id,
                            dfx_visibility *visibility) {
    if (id == 0) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT, "id is 0. Pass the subject.id that you gave the subject.");
    }
    const dfx_measurement *found = tallies->measurements ? dfx_measurements_find(tallies->measurements, id) : NULL;
    dfx_visibility value = {0};
    if (found && found->covered > 0) {
        value.pixels = found->covered;
        value.hidden = (float)found->hidden / (float)found->covered;
    }
    value.frame = found ? found->frame : 0;
    DFX_TRY(DFX_WRITE_STRUCT(services, visibility, &value, dfx_visibility, hidden));
    return found ? DFX_OK : DFX_NOT_READY;
}

void dfx_tallies_release(dfx_backend *backend, dfx_tallies *tallies) {
    for (int i = 0; i < DFX_TALLIES_IN_FLIGHT; i++) {
        dfx_readback_release(backend, &tallies->batches[i].readback);
        dfx_release(backend->services, tallies->batches[i].tallies);
    }
    dfx_release(backend->services, tallies->measurements);
    dfx_release(backend->services, tallies->counts);
}
