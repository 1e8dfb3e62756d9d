/* One field's tracks reach another through packets that are lost, damaged, repeated and late. */
#include "tracks.h"

#include <depthfx/field_network.h>

#include <stdlib.h>

static const double YARD[4] = {-8, -8, 8, 8};

typedef struct letter {
    save bytes;
    dfx_packet packet;
} letter;

static letter write_letter(dfx_field *field, const double area[4], uint64_t since, uint32_t most_bytes) {
    dfx_packet packet = {sizeof packet};
    assert_ok(dfx_field_write_changes(field, area, since, most_bytes, &packet));
    return (letter){{memcpy(malloc(packet.byte_count), packet.bytes, packet.byte_count), packet.byte_count}, packet};
}

static void deliver(dfx_field *field, letter sent) {
    assert_ok(dfx_field_apply_changes(field, sent.bytes.bytes, sent.bytes.size));
}

/* Returns the next `since`. */
static uint64_t catch_up(dfx_field *client, dfx_field *server, const double area[4], uint64_t since) {
    dfx_packet packet = {sizeof packet, .revision = since};
    do {
        assert_ok(dfx_field_write_changes(server, area, packet.revision, 1200, &packet));
        assert_true(packet.byte_count <= 1200 || packet.changes == 1);
        assert_ok(dfx_field_apply_changes(client, packet.bytes, packet.byte_count));
    } while (packet.changes_left > 0);
    return packet.revision;
}

TEST(a_late_joiner_gets_what_is_near_and_then_only_what_changes) {
    dfx_field *server = FIELD(.preset = DFX_FIELD_SNOW), *client = FIELD(.preset = DFX_FIELD_SNOW);
    walk(server, 0, 100);
    wait_for(server, 1);
    uint64_t since = catch_up(client, server, YARD, 0);
    assert_near(dent_at(client, 7.2, -0.1), 0.1, STEP);
    assert_near(dent_at(client, 9.6, -0.1), 0, 0);
    assert_near(info_of(client).time, 41, 1e-6);

    stamp(server, boot(2, 0.32, 3.5, 0.1));
    stamp(server, boot(2, 50, 3, 0.1));
    letter one = write_letter(server, YARD, since, 0), none = write_letter(server, YARD, one.packet.revision, 0);
    assert_true(one.packet.changes == 1 && one.bytes.size < 450);
    assert_true(none.packet.changes == 0 && none.bytes.size < 64);
    catch_up(client, server, (double[]){-100, -100, 100, 100}, 0);
    assert_same_tracks(server, client);
    free(one.bytes.bytes);
    free(none.bytes.bytes);
}

TEST(who_stands_in_a_print_travels_though_nothing_shows) {
    dfx_field *server = FIELD(CRISP), *client = FIELD(CRISP);
    stamp(server, boot(1, 0.3, 0.3, 0.1));
    const uint64_t since = catch_up(client, server, YARD, 0), revision = info_of(server).revision;
    stamp(server, boot(2, 0.3, 0.3, 0.1));
    catch_up(client, server, YARD, since);
    assert_int_equal(sample_at(client, 0.3, 0.3).actor, 2);
    assert_int_equal(info_of(server).revision, revision);
}

static void act_at_random(dfx_field *server, save earlier, int tick) {
    const double x = random_between(-6, 6), z = random_between(-6, 6), luck = random_between(0, 1);
    assert_ok(dfx_field_advance(server, 0.05));
    press(server, ball(1, 5 * sin(tick * 0.02), 5 * sin(tick * 0.031), 0.15, 0.08));
    if (luck < 0.4) {
        stamp(server, boot(2 + tick, x, z, random_between(0.001, 0.2)));
    } else if (luck < 0.45) {
        assert_ok(dfx_field_clear(server, (double[]){x, z, x + 4, z + 4}));
    } else if (luck < 0.5) {
        assert_ok(dfx_field_heap(server, &(dfx_brush){sizeof(dfx_brush), .position = {x, 0, z}, .radius = 0.3f}, 0.01));
    } else if (luck < 0.53) {
        assert_ok(dfx_field_set_depth(server, (float)random_between(0.05, 0.4)));
    } else if (luck < 0.535) {
        assert_ok(dfx_field_load(server, earlier.bytes, earlier.size));
    } else if (luck < 0.54) {
        assert_ok(dfx_field_clear(server, NULL));
    }
}

