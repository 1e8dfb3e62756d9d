/* Saves: whole, damaged, and from earlier versions. */
#include "tracks.h"

#include <stdio.h>
#include <stdlib.h>

/* Places in the format of docs/field-formats.md. */
enum { VERSION_AT = 8, LENGTH_AT = 12, TILE_COUNT_AT = 109 };

static dfx_field *small_scene(void) {
    dfx_field *field = FIELD(.preset = DFX_FIELD_SNOW);
    wait_for(field, 2);
    press(field, boot(7, -0.3, 0, 0.1));
    wait_for(field, 1);
    press(field, ball(4000000000u, 1000.3, -2000.3, 0.1, 0.05));
    return field;
}

static void put_integer(uint8_t *bytes, uint64_t value, int count) {
    for (int i = 0; i < count; i++) {
        bytes[i] = (uint8_t)(value >> 8 * i);
    }
}

TEST(a_save_gives_back_every_answer) {
    for (uint32_t preset = DFX_FIELD_SNOW; preset <= DFX_FIELD_MUD; preset++) {
        dfx_field *field = FIELD(.preset = preset, .refill = 0.01f);
        for (uint32_t i = 0; i < 150; i++) {
            wait_for(field, 2 * TICK);
            stamp(field, ball(i, random_between(-1, 1), random_between(-1, 1), 0.1, random_between(0, 0.3)));
        }
        dfx_field *loaded = FIELD(.preset = preset);
        press(loaded, boot(1, 5, 5, 0.1));
        save made = save_of(field);
        assert_ok(dfx_field_load(loaded, made.bytes, made.size));
        assert_saves_as(loaded, made);
        free(made.bytes);
        assert_near(dent_at(loaded, 5, 5), 0, 0);
        for (int i = 0; i < 5000; i++) {
            double x = random_between(-1.3, 1.3);
            double z = random_between(-1.3, 1.3);
            dfx_field_sample samples[] = {sample_at(field, x, z), sample_at(loaded, x, z)};
            assert_memory_equal(&samples[0], &samples[1], sizeof samples[0]);
        }
    }
}

TEST(a_game_saved_while_sand_slides_and_snow_falls_goes_on_alike) {
    dfx_field *field = FIELD(.preset = DFX_FIELD_SAND, .refill = 0.003f);
    dfx_field *loaded = FIELD(.preset = DFX_FIELD_SAND, .refill = 0.003f);
    press(field, slab(1, 0, 0, 0.5, 0.5, 0.25));
    wait_for(field, 0.25);
    assert_true(info_of(field).unsettled_tiles > 0);
    save made = save_of(field);
    assert_ok(dfx_field_load(loaded, made.bytes, made.size));
    free(made.bytes);
    wait_for(field, 2);
    wait_for(loaded, 2);
    assert_same_fields(field, loaded);
}

/* Under the smallest budget too, where it matters which tiles were open and which are the oldest. */
TEST(a_rollback_to_any_tick_goes_on_with_the_same_bits) {
    for (uint64_t budget = 0; budget <= 1 << 20; budget += 1 << 20) {
        dfx_field *field = FIELD(.preset = DFX_FIELD_SAND, .refill = 0.002f, .memory_budget = budget);
        dfx_field *joiner = FIELD(.preset = DFX_FIELD_SAND, .refill = 0.002f, .memory_budget = budget);
        for (int tick = 0; tick < 330; tick++) {
            if (tick % 47 == 0) {
                assert_same_fields(field, joiner);
                drive(joiner, 1, tick / 3.0 + 1, 0.3);
                assert_ok(load_from(joiner, field));
            }
            for (int i = 0; i < 2; i++) {
                wait_for(i ? joiner : field, TICK);
                drive(i ? joiner : field, 1, tick / 3.0, 0);
                press(i ? joiner : field, boot(2, floor(tick / 25.0) * 0.6, 3, 0.1));
            }
        }
        assert_true((info_of(field).lost_tiles > 0) == (budget > 0));
    }
}

TEST(a_load_starts_no_groove_from_where_an_actor_was) {
    dfx_field *field = FIELD(.preset = DFX_FIELD_SNOW);
    save empty = save_of(field);
    press(field, ball(1, 0, 0, 0.1, 0.05));
    assert_ok(dfx_field_load(field, empty.bytes, empty.size));
    free(empty.bytes);
    press(field, ball(1, 2, 0, 0.1, 0.05));
    assert_near(dent_at(field, 1, 0), 0, 0);
}

TEST(a_full_field_loads_whole_under_its_own_budget_but_not_a_far_smaller_one) {
    dfx_field *field = FIELD(.memory_budget = 3 << 20);
    dfx_field *same = FIELD(.memory_budget = 3 << 20);
    walk(field, 0, 5000);
    assert_near(dent_at(field, 0, -0.1), 0, 0);
    save made = save_of(field);
    assert_ok(dfx_field_load(same, made.bytes, made.size));
    assert_saves_as(same, made);
    assert_int_equal(dfx_field_load(FIELD(.memory_budget = 1 << 20), made.bytes, made.size), DFX_ERROR_LIMIT);
    assert_contains(host.message, "memory_budget");
    free(made.bytes);
}

