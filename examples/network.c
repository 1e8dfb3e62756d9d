/* A server sends a player the tracks near them, through a queue that loses, damages, repeats and reorders packets.
 * The player joins late, and ends with the server's bits. It needs no GPU. */
#include <depthfx/field_network.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SQUARES = 4 /* along a side */, SQUARE_TILES = 16, PLAY_TICKS = 900, JOIN_TICK = 300, QUEUE_LENGTH = 64 };

#define SQUARE_SIDE (SQUARE_TILES * DFX_TILE_CELLS * 0.02)

/* ---- The game's transport */

typedef struct message {
    int square;
    uint64_t revision;
    size_t size;
    uint8_t bytes[9000]; /* the largest tile goes alone, and may pass most_bytes */
} message;

static message queue[QUEUE_LENGTH];
static size_t bytes_sent;

static uint32_t dice(uint32_t sides) {
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1;
    return (uint32_t)(state >> 33) % sides;
}

/* It takes the place of another, which is lost if it was still waiting. */
static void send_to_player(int square, const dfx_packet *packet) {
    message *sent = &queue[dice(QUEUE_LENGTH)];
    sent->square = square;
    sent->revision = packet->revision;
    sent->size = packet->byte_count;
    memcpy(sent->bytes, packet->bytes, packet->byte_count);
    sent->bytes[dice(packet->byte_count)] ^= dice(20) == 0;
    bytes_sent += packet->byte_count;
}

/* ---- The two ends */

static uint64_t acknowledged[SQUARES * SQUARES]; /* the server keeps these for each player */

/* Returns how many changes the player may still lack. */
static uint32_t send_changes(dfx_field *server) {
    uint32_t changes = 0;
    for (int square = 0; square < SQUARES * SQUARES; square++) {
        const int column = square % SQUARES, row = square / SQUARES;
        const double area[4] = {column * SQUARE_SIDE, row * SQUARE_SIDE, (column + 1) * SQUARE_SIDE,
                                (row + 1) * SQUARE_SIDE};
        dfx_packet packet = {.size = sizeof packet};
        dfx_field_write_changes(server, area, acknowledged[square], 1200, &packet);
        if (packet.changes > 0 || square == 0) { /* one always goes, for the snowfall */
            send_to_player(square, &packet);
        }
        changes += packet.changes;
    }
    return changes;
}

static void receive(dfx_field *player, const message *arrived) {
    const bool applied = dfx_field_apply_changes(player, arrived->bytes, arrived->size) == DFX_OK;
    if (applied && dice(10) > 0 && arrived->revision > acknowledged[arrived->square]) { /* answers get lost too */
        acknowledged[arrived->square] = arrived->revision;
    }
}

static void exchange(dfx_field *player) {
    for (int i = 0; i < QUEUE_LENGTH / 2; i++) {
        message *arrived = &queue[dice(QUEUE_LENGTH)];
        if (arrived->size > 0) {
            receive(player, arrived);
            arrived->size = dice(10) == 0 ? arrived->size : 0;
        }
    }
}

static void play(dfx_field *server, int tick) {
    dfx_field_advance(server, 1.0 / 60);
    const dfx_shape ball = {.size = sizeof ball,
                            .actor = 1,
                            .position = {20 + 15 * sin(tick * 0.003), 0.45, 20 + 12 * sin(tick * 0.005)},
                            .radius = 0.25f};
    dfx_field_press(server, &ball, 1);
}

static int count_differences(dfx_field *server, dfx_field *player, int *tiles) {
    int differences = 0;
    for (int z = 0; z < SQUARES * SQUARE_TILES; z++) {
        for (int x = 0; x < SQUARES * SQUARE_TILES; x++) {
            dfx_tile a = {.size = sizeof a}, b = {.size = sizeof b};
            dfx_field_read_tile(server, x, z, &a);
            dfx_field_read_tile(player, x, z, &b);
            differences += memcmp(&a, &b, sizeof a) != 0;
            *tiles += a.peak > 0;
        }
    }
    return differences;
}

static void count_refusal(void *user, dfx_result result, const char *text) {
    (void)text;
    *(int *)user += result == DFX_ERROR_DATA;
}

int main(void) {
    int refusals = 0, tiles = 0;
    const dfx_host quiet = {.size = sizeof quiet, .user = &refusals, .log = count_refusal};
    const dfx_field_settings settings = {.size = sizeof settings, .refill = 0.002f};
    dfx_field *server = NULL, *player = NULL;
    if (dfx_field_create(&settings, NULL, &server) != DFX_OK ||
        dfx_field_create(&settings, &quiet, &player) != DFX_OK) {
        return EXIT_FAILURE;
    }

    for (int tick = 0; tick < PLAY_TICKS; tick++) {
        play(server, tick);
        if (tick >= JOIN_TICK && tick % 3 == 0) {
            send_changes(server);
            exchange(player);
        }
    }
    for (int quiet_rounds = 0; quiet_rounds < 20; exchange(player)) {
        quiet_rounds += send_changes(server) == 0;
    }

    const int differences = count_differences(server, player, &tiles);
    printf("%d of %d tiles differ, after %d KB of packets, of which %d came damaged.\n", differences, tiles,
           (int)(bytes_sent / 1000), refusals);
    dfx_field_destroy(player);
    dfx_field_destroy(server);
    return differences == 0 && tiles > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
