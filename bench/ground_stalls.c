/* What a field that is full of old tracks could stall: saves, queries, packets, and a camera that arrives among them.
 */
#include "opengl.h"

#include <depthfx/depthfx.h>

#include <math.h>
#include <stdlib.h>

enum { TICKS = 120, ASKERS = 500 };

#define TICK (1.0 / 60)

typedef struct archive {
    dfx_field *field;
    void *bytes;
    size_t size;
} archive;

static void check(dfx_result result) {
    bench_require(result == DFX_OK, "the field reported an error.");
}

/* Evenly but in no pattern, over a square round the origin. */
static dfx_shape print_in(int index, double side) {
    const float turn = 1.2f * (float)index;
    return (dfx_shape){
        .size = sizeof(dfx_shape),
        .kind = DFX_SHAPE_BOX,
        .actor = (uint32_t)index % 100 + 1,
        .position = {(fmod(index * 0.7548776662, 1) - 0.5) * side, 0.3, (fmod(index * 0.5698402910, 1) - 0.5) * side},
        .rotation = {0, sinf(turn), 0, cosf(turn)},
        .half_size = {0.13f, 0.1f, 0.05f},
        .flags = DFX_PRESS_TELEPORT};
}

static void ask_size(void *user) {
    archive *kept = user;
    check(dfx_field_save(kept->field, NULL, 0, &kept->size));
}

static void write_save(void *user) {
    archive *kept = user;
    check(dfx_field_save(kept->field, kept->bytes, kept->size, &kept->size));
}

static void load_save(void *user) {
    archive *kept = user;
    check(dfx_field_load(kept->field, kept->bytes, kept->size));
}

/* The last prints are still fresh, as at an autosave. */
static archive trample(int prints, double side) {
    archive kept = {0};
    check(dfx_field_create(NULL, NULL, &kept.field));
    for (int i = 0; i < prints; i++) {
        const dfx_shape print = print_in(i, side);
        check(i % 4 == 0 ? dfx_field_advance(kept.field, TICK) : DFX_OK);
        check(dfx_field_press(kept.field, &print, 1));
    }
    ask_size(&kept);
    kept.bytes = bench_allocate(kept.size, 1);
    write_save(&kept);
    return kept;
}

static void free_archive(archive kept) {
    dfx_field_destroy(kept.field);
    free(kept.bytes);
}

static void time_queries(bench *run, const archive *kept, double side) {
    bench_ticks taken = {0};
    for (int tick = 0; tick < TICKS; tick++) {
        double places[ASKERS][2];
        for (int i = 0; i < ASKERS; i++) {
            const dfx_shape print = print_in(i * 3, side);
            places[i][0] = print.position[0] + 0.0003 * tick;
            places[i][1] = print.position[2];
        }
        check(dfx_field_advance(kept->field, TICK));
        const double start = bench_now_ms();
        for (int i = 0; i < ASKERS; i++) {
            dfx_field_sample sample = {.size = sizeof sample};
            check(dfx_field_query(kept->field, places[i][0], places[i][1], &sample));
            bench_require(sample.dent > 0, "a query missed its print.");
        }
        bench_count_tick(&taken, start);
    }
    bench_report(run, &(bench_row){"ground/old-queries-500",
                                   taken.mean_ms,
                                   {{"memcpy-4MiB", bench_time_memcpy(run)}},
                                   {{"worst_ms", taken.worst_ms}}});
}

static void time_old_tracks(bench *run) {
    const bool saves = bench_wants(run, "ground/old-save"), asks = bench_wants(run, "ground/old-queries-500");
    if (!saves && !asks) {
        return;
    }
    archive kept = trample(run->quick ? 2000 : 72000, 1000);
    if (saves) {
        const double size_ms = bench_time_cpu(run, ask_size, &kept), write_ms = bench_time_cpu(run, write_save, &kept);
        bench_report(run, &(bench_row){"ground/old-save",
                                       write_ms,
                                       {{"memcpy-4MiB", bench_time_memcpy(run)}},
                                       {{"size_ms", size_ms},
                                        {"load_ms", bench_time_cpu(run, load_save, &kept)},
                                        {"saved_mb", (double)kept.size / 1e6}}});
    }
    if (asks) {
        time_queries(run, &kept, 1000);
    }
    free_archive(kept);
}

