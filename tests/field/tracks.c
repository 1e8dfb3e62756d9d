#include "tracks.h"

#include <stdlib.h>

enum { MAX_FIELDS = 256, SIDE = DFX_TILE_CELLS };

test_host host;

static dfx_field *fields[MAX_FIELDS];
static int field_count;
static uint64_t random_state;

int open_fields(void **state) {
    (void)state;
    test_host_init(&host);
    random_state = 1;
    return 0;
}

int close_fields(void **state) {
    (void)state;
    while (field_count > 0) {
        dfx_field_destroy(fields[--field_count]);
    }
    return host.live != 0;
}

dfx_field *make_field(dfx_field_settings settings) {
    assert_true(field_count < MAX_FIELDS);
    assert_ok(dfx_field_create(&settings, &host.host, &fields[field_count]));
    return fields[field_count++];
}

double random_between(double low, double high) {
    random_state = random_state * 6364136223846793005u + 1;
    return low + (high - low) * (double)(random_state >> 32) / 4294967296.0;
}

dfx_shape ball(uint32_t actor, double x, double z, double radius, double sunk) {
    return (dfx_shape){sizeof(dfx_shape), .actor = actor, .position = {x, DEPTH - sunk + radius, z},
                       .radius = (float)radius};
}

dfx_shape slab(uint32_t actor, double x, double z, double length, double width, double sunk) {
    return (dfx_shape){sizeof(dfx_shape), DFX_SHAPE_BOX, actor, .position = {x, DEPTH - sunk + 0.25, z},
                       .half_size = {(float)length / 2, 0.25f, (float)width / 2}};
}

dfx_shape boot(uint32_t actor, double x, double z, double sunk) {
    return slab(actor, x, z, 0.26, 0.1, sunk);
}

void press(dfx_field *field, dfx_shape shape) {
    assert_ok(dfx_field_press(field, &shape, 1));
}

void stamp(dfx_field *field, dfx_shape shape) {
    shape.flags = DFX_PRESS_TELEPORT;
    press(field, shape);
}

void wait_for(dfx_field *field, double seconds) {
    for (long tick = lround(seconds / TICK); tick > 0; tick--) {
        assert_ok(dfx_field_advance(field, TICK));
    }
}

void walk(dfx_field *field, int first_step, int steps) {
    for (int step = first_step; step < first_step + steps; step++) {
        assert_ok(dfx_field_advance(field, 0.4));
        stamp(field, boot(1, step * 0.6, step % 2 ? 0.1 : -0.1, 0.1));
    }
}

void drive(dfx_field *field, uint32_t actor, double x, double z) {
    dfx_shape wheels[4];
    for (uint32_t i = 0; i < 4; i++) {
        wheels[i] = slab(actor, x + (i < 2 ? 1.3 : -1.3), z + (i % 2 ? 0.8 : -0.8), 0.3, 0.25, 0.08);
        wheels[i].part = i;
    }
    assert_ok(dfx_field_press(field, wheels, 4));
}

dfx_field *field_with_a_deck(void) {
    dfx_field *field = FIELD(.storeys = 2);
    for (int part = 0; part < 2; part++) {
        const double reach = part ? 2 : 9;
        const dfx_height_map map = {sizeof map,
                                    2,
                                    2,
                                    .position = {-reach, 3 * part, -reach},
                                    .spacing = {2 * reach, 2 * reach},
                                    .heights = (float[4]){0},
                                    .part = part};
        assert_ok(dfx_field_set_height_map(field, &map));
    }
    return field;
}

dfx_field_info info_of(dfx_field *field) {
    dfx_field_info info = {sizeof info};
    assert_ok(dfx_field_get_info(field, &info));
    return info;
}

dfx_field_sample sample_at(dfx_field *field, double x, double z) {
    dfx_field_sample sample = {sizeof sample};
    assert_ok(dfx_field_query(field, x, z, &sample));
    return sample;
}

double dent_at(dfx_field *field, double x, double z) {
    return sample_at(field, x, z).dent;
}

typedef struct surveyor {
    dfx_field *field;
    dfx_field_info info;
    survey found;
    int largest_step;
} surveyor;

static void survey_cell(surveyor *work, int offset, double x, double z) {
    survey *found = &work->found;
    double height = offset * work->info.height_step;
    found->net_steps += offset;
    *(offset < 0 ? &found->dent_volume : &found->rim_volume) += fabs(height) * pow(work->info.cell_size, 2);
    found->deepest = fmax(found->deepest, -height);
    found->highest = fmax(found->highest, height);
    for (int axis = 0; offset < 0 && axis < 2; axis++) {
        double place = ((axis ? z : x) + 0.5) * work->info.cell_size;
        found->extent[axis] = fmin(found->extent[axis], place);
        found->extent[axis + 2] = fmax(found->extent[axis + 2], place);
    }
}

