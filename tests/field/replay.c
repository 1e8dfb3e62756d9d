/* Plays one game that uses every part of the field, and prints digests of its answers and saves. The script
 * same_bits compares them between compilers and processors. */
#include <depthfx/field_edit.h>
#include <depthfx/field_network.h>

#include <stdio.h>
#include <stdlib.h>

enum { TICKS = 400, CAPTURE_CELLS = 12, MAP_SIDE = 16 };

static uint64_t random_state = 1;
static uint64_t digest;

static float next_random(void) {
    random_state = random_state * 6364136223846793005u + 1;
    return (float)(random_state >> 40) / (1 << 24);
}

static void check(dfx_result result) {
    if (result != DFX_OK) {
        exit(1);
    }
}

static void add_to_digest(const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        digest = digest * 1000003 + ((const uint8_t *)bytes)[i];
    }
}

static void set_base(dfx_field *field, uint32_t kind) {
    static const float corners[] = {-99, 0.2f, -99, 99, -0.1f, -99, 0, 0, 99};
    float heights[MAP_SIDE * MAP_SIDE];
    for (int i = 0; i < MAP_SIDE * MAP_SIDE; i++) {
        heights[i] = 0.2f * next_random();
    }
    dfx_height_map map = {.size = sizeof map, MAP_SIDE, MAP_SIDE, .spacing = {2.1, 1.9}, .heights = heights};
    dfx_ground_mesh mesh = {.size = sizeof mesh, .vertex_count = 3, .vertices = corners};
    check(kind == 0   ? dfx_field_set_plane(field, (double[]){0, 0, 0}, (float[]){0.003f, 1, -0.002f})
          : kind == 1 ? dfx_field_set_height_map(field, &map)
                      : dfx_field_set_mesh(field, &mesh));
}

static void press_shape(dfx_field *field, uint32_t kind) {
    dfx_shape shape = {.size = sizeof shape, .kind = kind, .actor = kind + 1};
    shape.flags = next_random() < 0.9f ? DFX_PRESS_TELEPORT : 0;
    shape.radius = 0.05f + 0.2f * next_random();
    shape.half_length = 0.2f * next_random();
    for (int axis = 0; axis < 3; axis++) {
        shape.position[axis] = axis == 1 ? 0.3 + 0.2 * next_random() : 25.0 * next_random();
        shape.half_size[axis] = 0.05f + 0.2f * next_random();
    }
    for (int i = 0; i < 4; i++) {
        shape.rotation[i] = next_random() - 0.5f;
    }
    check(dfx_field_press(field, &shape, 1));
    dfx_field_sample sample = {.size = sizeof sample};
    check(dfx_field_query(field, shape.position[0], shape.position[2], &sample));
    add_to_digest(&sample, sizeof sample);
}

static void press_capture(dfx_field *field, int tick) {
    float underside[CAPTURE_CELLS * CAPTURE_CELLS * 4];
    for (int i = 0; i < CAPTURE_CELLS * CAPTURE_CELLS * 4; i++) {
        underside[i] = 0.25f + 0.1f * next_random();
    }
    dfx_capture capture = {.size = sizeof capture,
                           .actor = 9,
                           .flags = DFX_PRESS_RIGID,
                           .first_cell = {3 * tick, 2 * tick},
                           .columns = CAPTURE_CELLS,
                           .rows = CAPTURE_CELLS,
                           .samples = 2,
                           .age = 0.03f,
                           .position = {0.06 * tick, 0, 0.04 * tick},
                           .underside = underside};
    check(dfx_field_press_capture(field, &capture));
}

static void edit(dfx_field *field) {
    dfx_brush brush = {
        .size = sizeof brush, .actor = 4, .direction = {1, 0, 0.6f}, .radius = 0.2f, .half_size = {0.3f}};
    brush.position[0] = 25.0 * next_random();
    double volume = 0;
    check(dfx_field_dig(field, &brush, 0.1f, &volume));
    brush.position[2] = 0.5;
    check(dfx_field_heap(field, &brush, volume));
    brush.position[2] = 0.8;
    check(dfx_field_smooth(field, &brush));
    check(dfx_field_set_depth(field, 0.28f + 0.04f * next_random()));
}

static void hear(void *user, const dfx_displacement *moved) {
    (void)user;
    add_to_digest(moved, sizeof *moved);
}

/* The budget is too small on purpose. */
static void log_nothing(void *user, dfx_result result, const char *message) {
    (void)user;
    (void)result;
    (void)message;
}

static void print_save(dfx_field *field) {
    static uint8_t save[1 << 20];
    size_t size = 0;
    check(dfx_field_save(field, save, sizeof save, &size));
    add_to_digest(save, size);
    printf("%lu bytes, digest %08lx\n", (unsigned long)size, (unsigned long)(digest >> 32));
}

/* To a field that then resamples what it got. */
static void send_tracks(dfx_field *field) {
    dfx_field *joiner = NULL;
    dfx_packet packet = {.size = sizeof packet};
    check(dfx_field_create(NULL, NULL, &joiner));
    check(dfx_field_write_changes(field, (double[]){0, 0, 25, 25}, 0, 0, &packet));
    check(dfx_field_apply_changes(joiner, packet.bytes, packet.byte_count));
    check(dfx_field_change_settings(joiner,
                                    &(dfx_field_settings){.size = sizeof(dfx_field_settings), .cell_size = 0.023}));
    print_save(joiner);
    dfx_field_destroy(joiner);
}

int main(void) {
    for (uint32_t preset = DFX_FIELD_SNOW; preset <= DFX_FIELD_MUD; preset++) {
        dfx_field_settings settings = {
            .size = sizeof settings, .preset = preset, .refill = 0.002f, .memory_budget = 1 << 20};
        dfx_field *field = NULL;
        check(dfx_field_create(&settings, &(dfx_host){.size = sizeof(dfx_host), .log = log_nothing}, &field));
        check(dfx_field_set_listener(field, hear, NULL));
        set_base(field, preset);
        for (int tick = 0; tick < TICKS; tick++) {
            check(dfx_field_advance(field, 0.02 * next_random()));
            press_shape(field, (uint32_t)tick % 3);
            press_capture(field, tick);
            if (tick % 40 == 0) {
                edit(field);
            }
        }
        print_save(field);
        send_tracks(field);
        dfx_field_destroy(field);
    }
    return 0;
}