/* A joiner is sent 41 by 41 m of trampled snow, in squares of 10 m and packets of 1,200 bytes. */
static void time_joining(bench *run) {
    if (!bench_wants(run, "ground/packets")) {
        return;
    }
    const archive kept = trample(run->quick ? 300 : 2000, 40);
    dfx_field *joiner = NULL;
    check(dfx_field_create(NULL, NULL, &joiner));
    bench_ticks writing = {0}, applying = {0};
    double bytes = 0;
    for (int square = 0; square < 16; square++) {
        const int column = square % 4 - 2, row = square / 4 - 2;
        const double area[4] = {column * 10.24, row * 10.24, (column + 1) * 10.24, (row + 1) * 10.24};
        dfx_packet packet = {.size = sizeof packet};
        do {
            double start = bench_now_ms();
            check(dfx_field_write_changes(kept.field, area, packet.revision, 1200, &packet));
            bench_count_tick(&writing, start);
            start = bench_now_ms();
            check(dfx_field_apply_changes(joiner, packet.bytes, packet.byte_count));
            bench_count_tick(&applying, start);
            bytes += packet.byte_count;
        } while (packet.changes_left > 0);
    }
    bench_report(run, &(bench_row){"ground/packets",
                                   writing.mean_ms,
                                   {{"memcpy-4MiB", bench_time_memcpy(run)}},
                                   {{"worst_ms", writing.worst_ms},
                                    {"write_us", writing.mean_ms * 1e3},
                                    {"apply_us", applying.mean_ms * 1e3},
                                    {"sent_mb", bytes / 1e6},
                                    {"saved_mb", (double)kept.size / 1e6}}});
    dfx_field_destroy(joiner);
    free_archive(kept);
}

/* ---- The calling thread's time in dfx_gl_update_ground */

typedef struct visit {
    bench_ticks taken;
    int busy_updates; /* up to the last that uploaded anything */
} visit;

static visit look_from(const archive *kept, dfx_gl_ground *ground, double x, double speed, uint32_t flags) {
    visit made = {0};
    for (int tick = 0; tick < (flags ? 1 : TICKS); tick++) {
        dfx_gl_ground_stats before = {.size = sizeof before}, after = before;
        const dfx_ground_view view = {.size = sizeof view, .flags = flags, .origin = {x + speed * TICK * tick, 2, 0}};
        check(dfx_field_advance(kept->field, TICK));
        check(dfx_gl_get_ground_stats(ground, &before));
        const double start = bench_now_ms();
        check(dfx_gl_update_ground(ground, &view));
        bench_count_tick(&made.taken, start);
        glFinish();
        check(dfx_gl_get_ground_stats(ground, &after));
        made.busy_updates = after.uploaded_bytes > before.uploaded_bytes ? tick + 1 : made.busy_updates;
    }
    return made;
}

static void report_visit(bench *run, const char *name, visit made, double at_once_ms) {
    if (bench_wants(run, name)) {
        bench_report(run, &(bench_row){name,
                                       made.taken.worst_ms,
                                       {{"all_at_once", at_once_ms}},
                                       {{"mean_ms", made.taken.mean_ms}, {"busy_s", made.busy_updates * TICK}}});
    }
}

static void time_visits(bench *run) {
    static const char *const names[] = {"ground/visit-arrive", "ground/visit-load", "ground/visit-fly"};
    if (!bench_wants(run, names[0]) && !bench_wants(run, names[1]) && !bench_wants(run, names[2])) {
        return;
    }
    bench_need_gl(run);
    dfx_gl *fx = bench_instance(run, DFX_GL_STATE_RESTORE);
    archive kept = run->quick ? trample(500, 20) : trample(50000, 200);
    dfx_gl_ground *ground = NULL;
    check(dfx_gl_create_ground(fx, kept.field, NULL, &ground));
    look_from(&kept, ground, 5000, 0, 0);
    const visit arrival = look_from(&kept, ground, 0, 0, 0);
    load_save(&kept);
    const visit reload = look_from(&kept, ground, 0, 0, 0);
    look_from(&kept, ground, -50, 0, DFX_GROUND_WAIT);
    const visit flight = look_from(&kept, ground, -50, 50, 0);
    look_from(&kept, ground, 5000, 0, 0);
    const double at_once_ms = look_from(&kept, ground, 0, 0, DFX_GROUND_WAIT).taken.worst_ms;
    report_visit(run, names[0], arrival, at_once_ms);
    report_visit(run, names[1], reload, at_once_ms);
    report_visit(run, names[2], flight, at_once_ms);
    dfx_gl_destroy_ground(ground);
    dfx_gl_destroy(fx);
    free_archive(kept);
}

void bench_ground_stalls(bench *run) {
    time_old_tracks(run);
    time_joining(run);
    time_visits(run);
}
