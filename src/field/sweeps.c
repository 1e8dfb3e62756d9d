#include "field/sweeps.h"

static const double REMEMBERED_SECONDS = 1;

typedef struct sweep {
    dfx_entry entry;
    dfx_link by_age;
    uint64_t advances;
    dfx_pose pose;
} sweep;

_Static_assert(sizeof(sweep) <= DFX_UNIT_BYTES, "a sweep takes one unit");

dfx_result dfx_sweeps_move(dfx_sweeps *sweeps, dfx_services *services, uint32_t actor, uint32_t part,
                           const dfx_pose *now, dfx_pose *last) {
    *last = *now;
    if (actor == 0) {
        return DFX_OK;
    }
    sweep *known = (sweep *)dfx_table_find(&sweeps->table, dfx_key(actor, part));
    if (known) {
        *last = known->pose.is_capture == now->is_capture ? known->pose : *now;
        dfx_list_renew(&sweeps->by_age, &known->by_age);
    } else {
        DFX_TRY(dfx_table_reserve(&sweeps->table, services));
        DFX_TRY(dfx_pool_reserve(&sweeps->units, services, 1));
        known = dfx_pool_take(&sweeps->units);
        known->entry.key = dfx_key(actor, part);
        dfx_table_insert(&sweeps->table, &known->entry);
        dfx_list_append(&sweeps->by_age, &known->by_age);
    }
    known->pose = *now;
    known->advances = sweeps->advances;
    return DFX_OK;
}

void dfx_sweeps_advance(dfx_sweeps *sweeps, double time) {
    sweeps->advances++;
    while (sweeps->by_age.count > 0) {
        sweep *oldest = DFX_ITEM(sweeps->by_age.oldest, sweep, by_age);
        if (time - oldest->pose.time <= REMEMBERED_SECONDS || sweeps->advances - oldest->advances <= 1) {
            return;
        }
        dfx_list_remove(&sweeps->by_age, &oldest->by_age);
        dfx_table_remove(&sweeps->table, &oldest->entry);
        dfx_pool_give(&sweeps->units, oldest);
    }
}

void dfx_sweeps_clear(dfx_sweeps *sweeps, dfx_services *services) {
    dfx_pool_free(&sweeps->units, services);
    dfx_release(services, sweeps->table.buckets);
    *sweeps = (dfx_sweeps){0};
}

size_t dfx_sweeps_bytes(const dfx_sweeps *sweeps) {
    return dfx_pool_bytes(&sweeps->units) + sweeps->table.bucket_count * sizeof(dfx_bucket);
}
