/* Lends a field the game's worker threads, for large crowds. It gives the same bits with any number, or none. */
#ifndef DEPTHFX_FIELD_WORKERS_H
#define DEPTHFX_FIELD_WORKERS_H

#include "field.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Does the items from `first` up to but not including `end`. `worker` is less than dfx_field_workers.count, and differs
 * between calls that run at the same time. It neither allocates nor logs. */
typedef void dfx_task(uint32_t first, uint32_t end, uint32_t worker, void *context);

typedef struct dfx_field_workers {
    uint32_t size;
    uint32_t count; /* of threads that run tasks, with the calling one if it helps; 1 to 256 */
    void *user;
    /* Starts `task` on ranges that cover each item below `item_count` once; ranges under `least_range` are wasteful.
     * Returns a handle for `finish`, or NULL if the work is already done. A field has one task under way at a time. */
    void *(*enqueue)(void *user, dfx_task *task, uint32_t item_count, uint32_t least_range, void *context);
    void (*finish)(void *user, void *handle); /* returns when every range has */
} dfx_field_workers;

/* From now on, presses and dfx_field_advance use the workers and wait for them. NULL gives them back. */
DFX_API dfx_result dfx_field_set_workers(dfx_field *field, const dfx_field_workers *workers);

#ifdef __cplusplus
}
#endif
#endif
