#include "field/jobs.h"

#include "field/budget.h"

#include <string.h>

enum {
    MOST_SHARED_TILES = 64, /* a job that reaches more runs alone, so that no worker needs much scratch */
    MOST_VISITS = DFX_BATCH_TILES + MOST_SHARED_TILES,
    BUCKETS = 2 * DFX_BATCH_TILES,
    FEW_JOBS = 8, /* are not worth waking a thread for */
    MOST_WORKERS = 256
};

#define NO_JOB UINT32_MAX

typedef struct waiting_job {
    dfx_job job;
    dfx_patch patch;
    uint32_t leader; /* an earlier job of its island, or itself */
    uint32_t next;   /* in its island */
    uint64_t data[DFX_JOB_DATA_BYTES / 8];
} waiting_job;

typedef struct dfx_batch {
    dfx_field *field;
    uint32_t job_count;
    uint32_t plot_count;
    uint32_t visit_count;
    size_t scratch_bytes;      /* the most that any job needs */
    uint16_t buckets[BUCKETS]; /* a plot's number plus 1, by linear probing */
    uint32_t islands[MOST_VISITS];
    dfx_plot plots[MOST_VISITS];
    dfx_visit visits[MOST_VISITS];
    waiting_job jobs[MOST_VISITS];
} dfx_batch;

void *dfx_buffer_fit(dfx_buffer *buffer, dfx_services *services, size_t bytes) {
    if (bytes > buffer->bytes) {
        dfx_release(services, buffer->memory);
        buffer->memory = dfx_allocate(services, bytes + bytes / 8, 1);
        buffer->bytes = buffer->memory ? bytes + bytes / 8 : 0;
    }
    return buffer->memory;
}

static dfx_result run_alone(dfx_field *field, const dfx_job *job, dfx_cell_rect tiles, void *data) {
    size_t count = (size_t)dfx_cell_rect_area(tiles);
    size_t bytes = count * (sizeof(dfx_plot) + sizeof(dfx_visit)) + 32 + job->scratch_bytes;
    dfx_patch patch = {field->store, tiles, .scratch = dfx_buffer_fit(&field->jobs.own, &field->services, bytes)};
    if (!patch.scratch) {
        return DFX_ERROR_MEMORY;
    }
    DFX_TRY(dfx_store_reserve(field->store, count));
    dfx_plot *plot = dfx_patch_scratch(&patch, count * sizeof *plot);
    dfx_visit *visit = patch.visits = dfx_patch_scratch(&patch, count * sizeof *visit);
    for (int32_t z = tiles.z; z < tiles.z + tiles.rows; z++) {
        for (int32_t x = tiles.x; x < tiles.x + tiles.columns; x++) {
            *plot = (dfx_plot){.x = x, .z = z};
            *visit++ = (dfx_visit){.plot = plot++};
        }
    }
    dfx_result result = job->run(field, &patch, data);
    dfx_patch_commit(&patch);
    if (result == DFX_OK && job->commit) {
        job->commit(field, data);
    }
    return result;
}

/* ---- Batches */

static uint32_t leader_of(dfx_batch *batch, uint32_t job) {
    while (batch->jobs[job].leader != job) {
        job = batch->jobs[job].leader = batch->jobs[batch->jobs[job].leader].leader;
    }
    return job;
}

static dfx_plot *claim_plot(dfx_batch *batch, int32_t x, int32_t z, uint32_t job) {
    size_t bucket = dfx_hash(dfx_key((uint32_t)x, (uint32_t)z)) % BUCKETS;
    for (; batch->buckets[bucket]; bucket = (bucket + 1) % BUCKETS) {
        dfx_plot *plot = &batch->plots[batch->buckets[bucket] - 1];
        if (plot->x == x && plot->z == z) {
            uint32_t leaders[2] = {leader_of(batch, plot->last_job), leader_of(batch, job)};
            batch->jobs[leaders[leaders[0] < leaders[1]]].leader = leaders[leaders[0] > leaders[1]];
            plot->last_job = job;
            return plot;
        }
    }
    batch->buckets[bucket] = (uint16_t)(batch->plot_count + 1);
    batch->plots[batch->plot_count] = (dfx_plot){.x = x, .z = z, .last_job = job};
    return &batch->plots[batch->plot_count++];
}

static void add_to_batch(dfx_batch *batch, const dfx_job *job, dfx_cell_rect tiles, const void *data, size_t bytes) {
    uint32_t number = batch->job_count++;
    waiting_job *added = &batch->jobs[number];
    added->job = *job;
    added->patch = (dfx_patch){batch->field->store, tiles, &batch->visits[batch->visit_count], NULL};
    added->leader = number;
    added->next = NO_JOB;
    memcpy(added->data, data, bytes);
    for (int32_t z = tiles.z; z < tiles.z + tiles.rows; z++) {
        for (int32_t x = tiles.x; x < tiles.x + tiles.columns; x++) {
            batch->visits[batch->visit_count++] = (dfx_visit){.plot = claim_plot(batch, x, z, number)};
        }
    }
    size_t scratch_bytes = job->scratch_bytes / 64 * 64 + 128;
    batch->scratch_bytes = scratch_bytes > batch->scratch_bytes ? scratch_bytes : batch->scratch_bytes;
}

/* Links each island's jobs in order, and returns how many islands there are. */
static uint32_t find_islands(dfx_batch *batch) {
    uint32_t count = 0;
    for (uint32_t job = batch->job_count; job-- > 0;) {
        uint32_t leader = leader_of(batch, job);
        if (leader == job) {
            batch->islands[count++] = job;
        } else {
            batch->jobs[job].next = batch->jobs[leader].next;
            batch->jobs[leader].next = job;
        }
    }
    return count;
}

