#include "gl/visibility.h"

#include "core/arguments.h"
#include "gl/instance.h"
#include "highlight/passes.h"

#include <string.h>

/* Four frames of latency for four-way split screen. */
enum { IN_FLIGHT = 16 };

typedef struct batch {
    dfx_readback readback;
    dfx_measurement frame;
    int32_t subjects;
    uint32_t ids[DFX_MAX_MEASURED];
} batch;

struct dfx_visibility_queue {
    dfx_measurements measurements;
    batch batches[IN_FLIGHT];
    uint32_t expected[DFX_MAX_MEASURED];
    uint32_t counts[DFX_MAX_MEASURED][DFX_COUNTS_PER_SUBJECT][4];
};

dfx_result dfx_visibility_ensure(dfx_device *device, dfx_visibility_queue **queue) {
    *queue = *queue ? *queue : dfx_allocate(device->services, 1, sizeof **queue);
    return *queue ? DFX_OK : DFX_ERROR_MEMORY;
}

void dfx_visibility_release(dfx_device *device, dfx_visibility_queue *queue) {
    for (int i = 0; queue && i < IN_FLIGHT; i++) {
        dfx_readback_release(device, &queue->batches[i].readback);
    }
    dfx_release(device->services, queue);
}

void dfx_visibility_expect(dfx_visibility_queue *queue, int32_t index, uint32_t id) {
    queue->expected[index] = id;
}

void dfx_visibility_off_screen(dfx_visibility_queue *queue, dfx_measurement frame, uint32_t id) {
    frame.id = id;
    dfx_measurements_record(&queue->measurements, &frame);
}

static batch *idle_batch(dfx_visibility_queue *queue) {
    for (int i = 0; i < IN_FLIGHT; i++) {
        if (!queue->batches[i].readback.fence) {
            return &queue->batches[i];
        }
    }
    return NULL;
}

dfx_result dfx_visibility_send(dfx_device *device, dfx_visibility_queue *queue, const dfx_texture *counts,
                               int32_t subjects, dfx_measurement frame) {
    batch *sent = idle_batch(queue);
    if (!sent) {
        return DFX_OK;
    }
    sent->frame = frame;
    sent->subjects = subjects;
    memcpy(sent->ids, queue->expected, (size_t)subjects * sizeof *sent->ids);
    int32_t rows = dfx_round_up(subjects * DFX_COUNTS_PER_SUBJECT, DFX_COUNTS_IN_ROW) / DFX_COUNTS_IN_ROW;
    return dfx_readback_start(device, &sent->readback, counts, (dfx_rect){0, 0, DFX_COUNTS_IN_ROW, rows});
}

static void record_batch(dfx_visibility_queue *queue, const batch *arrived) {
    for (int32_t subject = 0; subject < arrived->subjects; subject++) {
        dfx_measurement measurement = arrived->frame;
        measurement.id = arrived->ids[subject];
        for (int part = 0; part < DFX_COUNTS_PER_SUBJECT; part++) {
            measurement.covered += queue->counts[subject][part][0];
            measurement.hidden += queue->counts[subject][part][1];
        }
        dfx_measurements_record(&queue->measurements, &measurement);
    }
}

dfx_result dfx_visibility_collect(dfx_device *device, dfx_visibility_queue *queue, bool wait) {
    dfx_result outcome = DFX_OK;
    for (int i = 0; queue && i < IN_FLIGHT; i++) {
        batch *sent = &queue->batches[i];
        if (!sent->readback.fence) {
            continue;
        }
        dfx_result result = dfx_readback_collect(device, &sent->readback, wait, queue->counts);
        if (result == DFX_OK) {
            record_batch(queue, sent);
        } else if (wait || result != DFX_NOT_READY) {
            outcome = result;
        }
    }
    return outcome;
}

dfx_result dfx_gl_get_visibility(dfx_gl *fx, uint32_t id, dfx_visibility *visibility) {
    DFX_TRY(dfx_gl_enter(fx, __func__));
    if (id == 0) {
        return DFX_FAIL(&fx->services, DFX_ERROR_ARGUMENT, "id is 0. Pass the subject.id that you gave the subject.");
    }
    const dfx_visibility_queue *queue = fx->highlight.visibility;
    const dfx_measurement *found = queue ? dfx_measurements_find(&queue->measurements, id) : NULL;
    dfx_visibility value = {0};
    if (found && found->covered > 0) {
        value.pixels = found->covered;
        value.hidden = (float)found->hidden / (float)found->covered;
    }
    value.frame = found ? found->frame : 0;
    DFX_TRY(DFX_WRITE_STRUCT(&fx->services, visibility, &value, dfx_visibility, hidden));
    return found ? DFX_OK : DFX_NOT_READY;
}

dfx_result dfx_gl_wait(dfx_gl *fx) {
    DFX_TRY(dfx_gl_enter(fx, __func__));
    return dfx_visibility_collect(&fx->device, fx->highlight.visibility, true);
}