TEST(any_game_through_a_bad_network_ends_with_equal_bits) {
    enum { IN_FLIGHT = 12 };
    for (int game = 0; game < 6; game++) {
        dfx_field *server = FIELD(.preset = game % 3, .refill = 0.01f * (float)(game % 2));
        dfx_field *client = FIELD(.preset = game % 3, .refill = 0.02f);
        walk(server, 0, 8);
        const save earlier = save_of(server);
        letter flying[IN_FLIGHT] = {0};
        uint64_t since = 0;
        for (int tick = 0; tick < 250 * 3; tick++) {
            if (tick % 3 == 0) {
                act_at_random(server, earlier, tick / 3);
                assert_ok(dfx_field_advance(client, 0.06));
            }
            letter *replaced = &flying[(int)random_between(0, IN_FLIGHT)];
            free(replaced->bytes.bytes);
            *replaced = write_letter(server, YARD, since, 1200);
            const letter *arrived = &flying[(int)random_between(0, IN_FLIGHT)];
            if (arrived->bytes.bytes) {
                deliver(client, *arrived);
                since =
                    random_between(0, 1) < 0.7 && arrived->packet.revision > since ? arrived->packet.revision : since;
            }
        }
        catch_up(client, server, YARD, since);
        for (int i = 0; i < IN_FLIGHT; i++) {
            deliver(client, flying[i]);
            free(flying[i].bytes.bytes);
        }
        free(earlier.bytes);
        assert_same_tracks(server, client);
        assert_true(info_of(client).depth == info_of(server).depth && survey_of(client).tiles > 0);
    }
}

TEST(a_late_packet_neither_undoes_a_track_nor_brings_back_a_cleared_one) {
    dfx_field *server = FIELD(.refill = 0.01f);
    letter sent[4];
    for (int i = 0; i < 4; i++) {
        if (i == 2) {
            assert_ok(dfx_field_clear(server, YARD));
        } else {
            stamp(server, boot(1, i == 1 ? 1 : 0, 0, 0.2 - 0.05 * i));
        }
        wait_for(server, 1);
        sent[i] = write_letter(server, YARD, i ? sent[i - 1].packet.revision : 0, 0);
    }
    for (int order = 0; order < 256; order++) {
        const int turns[4] = {order & 3, order >> 2 & 3, order >> 4 & 3, order >> 6};
        if ((1 << turns[0] | 1 << turns[1] | 1 << turns[2] | 1 << turns[3]) == 15) {
            dfx_field *client = FIELD(.preset = DFX_FIELD_SNOW);
            for (int i = 0; i < 8; i++) {
                deliver(client, sent[turns[i % 4]]);
                if (i >= 3) {
                    assert_same_tracks(server, client);
                }
            }
        }
    }
    for (int i = 0; i < 4; i++) {
        free(sent[i].bytes.bytes);
    }
}

TEST(a_heap_that_was_levelled_and_snowed_over_unseen_goes_too) {
    dfx_field *server = FIELD(.refill = 0.01f), *client = FIELD(.preset = DFX_FIELD_SNOW);
    assert_ok(dfx_field_heap(server, &(dfx_brush){sizeof(dfx_brush), .radius = 0.3f}, 0.03));
    const uint64_t since = catch_up(client, server, YARD, 0);
    stamp(server, slab(1, 0, 0, 3, 3, 0.01));
    wait_for(server, 8);
    catch_up(client, server, YARD, since);
    assert_same_tracks(server, client);
}

TEST(a_joiner_may_start_from_a_save_and_have_its_own_origin_and_storeys_travel) {
    dfx_field *server = field_with_a_deck(), *client = field_with_a_deck();
    assert_ok(dfx_field_set_refill(server, 0.01f));
    stamp(server, boot(1, 5, 0, 0.1));
    wait_for(server, 1);
    assert_ok(load_from(client, server));
    const uint64_t since = info_of(server).packet_revision;
    assert_ok(dfx_field_shift_origin(client, (double[]){100, 0, 0}));
    wait_for(server, 2);
    stamp(server, boot(1, 0, 0, -2.9));
    catch_up(client, server, YARD, since);
    assert_near(dent_at(client, -95, 0), 0.07, STEP);
    assert_near(sample_at(client, -100, 0).height, 3.2, STEP);
}

TEST(a_restart_lets_a_field_follow_another_sender) {
    dfx_field *first = FIELD(.preset = DFX_FIELD_SNOW), *second = FIELD(.preset = DFX_FIELD_SNOW);
    dfx_field *client = FIELD(.preset = DFX_FIELD_SNOW);
    walk(first, 0, 12);
    catch_up(client, first, YARD, 0);
    stamp(second, boot(2, 3, 0, 0.2));
    assert_ok(dfx_field_clear(client, NULL));
    catch_up(client, second, YARD, 0);
    assert_same_tracks(second, client);
}

