/* Presses and slump run as jobs, each of which names the cells that it may reach.
 *
 * Without workers a job runs as it is added. With them, jobs gather in a batch, those that share a tile form an island
 * that one thread runs in order, and the store hears of each in the order in which they were added. Either way the
 * budget is kept after the same jobs, so the bits are the same. */
#ifndef DFX_FIELD_JOBS_H
#define DFX_FIELD_JOBS_H

#include "field/patch.h"

#include <depthfx/field_workers.h>

enum { DFX_JOB_DATA_BYTES = 256, DFX_BATCH_TILES = 2048 };

typedef struct dfx_job {
    /* May run on any thread. It fails only for want of memory, and then has changed no cell. */
    dfx_result (*run)(const dfx_field *field, dfx_patch *patch, void *data);
    /* Afterwards, on the game's thread; may be NULL. */
    void (*commit)(dfx_field *field, const void *data);
    dfx_cell_rect reach;
    size_t scratch_bytes;
} dfx_job;

/* Memory that only grows. What it held is lost when it does. */
typedef struct dfx_buffer {
    void *memory;
    size_t bytes;
} dfx_buffer;

/* NULL if there is no memory. */
void *dfx_buffer_fit(dfx_buffer *buffer, dfx_services *services, size_t bytes);

typedef struct dfx_jobs {
    dfx_field_workers workers; /* `count` is 0 without any */
    dfx_buffer own;            /* for a job that runs alone */
    dfx_buffer shared;         /* each worker's scratch */
    struct dfx_batch *batch;
    int64_t tiles_left; /* before the budget is next kept; 0 between calls */
} dfx_jobs;

/* `data` is copied if the job has to wait. After an error, no job is left waiting. */
dfx_result dfx_jobs_add(dfx_field *field, const dfx_job *job, void *data, size_t data_bytes);
/* Runs one job at once, when none is waiting, and keeps the budget. */
dfx_result dfx_jobs_run(dfx_field *field, const dfx_job *job, void *data);
/* Runs the jobs that wait, and keeps the budget. */
dfx_result dfx_jobs_finish(dfx_field *field);

/* Runs `task` over `count` items, on the workers if there are any, and waits for it. */
void dfx_jobs_spread(const dfx_jobs *jobs, dfx_task *task, uint32_t count, uint32_t least_range, void *context);

void dfx_jobs_release(dfx_jobs *jobs, dfx_services *services);
size_t dfx_jobs_bytes(const dfx_jobs *jobs);

#endif
