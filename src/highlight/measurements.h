/* The newest measurement of each subject, by id, in a table of fixed size. */
#ifndef DFX_HIGHLIGHT_MEASUREMENTS_H
#define DFX_HIGHLIGHT_MEASUREMENTS_H

#include "core/services.h"

typedef struct dfx_measurement {
    uint64_t sequence; /* the count of frames begun, which orders them whatever the game's numbers are */
    uint32_t id;
    uint32_t frame;
    uint32_t covered, hidden; /* pixels */
} dfx_measurement;

enum { DFX_MEASUREMENTS_KEPT = 32768 };

typedef struct dfx_measurements {
    dfx_measurement entries[DFX_MEASUREMENTS_KEPT];
} dfx_measurements;

/* Replaces an older one of the same id, and adds to one of the same frame. A crowded table forgets its oldest. */
void dfx_measurements_record(dfx_measurements *table, const dfx_measurement *measurement);

/* NULL when there is none. */
const dfx_measurement *dfx_measurements_find(const dfx_measurements *table, uint32_t id);

#endif