TEST(a_damaged_or_foreign_packet_is_refused_and_changes_nothing) {
    dfx_field *server = FIELD(.preset = DFX_FIELD_SNOW), *client = FIELD(.preset = DFX_FIELD_SNOW);
    walk(server, 0, 2);
    stamp(client, boot(2, 0, 0, 0.2));
    const save before = save_of(client), made = write_letter(server, YARD, 0, 0).bytes;
    for (size_t i = 0; i < made.size; i++) {
        made.bytes[i] ^= 1 << i % 8;
        assert_int_equal(dfx_field_apply_changes(client, made.bytes, made.size), DFX_ERROR_DATA);
        made.bytes[i] ^= 1 << i % 8;
        assert_int_equal(dfx_field_apply_changes(client, made.bytes, i), DFX_ERROR_DATA);
    }
    assert_int_equal(dfx_field_apply_changes(client, before.bytes, before.size), DFX_ERROR_DATA);
    assert_contains(host.message, "not a field's packet");
    assert_int_equal(dfx_field_apply_changes(FIELD(.cell_size = 0.03), made.bytes, made.size), DFX_ERROR_DATA);
    assert_contains(host.message, "same cell_size");
    /* Its last tile is cut short, under a right length and checksum. */
    made.bytes[12]--;
    mend_checksum((save){made.bytes, made.size - 1});
    assert_int_equal(dfx_field_apply_changes(client, made.bytes, made.size - 1), DFX_ERROR_DATA);
    assert_contains(host.message, "a tile");
    assert_saves_as(client, before);
    free(before.bytes);
    free(made.bytes);
}

TEST(a_receiver_remembers_only_so_much_and_refuses_what_is_older) {
    dfx_field *server = FIELD(.preset = DFX_FIELD_SNOW), *client = FIELD(.preset = DFX_FIELD_SNOW);
    stamp(server, boot(1, 0, 0, 0.1));
    letter old = write_letter(server, YARD, 0, 0);
    assert_ok(dfx_field_clear(server, NULL));
    for (int i = 0; i < 2; i++) {
        letter wide = write_letter(server, (double[]){i * 2000 - 600, -600, i * 2000 + 600, 600}, 0, 0);
        deliver(client, wide);
        free(wide.bytes.bytes);
    }
    assert_int_equal(dfx_field_apply_changes(client, old.bytes.bytes, old.bytes.size), DFX_ERROR_ORDER);
    assert_between(info_of(client).memory, 0, 4e6);
    free(old.bytes.bytes);
}

TEST(a_bad_request_is_refused) {
    dfx_field *server = FIELD(.preset = DFX_FIELD_SNOW);
    dfx_packet packet = {sizeof packet};
    assert_int_equal(dfx_field_write_changes(server, NULL, 0, 0, &packet), DFX_ERROR_ARGUMENT);
    assert_int_equal(dfx_field_write_changes(server, YARD, 0, 0, NULL), DFX_ERROR_ARGUMENT);
    assert_int_equal(dfx_field_write_changes(server, YARD, 99, 0, &packet), DFX_ERROR_ARGUMENT);
    assert_int_equal(dfx_field_write_changes(server, (double[]){0, 0, 1e4, 1}, 0, 0, &packet), DFX_ERROR_LIMIT);
    assert_int_equal(dfx_field_apply_changes(server, NULL, 0), DFX_ERROR_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(a_late_joiner_gets_what_is_near_and_then_only_what_changes),
        FIELD_TEST(who_stands_in_a_print_travels_though_nothing_shows),
        FIELD_TEST(any_game_through_a_bad_network_ends_with_equal_bits),
        FIELD_TEST(a_late_packet_neither_undoes_a_track_nor_brings_back_a_cleared_one),
        FIELD_TEST(a_heap_that_was_levelled_and_snowed_over_unseen_goes_too),
        FIELD_TEST(a_joiner_may_start_from_a_save_and_have_its_own_origin_and_storeys_travel),
        FIELD_TEST(a_restart_lets_a_field_follow_another_sender),
        FIELD_TEST(a_damaged_or_foreign_packet_is_refused_and_changes_nothing),
        FIELD_TEST(a_receiver_remembers_only_so_much_and_refuses_what_is_older),
        FIELD_TEST(a_bad_request_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