static void run_islands(uint32_t first, uint32_t end, uint32_t worker, void *context) {
    dfx_batch *batch = context;
    for (uint32_t island = first; island < end; island++) {
        for (uint32_t job = batch->islands[island]; job != NO_JOB; job = batch->jobs[job].next) {
            waiting_job *waiting = &batch->jobs[job];
            waiting->patch.scratch = (char *)batch->field->jobs.shared.memory + worker * batch->scratch_bytes;
            waiting->job.run(batch->field, &waiting->patch, waiting->data);
        }
    }
}

/* Sets aside all that the jobs could need, so that none allocates or fails. */
static dfx_result provide(dfx_field *field, dfx_batch *batch) {
    DFX_TRY(dfx_store_reserve(field->store, batch->plot_count));
    if (!dfx_buffer_fit(&field->jobs.shared, &field->services, field->jobs.workers.count * batch->scratch_bytes)) {
        return DFX_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < batch->plot_count; i++) {
        batch->plots[i].spare = dfx_store_take_spare(field->store);
        if (!batch->plots[i].spare) {
            return DFX_ERROR_MEMORY;
        }
    }
    return DFX_OK;
}

static dfx_result run_batch(dfx_field *field) {
    dfx_batch *batch = field->jobs.batch;
    if (!batch || batch->job_count == 0) {
        return DFX_OK;
    }
    dfx_result result = provide(field, batch);
    if (result == DFX_OK) {
        dfx_jobs_spread(&field->jobs, run_islands, find_islands(batch), FEW_JOBS / 2, batch);
    }
    for (uint32_t i = 0; result == DFX_OK && i < batch->job_count; i++) {
        dfx_patch_commit(&batch->jobs[i].patch);
        if (batch->jobs[i].job.commit) {
            batch->jobs[i].job.commit(field, batch->jobs[i].data);
        }
    }
    for (uint32_t i = batch->plot_count; i-- > 0;) {
        if (batch->plots[i].spare) {
            dfx_store_give_spare(field->store, batch->plots[i].spare);
        }
    }
    batch->job_count = batch->plot_count = batch->visit_count = 0;
    batch->scratch_bytes = 0;
    memset(batch->buckets, 0, sizeof batch->buckets);
    return result;
}

dfx_result dfx_jobs_add(dfx_field *field, const dfx_job *job, void *data, size_t data_bytes) {
    dfx_jobs *jobs = &field->jobs;
    dfx_cell_rect tiles = dfx_tiles_under(job->reach);
    if (jobs->tiles_left == 0) {
        jobs->tiles_left = dfx_budget_room(field);
    }
    dfx_result result = DFX_OK;
    if (jobs->batch && dfx_cell_rect_area(tiles) <= MOST_SHARED_TILES) {
        add_to_batch(jobs->batch, job, tiles, data, data_bytes);
    } else {
        result = run_batch(field);
        result = result == DFX_OK ? run_alone(field, job, tiles, data) : result;
    }
    jobs->tiles_left = result == DFX_OK ? jobs->tiles_left - dfx_cell_rect_area(tiles) : 0;
    return result == DFX_OK && jobs->tiles_left <= 0 ? dfx_jobs_finish(field) : result;
}

dfx_result dfx_jobs_run(dfx_field *field, const dfx_job *job, void *data) {
    DFX_TRY(run_alone(field, job, dfx_tiles_under(job->reach), data));
    return dfx_budget_keep(field);
}

dfx_result dfx_jobs_finish(dfx_field *field) {
    field->jobs.tiles_left = 0;
    DFX_TRY(run_batch(field));
    return dfx_budget_keep(field);
}

void dfx_jobs_spread(const dfx_jobs *jobs, dfx_task *task, uint32_t count, uint32_t least_range, void *context) {
    const dfx_field_workers *workers = &jobs->workers;
    if (workers->count == 0 || count < 2 * least_range) {
        task(0, count, 0, context);
        return;
    }
    void *handle = workers->enqueue(workers->user, task, count, least_range, context);
    if (handle) {
        workers->finish(workers->user, handle);
    }
}

void dfx_jobs_release(dfx_jobs *jobs, dfx_services *services) {
    dfx_release(services, jobs->own.memory);
    dfx_release(services, jobs->shared.memory);
    dfx_release(services, jobs->batch);
    *jobs = (dfx_jobs){0};
}

size_t dfx_jobs_bytes(const dfx_jobs *jobs) {
    return jobs->own.bytes + jobs->shared.bytes + (jobs->batch ? sizeof *jobs->batch : 0);
}

dfx_result dfx_field_set_workers(dfx_field *field, const dfx_field_workers *workers) {
    DFX_TRY(dfx_field_enter(field, __func__));
    dfx_services *services = &field->services;
    dfx_jobs jobs = {0};
    if (workers) {
        DFX_TRY(DFX_READ_STRUCT(services, &jobs.workers, workers, dfx_field_workers, finish));
        DFX_TRY(dfx_check_range(services, "count", jobs.workers.count, 1, MOST_WORKERS));
        if (!jobs.workers.enqueue || !jobs.workers.finish) {
            return DFX_FAIL(services, DFX_ERROR_ARGUMENT, "enqueue or finish is NULL. Pass both.");
        }
        jobs.batch = dfx_allocate(services, 1, sizeof *jobs.batch);
        if (!jobs.batch) {
            return DFX_ERROR_MEMORY;
        }
        jobs.batch->field = field;
    }
    dfx_jobs_release(&field->jobs, services);
    field->jobs = jobs;
    return DFX_OK;
}
