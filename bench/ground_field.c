/* The field under crowds and vehicles: the mean and the worst tick beside a 4 MiB memcpy, and the size of a trail. */
#include "bench.h"
#include "underside.h"

#include <crew.h>
#include <figure.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    TICKS_A_SECOND = 60,
    TICKS_A_STEP = 25, /* of one foot: 1.44 m/s */
    GAIT_TICKS = 2 * TICKS_A_STEP,
    MAX_SHAPES = 3000
};

static const double SOLE_HEIGHT = 0.2; /* 10 cm into the default layer */
static const double STEP_LENGTH = FIGURE_STRIDE / 2;

typedef struct world {
    dfx_field *field;
    void (*press)(struct world *);
    int actors;
    int tick;
    dfx_shape shapes[MAX_SHAPES];
    uint32_t shape_count;
    bench_ticks taken;                          /* in the library */
    float (*gait)[CAPTURE_SIDE * CAPTURE_SIDE]; /* the figure from below, at each tick of its cycle */
} world;

static void check(dfx_result result) {
    bench_require(result == DFX_OK, "the field reported an error.");
}

/* Adds a shape `ahead` along the actor's own heading and `aside` to its right. */
static dfx_shape *add_shape(world *scene, int actor, uint32_t part, double ahead, double aside, double height) {
    double heading = actor * 2.4;
    int row = actor / 32;
    dfx_shape *shape = &scene->shapes[scene->shape_count++];
    *shape = (dfx_shape){sizeof *shape, .actor = (uint32_t)actor + 1, .part = part,
                         .position = {actor % 32 * 9.1 + ahead * cos(heading) - aside * sin(heading), height,
                                      row * 9.1 + ahead * sin(heading) + aside * cos(heading)},
                         .rotation = {0, (float)-sin(heading / 2), 0, (float)cos(heading / 2)}};
    return shape;
}

static dfx_shape *add_boot(world *scene, int actor, int foot, double steps, double lift) {
    dfx_shape *boot =
        add_shape(scene, actor, (uint32_t)foot, steps * STEP_LENGTH, foot * 0.2, SOLE_HEIGHT + lift + 0.1);
    boot->kind = DFX_SHAPE_BOX;
    memcpy(boot->half_size, (float[]){0.13f, 0.1f, 0.05f}, sizeof boot->half_size);
    return boot;
}

/* Both boots on every tick: one planted, and one swinging, which drags as it leaves the snow and as it lands. */
static void press_boots(world *scene) {
    for (int actor = 0; actor < scene->actors; actor++) {
        int step = (scene->tick + actor) / TICKS_A_STEP;
        double swing = (double)((scene->tick + actor) % TICKS_A_STEP) / TICKS_A_STEP;
        add_boot(scene, actor, step % 2, step, 0);
        add_boot(scene, actor, 1 - step % 2, step - 1 + 2 * swing * swing * (3 - 2 * swing), 0.8 * swing * (1 - swing));
    }
}

static void press_footfalls(world *scene) {
    for (int actor = 0; actor < scene->actors; actor++) {
        int step = (scene->tick + actor) / TICKS_A_STEP;
        if ((scene->tick + actor) % TICKS_A_STEP == 0) {
            add_boot(scene, actor, step % 2, step, 0)->flags = DFX_PRESS_TELEPORT;
        }
    }
}

/* Four wheels at 72 km/h, 25 cm wide. The rear ones run a little outside the front ones' ruts, and deeper. */
static void press_wheels(world *scene) {
    for (int actor = 0; actor < scene->actors; actor++) {
        for (uint32_t part = 0; part < 4; part++) {
            int rear = part >= 2;
            double ahead = 20.0 * scene->tick / TICKS_A_SECOND - 2.6 * rear;
            double aside = (part % 2 ? 1 : -1) * (0.8 + 0.03 * rear);
            dfx_shape *wheel = add_shape(scene, actor, part, ahead, aside, 0.34 - 0.02 * rear);
            wheel->kind = DFX_SHAPE_BOX;
            memcpy(wheel->half_size, (float[]){0.15f, 0.1f, 0.125f}, sizeof wheel->half_size);
        }
    }
}

static void press_captures(world *scene) {
    for (int actor = 0; actor < scene->actors; actor++) {
        int tick = scene->tick + actor;
        int cell = (int)(tick * STEP_LENGTH / TICKS_A_STEP / CAPTURE_CELL_SIZE + 1e-6);
        dfx_capture capture = {sizeof capture,
                               (uint32_t)actor + 1,
                               .first_cell = {actor * 101, cell},
                               .columns = CAPTURE_CELLS,
                               .rows = CAPTURE_CELLS,
                               .samples = CAPTURE_SAMPLES,
                               .level = SOLE_HEIGHT,
                               .underside = scene->gait[tick % GAIT_TICKS]};
        check(dfx_field_press_capture(scene->field, &capture));
    }
}

static void capture_gait(world *scene) {
    figure_mesh mesh;
    scene->gait = malloc(GAIT_TICKS * sizeof *scene->gait);
    if (!scene->gait || !figure_build(&mesh)) {
        bench_fail("out of memory.");
    }
    for (int tick = 0; tick < GAIT_TICKS; tick++) {
        underside_draw(scene->gait[tick], &mesh, tick * STEP_LENGTH / TICKS_A_STEP);
    }
    figure_free(&mesh);
}

