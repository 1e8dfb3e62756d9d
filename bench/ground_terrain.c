/* Changes to a large terrain beside setting it whole, and what parts, cover and storeys add to a footfall. */
#include "bench.h"

#include <depthfx/terrain.h>

#include <math.h>
#include <stdlib.h>

enum { SIDE = 4097, CHUNK = 64, CHUNKS = (SIDE - 1) / CHUNK, FOOTFALLS = 200 };

typedef struct level {
    dfx_field *field;
    float *heights;
    uint32_t turn;
} level;

static void check(dfx_result result) {
    bench_require(result == DFX_OK, "the field reported an error.");
}

static void set_whole(void *user) {
    const level *world = user;
    check(dfx_field_set_height_map(world->field, &(dfx_height_map){sizeof(dfx_height_map), SIDE, SIDE,
                                                                   .spacing = {1, 1}, .heights = world->heights}));
}

static void set_next_chunk(void *user) {
    level *world = user;
    uint32_t chunk = world->turn++ % (CHUNKS * CHUNKS), x = chunk % CHUNKS * CHUNK, z = chunk / CHUNKS * CHUNK;
    const dfx_height_map map = {
        sizeof map,       CHUNK + 1, CHUNK + 1, SIDE * sizeof(float), {x, 0, z}, {1, 1}, world->heights + z * SIDE + x,
        .part = chunk + 1};
    check(dfx_field_set_height_map(world->field, &map));
}

static void edit_next_square(void *user) {
    level *world = user;
    uint32_t chunk = world->turn++ % (CHUNKS * CHUNKS), x = chunk % CHUNKS * CHUNK, z = chunk / CHUNKS * CHUNK;
    const dfx_height_edit edit = {
        sizeof edit, SIDE * sizeof(float), x, z, CHUNK, CHUNK, .heights = world->heights + z * SIDE + x};
    check(dfx_field_edit_heights(world->field, &edit));
}

static void press_footfalls(void *user) {
    level *world = user;
    dfx_shape boots[FOOTFALLS];
    for (uint32_t i = 0; i < FOOTFALLS; i++) {
        uint32_t x = 100 + world->turn % 3000, z = 100 + 19 * i;
        boots[i] = (dfx_shape){sizeof *boots, DFX_SHAPE_BOX, .position = {x, world->heights[z * SIDE + x] + 0.3, z},
                               .half_size = {0.13f, 0.1f, 0.05f}};
    }
    world->turn++;
    check(dfx_field_press(world->field, boots, FOOTFALLS));
}

static void start_field(level *world, uint32_t storeys, bool in_chunks) {
    dfx_field_destroy(world->field);
    check(dfx_field_create(&(dfx_field_settings){sizeof(dfx_field_settings), .storeys = storeys}, NULL, &world->field));
    for (world->turn = 0; in_chunks && world->turn < CHUNKS * CHUNKS;) {
        set_next_chunk(world);
    }
    if (!in_chunks) {
        set_whole(world);
    }
    world->turn = 0;
}

static void report_changes(bench *run, level *world) {
    start_field(world, 1, false);
    const bench_figure whole = {"whole", bench_time_cpu(run, set_whole, world)};
    bench_report(
        run, &(bench_row){"ground/terrain-edit", bench_time_cpu(run, edit_next_square, world), .baselines = {whole}});
    start_field(world, 1, true);
    bench_report(
        run, &(bench_row){"ground/terrain-chunk", bench_time_cpu(run, set_next_chunk, world), .baselines = {whole}});
}

static void report_footfalls(bench *run, level *world) {
    static const struct {
        const char *name;
        uint32_t storeys;
        dfx_cover_rules rules;
    } cases[] = {{"ground/terrain-parts", 1, {.size = sizeof(dfx_cover_rules)}},
                 {"ground/terrain-cover", 1, {sizeof(dfx_cover_rules), .steepest = 45, .edge_width = 0.5f}},
                 {"ground/terrain-storeys", 2, {.size = sizeof(dfx_cover_rules)}}};
    start_field(world, 1, false);
    const bench_figure plain = {"one_map", bench_time_cpu(run, press_footfalls, world)};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        start_field(world, cases[i].storeys, true);
        check(dfx_field_set_cover(world->field, &cases[i].rules));
        bench_report(run,
                     &(bench_row){cases[i].name, bench_time_cpu(run, press_footfalls, world), .baselines = {plain}});
    }
}

void bench_ground_terrain(bench *run) {
    if (run->quick || !bench_wants(run, "ground/terrain")) {
        return;
    }
    level world = {.heights = malloc((size_t)SIDE * SIDE * sizeof(float))};
    bench_require(world.heights, "out of memory.");
    for (int z = 0; z < SIDE; z++) {
        for (int x = 0; x < SIDE; x++) {
            world.heights[z * SIDE + x] = 3 * sinf((float)x / 40) + 2 * sinf((float)z / 23);
        }
    }
    report_changes(run, &world);
    report_footfalls(run, &world);
    dfx_field_destroy(world.field);
    free(world.heights);
}
