#include "highlight/measurements.h"

enum { PROBES = 32 };

/* Where the id is, or else the oldest place where it may go. */
static size_t place_of(const dfx_measurements *table, uint32_t id) {
    size_t start = (id * 2654435761u) >> 17;
    size_t oldest = start;
    for (size_t i = 0; i < PROBES; i++) {
        size_t place = (start + i) % DFX_MEASUREMENTS_KEPT;
        if (table->entries[place].id == id) {
            return place;
        }
        oldest = table->entries[place].sequence < table->entries[oldest].sequence ? place : oldest;
    }
    return oldest;
}

void dfx_measurements_record(dfx_measurements *table, const dfx_measurement *measurement) {
    dfx_measurement *entry = &table->entries[place_of(table, measurement->id)];
    if (entry->id != measurement->id || entry->sequence < measurement->sequence) {
        *entry = *measurement;
    } else if (entry->sequence == measurement->sequence) {
        entry->covered += measurement->covered;
        entry->hidden += measurement->hidden;
    }
}

const dfx_measurement *dfx_measurements_find(const dfx_measurements *table, uint32_t id) {
    const dfx_measurement *entry = &table->entries[place_of(table, id)];
    return entry->id == id ? entry : NULL;
}
