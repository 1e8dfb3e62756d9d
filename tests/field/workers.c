/* A field that borrows threads. */
#include "tracks.h"

#include <crew.h>

/* Crowded enough that many presses share tiles, with a slab too large to share a thread. */
static void play(dfx_field *field) {
    enum { WALKERS = 60 };
    for (int tick = 0; tick < 24; tick++) {
        dfx_shape shapes[WALKERS + 1];
        for (uint32_t i = 0; i < WALKERS; i++) {
            const double turn = 2.4 * i, way = 0.2 * i + 0.4 * tick;
            shapes[i] = i % 2 ? boot(i + 1, way * cos(turn), way * sin(turn), 0.1)
                              : ball(i + 1, way * cos(turn), way * sin(turn), 0.12, 0.08);
            shapes[i].flags = i % 4 ? DFX_PRESS_TELEPORT : 0;
        }
        shapes[WALKERS] = slab(30, 2, 1, 5, 5, 0.02);
        assert_ok(dfx_field_advance(field, TICK));
        assert_ok(dfx_field_press(field, shapes, WALKERS + (tick == 12)));
    }
}

static void add_to_digest(void *user, const dfx_displacement *moved) {
    for (size_t i = 0; i < sizeof *moved; i++) {
        *(uint64_t *)user = *(uint64_t *)user * 1000003 + ((const uint8_t *)moved)[i];
    }
}

TEST(any_number_of_threads_gives_the_bits_and_the_reports_of_none) {
    for (uint64_t budget = 0; budget <= 1 << 20; budget += 1 << 20) {
        const dfx_field_settings settings = {sizeof settings, budget ? DFX_FIELD_SAND : DFX_FIELD_SNOW, .refill = 0.01f,
                                             .memory_budget = budget};
        dfx_field *alone = make_field(settings);
        uint64_t expected = 0;
        assert_ok(dfx_field_set_listener(alone, add_to_digest, &expected));
        play(alone);
        assert_true((info_of(alone).lost_tiles > 0) == (budget > 0));
        for (uint32_t count = 1; count <= 5; count += 4) {
            const dfx_field_workers workers = crew_start(count);
            dfx_field *helped = make_field(settings);
            uint64_t digest = 0;
            assert_ok(dfx_field_set_listener(helped, add_to_digest, &digest));
            assert_ok(dfx_field_set_workers(helped, &workers));
            play(helped);
            assert_ok(dfx_field_set_workers(helped, NULL));
            crew_stop(workers);
            assert_same_fields(alone, helped);
            assert_true(digest == expected);
        }
    }
}

static void *run_backwards(void *user, dfx_task *task, uint32_t count, uint32_t least_range, void *context) {
    (void)least_range;
    const long allocations = host.allocations;
    for (uint32_t item = count; item-- > 0; ++*(int *)user) {
        task(item, item + 1, item % 3, context);
    }
    assert_int_equal(host.allocations, allocations);
    return NULL;
}

static void never_finish(void *user, void *handle) {
    (void)user;
    fail_msg("there was no handle, and it was given %p", handle);
}

TEST(the_order_of_a_tasks_items_changes_no_bit_and_none_allocates) {
    dfx_field *alone = FIELD(.preset = DFX_FIELD_MUD), *helped = FIELD(.preset = DFX_FIELD_MUD);
    int items = 0;
    dfx_field_workers workers = {sizeof workers, 3, &items, run_backwards, never_finish};
    assert_ok(dfx_field_set_workers(helped, &workers));
    play(alone);
    play(helped);
    assert_same_fields(alone, helped);
    assert_true(items > 1000);

    workers.count = 0;
    assert_int_equal(dfx_field_set_workers(helped, &workers), DFX_ERROR_ARGUMENT);
    assert_int_equal(dfx_field_set_workers(helped, &(dfx_field_workers){sizeof workers, 2}), DFX_ERROR_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(any_number_of_threads_gives_the_bits_and_the_reports_of_none),
        FIELD_TEST(the_order_of_a_tasks_items_changes_no_bit_and_none_allocates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
