/* All that a field has come to since it was made, apart from it. A load or a change of settings builds one, and the
 * field takes it over once all is well. */
#ifndef DFX_FIELD_HISTORY_H
#define DFX_FIELD_HISTORY_H

#include "field/records.h"
#include "field/state.h"

typedef struct dfx_history {
    dfx_scale scale;
    dfx_store *store;
    dfx_sweeps sweeps;
    dfx_watch watch;
    double origin[3];
    double partial_snowfall;
    double compacted;
    double built_up; /* world units by which the depth has grown from its setting */
} dfx_history;

extern const dfx_frame_kind dfx_save_frame;

/* Takes away every track and every actor's last place. */
dfx_result dfx_history_restart(dfx_field *field);

/* Fill in a history whose store is empty, and whose origin and watch are the field's. */
dfx_result dfx_read_save(dfx_reader *in, uint64_t budget, dfx_history *history);
dfx_result dfx_read_save_version_1(dfx_reader *in, uint64_t budget, dfx_history *history);

/* Adds a tile that is not yet there. A save that is far too large is refused here, rather than at its end. */
dfx_result dfx_history_add_tile(dfx_reader *in, dfx_history *history, const dfx_tile_record *record, uint64_t budget);

#endif
