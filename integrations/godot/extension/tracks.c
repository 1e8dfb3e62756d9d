/* Tracks as a whole: saves, packets and erasing. */
#include "ground.h"

#include <depthfx/field_edit.h>
#include <depthfx/field_network.h>
#include <string.h>

static const void *data_of(const engine_bytes *bytes) {
    return bytes->data ? bytes->data : (const void *)"";
}

void ground_save(void *instance, engine_call *call) {
    const ground *self = instance;
    size_t size = 0;
    void *room = dfx_field_save(self->field, NULL, 0, &size) == DFX_OK ? engine_return_bytes(call, size) : NULL;
    if (room) {
        dfx_field_save(self->field, room, size, &size);
    }
}

void ground_load(void *instance, engine_call *call) {
    const ground *self = instance;
    engine_return_number(call, dfx_field_load(self->field, data_of(call->bytes), call->bytes[0].count));
}

void ground_clear(void *instance, engine_call *call) {
    const ground *self = instance;
    dfx_field_clear(self->field, call->numbers);
}

void ground_restart(void *instance, engine_call *call) {
    const ground *self = instance;
    (void)call;
    dfx_field_clear(self->field, NULL);
}

void ground_write_changes(void *instance, engine_call *call) {
    const ground *self = instance;
    const uint64_t since = (uint64_t)ground_whole(call->numbers[4], 0, 0x1p53);
    const uint32_t most_bytes = (uint32_t)ground_whole(call->numbers[5], 0, UINT32_MAX);
    dfx_packet packet = {.size = sizeof packet};
    if (dfx_field_write_changes(self->field, call->numbers, since, most_bytes, &packet) != DFX_OK) {
        return;
    }
    const double header[] = {(double)packet.revision, packet.changes_left};
    uint8_t *room = engine_return_bytes(call, sizeof header + packet.byte_count);
    if (room) {
        memcpy(room, header, sizeof header);
        memcpy(room + sizeof header, packet.bytes, packet.byte_count);
    }
}

void ground_apply_changes(void *instance, engine_call *call) {
    const ground *self = instance;
    engine_return_number(call, dfx_field_apply_changes(self->field, data_of(call->bytes), call->bytes[0].count));
}