TEST(a_damaged_truncated_or_newer_save_is_refused_and_changes_nothing) {
    dfx_field *field = FIELD(.preset = DFX_FIELD_SNOW);
    walk(field, 0, 3);
    save before = save_of(field);
    save made = save_of(small_scene());
    for (size_t i = 0; i < made.size; i++) {
        made.bytes[i] ^= 1 << i % 8;
        assert_int_equal(dfx_field_load(field, made.bytes, made.size), DFX_ERROR_DATA);
        made.bytes[i] ^= 1 << i % 8;
        assert_int_equal(dfx_field_load(field, made.bytes, i), DFX_ERROR_DATA);
        assert_contains(host.message, "truncated");
    }
    assert_int_equal(dfx_field_load(field, "<html>", 6), DFX_ERROR_DATA);
    assert_contains(host.message, "not a field's save");
    made.bytes[VERSION_AT] = 3;
    mend_checksum(made);
    assert_int_equal(dfx_field_load(field, made.bytes, made.size), DFX_ERROR_DATA);
    assert_contains(host.message, "version 3, newer");
    assert_saves_as(field, before);
    free(before.bytes);
    free(made.bytes);
}

TEST(a_small_save_that_claims_a_huge_size_is_refused_without_taking_memory) {
    save made = save_of(small_scene());
    dfx_field *field = FIELD(.preset = DFX_FIELD_SNOW);
    size_t peak = host.peak_bytes;
    put_integer(made.bytes + TILE_COUNT_AT, UINT32_MAX, 4);
    mend_checksum(made);
    assert_int_equal(dfx_field_load(field, made.bytes, made.size), DFX_ERROR_DATA);
    assert_contains(host.message, "a tile");
    put_integer(made.bytes + LENGTH_AT, UINT64_MAX, 8);
    mend_checksum(made);
    assert_int_equal(dfx_field_load(field, made.bytes, made.size), DFX_ERROR_DATA);
    assert_between(host.peak_bytes - peak, 0, 200000);
    free(made.bytes);
}

TEST(damage_under_a_right_checksum_is_refused_or_gives_a_field_that_works) {
    save made = save_of(small_scene());
    dfx_field *field = FIELD(.preset = DFX_FIELD_SAND);
    int refused = 0;
    for (size_t i = 0; i < 3 * (made.size - 4); i++) {
        uint8_t change = (uint8_t)random_between(1, 256);
        made.bytes[i / 3] ^= change;
        mend_checksum(made);
        if (dfx_field_load(field, made.bytes, made.size) == DFX_OK) {
            dfx_field_info info = info_of(field);
            dfx_shape shape = boot(1, -0.3 - info.origin[0], 0.1 - info.origin[2], DEPTH + info.origin[1]);
            wait_for(field, TICK);
            stamp(field, shape);
            assert_near(dent_at(field, shape.position[0], shape.position[2]), info.depth, STEP);
        } else {
            refused++;
        }
        made.bytes[i / 3] ^= change;
    }
    /* At the least, all damage to the magic, the version, the length and the count of tiles. */
    assert_true(refused >= 3 * 24);
    free(made.bytes);
}

TEST(too_small_a_buffer_is_refused_and_not_overrun) {
    dfx_field *field = small_scene();
    size_t size = 0;
    assert_ok(dfx_field_save(field, NULL, 0, &size));
    uint8_t *buffer = malloc(size - 1);
    size_t needed = 0;
    assert_int_equal(dfx_field_save(field, buffer, size - 1, &needed), DFX_ERROR_LIMIT);
    assert_int_equal(needed, size);
    free(buffer);
}

/* The file is small_scene as version 1 wrote it. It is never made again: every later version must open it. */
TEST(a_save_of_version_1_opens) {
    uint8_t bytes[4096];
    FILE *file = fopen(FIELD_TESTS "/version-1.save", "rb");
    assert_non_null(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    dfx_field *field = FIELD(.preset = DFX_FIELD_SNOW);
    assert_ok(dfx_field_load(field, bytes, size));
    assert_near(info_of(field).time, 3, 1e-9);
    dfx_field_sample print = sample_at(field, -0.3, 0);
    assert_near(print.dent, 0.1, STEP);
    assert_between(print.packing, 0.9, 1);
    assert_int_equal(print.actor, 7);
    assert_near(print.time, 2, 0);
    assert_true(dent_at(field, -0.3, 0.12) < 0);
    assert_near(dent_at(field, 1000.3, -2000.3), 0.05, 0.002);
    assert_int_equal(sample_at(field, 1000.3, -2000.3).actor, 4000000000u);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(a_save_gives_back_every_answer),
        FIELD_TEST(a_game_saved_while_sand_slides_and_snow_falls_goes_on_alike),
        FIELD_TEST(a_rollback_to_any_tick_goes_on_with_the_same_bits),
        FIELD_TEST(a_load_starts_no_groove_from_where_an_actor_was),
        FIELD_TEST(a_full_field_loads_whole_under_its_own_budget_but_not_a_far_smaller_one),
        FIELD_TEST(a_damaged_truncated_or_newer_save_is_refused_and_changes_nothing),
        FIELD_TEST(a_small_save_that_claims_a_huge_size_is_refused_without_taking_memory),
        FIELD_TEST(damage_under_a_right_checksum_is_refused_or_gives_a_field_that_works),
        FIELD_TEST(too_small_a_buffer_is_refused_and_not_overrun),
        FIELD_TEST(a_save_of_version_1_opens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