static void survey_tile(void *user, int32_t tile_x, int32_t tile_z) {
    static const int ways[4][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    surveyor *work = user;
    dfx_tile tile = {sizeof tile};
    assert_ok(dfx_field_read_tile(work->field, tile_x, tile_z, &tile));
    work->found.tiles++;
    for (int way = 0; way < 4; way++) {
        dfx_tile next = {sizeof next};
        assert_ok(dfx_field_read_tile(work->field, tile_x + ways[way][0], tile_z + ways[way][1], &next));
        for (int i = 0; i < SIDE * SIDE; i++) {
            int row = i / SIDE;
            int x = i % SIDE + ways[way][0];
            int z = row + ways[way][1];
            const dfx_tile *beside = x < 0 || z < 0 || x == SIDE || z == SIDE ? &next : &tile;
            int step = abs(tile.offsets[i] - beside->offsets[(z + SIDE) % SIDE * SIDE + (x + SIDE) % SIDE]);
            work->largest_step = step > work->largest_step ? step : work->largest_step;
            if (way == 0 && tile.offsets[i] != 0) {
                survey_cell(work, tile.offsets[i], tile_x * SIDE + i % SIDE, tile_z * SIDE + row);
            }
        }
    }
}

survey survey_of(dfx_field *field) {
    surveyor work = {field, info_of(field), {.extent = {HUGE_VAL, HUGE_VAL, -HUGE_VAL, -HUGE_VAL}}};
    assert_ok(dfx_field_visit_tiles(field, (int32_t[]){-1000, -1000, 1000, 1000}, 0, survey_tile, &work));
    work.found.steepest = atan(work.largest_step * work.info.height_step / work.info.cell_size) * 180 / PI;
    return work.found;
}

void assert_volume_balances(dfx_field *field) {
    dfx_field_info info = info_of(field);
    double compacted_steps = info.compacted_volume / (info.cell_size * info.cell_size * info.height_step);
    assert_near(-survey_of(field).net_steps, compacted_steps, 1e-3);
}

save save_of(dfx_field *field) {
    save made = {0};
    assert_ok(dfx_field_save(field, NULL, 0, &made.size));
    made.bytes = malloc(made.size);
    assert_ok(dfx_field_save(field, made.bytes, made.size, &made.size));
    return made;
}

void assert_saves_as(dfx_field *field, save expected) {
    save made = save_of(field);
    bool same = made.size == expected.size && memcmp(made.bytes, expected.bytes, made.size) == 0;
    free(made.bytes);
    assert_true(same);
}

void assert_same_fields(dfx_field *a, dfx_field *b) {
    save expected = save_of(a);
    assert_saves_as(b, expected);
    free(expected.bytes);
}

dfx_result load_from(dfx_field *field, dfx_field *source) {
    save made = save_of(source);
    dfx_result result = dfx_field_load(field, made.bytes, made.size);
    free(made.bytes);
    return result;
}

void mend_checksum(save edited) {
    uint32_t sum = UINT32_MAX;
    for (size_t bit = 0; bit < (edited.size - 4) * 8; bit++) {
        sum = sum >> 1 ^ ((sum ^ edited.bytes[bit / 8] >> bit % 8) & 1 ? 0xedb88320u : 0);
    }
    for (int i = 0; i < 4; i++) {
        edited.bytes[edited.size - 4 + i] = (uint8_t)(~sum >> 8 * i);
    }
}

static void compare_tile(void *user, int32_t x, int32_t z) {
    dfx_field **pair = user;
    dfx_tile tiles[2] = {{sizeof *tiles}, {sizeof *tiles}};
    assert_ok(dfx_field_read_tile(pair[0], x, z, &tiles[0]));
    assert_ok(dfx_field_read_tile(pair[1], x, z, &tiles[1]));
    assert_memory_equal(tiles[0].offsets, tiles[1].offsets, sizeof tiles->offsets);
    assert_memory_equal(tiles[0].packing, tiles[1].packing, sizeof tiles->packing);
    for (int i = 0; i < SIDE * SIDE; i += 7) {
        const int column = x * SIDE + i % SIDE, row = z * SIDE + i / SIDE;
        if (tiles[0].offsets[i] < 0) {
            const dfx_field_sample a = sample_at(pair[0], (column + 0.5) * CELL, (row + 0.5) * CELL);
            const dfx_field_sample b = sample_at(pair[1], (column + 0.5) * CELL, (row + 0.5) * CELL);
            assert_true(a.actor == b.actor && a.time == b.time);
        }
    }
}

void assert_same_tracks(dfx_field *a, dfx_field *b) {
    dfx_field *pair[] = {a, b};
    for (int i = 0; i < 2; i++) {
        assert_ok(dfx_field_visit_tiles(pair[i], (int32_t[]){-1000, -1000, 1000, 1000}, 0, compare_tile, pair));
    }
}