static world *create_world(dfx_field_preset preset, void (*press)(world *), int actors) {
    world *scene = calloc(1, sizeof *scene);
    bench_require(scene, "out of memory.");
    check(dfx_field_create(&(dfx_field_settings){sizeof(dfx_field_settings), .preset = preset}, NULL, &scene->field));
    scene->press = press;
    scene->actors = actors;
    if (press == press_captures) {
        capture_gait(scene);
    }
    return scene;
}

static void destroy_world(world *scene) {
    dfx_field_destroy(scene->field);
    free(scene->gait);
    free(scene);
}

static void run_ticks(world *scene, int ticks) {
    for (int i = 0; i < ticks; i++, scene->tick++) {
        double start = bench_now_ms();
        check(dfx_field_advance(scene->field, 1.0 / TICKS_A_SECOND));
        const double advanced = bench_now_ms();
        scene->shape_count = 0;
        scene->press(scene);
        start += scene->gait ? 0 : bench_now_ms() - advanced; /* working shapes out is the game's own cost */
        check(dfx_field_press(scene->field, scene->shapes, scene->shape_count));
        bench_count_tick(&scene->taken, start);
    }
}

static void run_one_step(void *scene) {
    run_ticks(scene, TICKS_A_STEP);
}

static dfx_field_info info_of(const world *scene) {
    dfx_field_info info = {.size = sizeof info};
    check(dfx_field_get_info(scene->field, &info));
    return info;
}

/* Once they have stopped, how long it takes for the last tile to come to rest. */
static double seconds_to_rest(const world *scene) {
    int ticks = 0;
    for (; info_of(scene).unsettled_tiles > 0; ticks++) {
        check(dfx_field_advance(scene->field, 1.0 / TICKS_A_SECOND));
    }
    return (double)ticks / TICKS_A_SECOND;
}

static void time_crowd(bench *run, const char *name, dfx_field_preset preset, void (*press)(world *), int actors,
                       uint32_t threads) {
    if (!bench_wants(run, name) || (run->quick && actors * (press == press_boots ? 10 : 1) > 1000)) {
        return;
    }
    world *scene = create_world(preset, press, actors);
    const dfx_field_workers workers = crew_start(threads);
    bench_require(workers.user, "could not start threads.");
    check(dfx_field_set_workers(scene->field, threads > 1 ? &workers : NULL));
    run_ticks(scene, run->quick ? GAIT_TICKS / 2 : 2 * GAIT_TICKS);
    scene->taken = (bench_ticks){0};
    run_ticks(scene, run->quick ? GAIT_TICKS / 2 : 4 * GAIT_TICKS);
    const double memory = (double)info_of(scene).memory, rest = seconds_to_rest(scene);
    const bench_ticks taken = scene->taken;
    destroy_world(scene);
    crew_stop(workers);
    const double copy_ms = bench_time_memcpy(run);
    bench_report(run, &(bench_row){name,
                                   taken.mean_ms,
                                   {{"memcpy-4MiB", copy_ms}},
                                   {{"worst_ms", taken.worst_ms},
                                    {"memcpys", taken.mean_ms / copy_ms},
                                    {"at_rest_s", rest},
                                    {"memory_mb", memory / 1e6}}});
}

/* The baseline is the same walker's tick at the start of its trail. */
static void time_trail(bench *run, const char *name, double metres) {
    if (!bench_wants(run, name)) {
        return;
    }
    world *scene = create_world(DFX_FIELD_SNOW, press_footfalls, 1);
    run_ticks(scene, 400 * TICKS_A_STEP);
    double early_ms = bench_time_cpu(run, run_one_step, scene) / TICKS_A_STEP;
    run_ticks(scene, (int)(metres / STEP_LENGTH) * TICKS_A_STEP - scene->tick);
    size_t saved = 0;
    check(dfx_field_save(scene->field, NULL, 0, &saved));
    double memory = (double)info_of(scene).memory;
    double ms = bench_time_cpu(run, run_one_step, scene) / TICKS_A_STEP;
    bench_report(run,
                 &(bench_row){name,
                              ms,
                              {{"after-250m", early_ms}},
                              {{"tick_us", ms * 1e3}, {"memory_mb", memory / 1e6}, {"saved_mb", (double)saved / 1e6}}});
    destroy_world(scene);
}

void bench_ground_field(bench *run) {
    time_crowd(run, "ground/walkers-100", DFX_FIELD_SNOW, press_boots, 100, 1);
    time_crowd(run, "ground/walkers-750", DFX_FIELD_SNOW, press_boots, 750, 1);
    time_crowd(run, "ground/walkers-1500", DFX_FIELD_SNOW, press_boots, 1500, 1);
    time_crowd(run, "ground/captures-100", DFX_FIELD_SNOW, press_captures, 100, 1);
    time_crowd(run, "ground/footfalls-1000", DFX_FIELD_SNOW, press_footfalls, 1000, 1);
    time_crowd(run, "ground/footfalls-10k", DFX_FIELD_SNOW, press_footfalls, 10000, 1);
    time_crowd(run, "ground/footfalls-10k-on-8", DFX_FIELD_SNOW, press_footfalls, 10000, 8);
    time_crowd(run, "ground/vehicles-4", DFX_FIELD_SAND, press_wheels, 4, 1);
    time_crowd(run, "ground/vehicles-20", DFX_FIELD_SAND, press_wheels, 20, 1);
    time_trail(run, "ground/trail-1km", 1000);
    if (!run->quick) {
        time_trail(run, "ground/trail-10km", 10000);
    }
}
