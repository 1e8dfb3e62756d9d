/* One mesh with a deck over a floor. */
#include "field/tracks.h"

#include <depthfx/terrain.h>

#include <stdlib.h>

enum { MOST_SHEETS = 8 };

/* 4 m wide along Z. It faces up if it runs towards +X. */
typedef struct sheet {
    float from_x, from_y, to_x, to_y;
} sheet;

static void lay(dfx_field *field, const sheet *sheets, int count, bool is_mirrored) {
    float vertices[MOST_SHEETS][6][3];
    for (int i = 0; i < count * 6; i++) {
        const sheet *each = &sheets[i / 6];
        bool is_end = "001011"[i % 6] == '1';
        vertices[i / 6][i % 6][0] = is_end ? each->to_x : each->from_x;
        vertices[i / 6][i % 6][1] = is_end ? each->to_y : each->from_y;
        vertices[i / 6][i % 6][2] = ("011010"[i % 6] == '1') != is_mirrored ? 2 : -2;
    }
    assert_ok(
        dfx_field_set_mesh(field, &(dfx_ground_mesh){sizeof(dfx_ground_mesh), 6 * count, .vertices = vertices[0][0]}));
}

static const sheet DECK_OVER_FLOOR[] = {{-10, 0, 10, 0}, {0, 3, 4, 3}};

static dfx_shape ball_on(uint32_t actor, double x, double ground, double sunk) {
    dfx_shape shape = ball(actor, x, 0, 0.3, sunk);
    shape.position[1] += ground;
    return shape;
}

static dfx_field_sample sample_on(dfx_field *field, double x, double y, double z) {
    dfx_field_sample sample = {sizeof sample};
    assert_ok(dfx_field_query_at(field, (double[]){x, y, z}, &sample));
    return sample;
}

static dfx_field *two_prints(void) {
    dfx_field *field = FIELD(.storeys = 2);
    lay(field, DECK_OVER_FLOOR, 2, false);
    stamp(field, ball_on(1, 1, 3, 0.1));
    stamp(field, ball_on(2, 3, 0, 0.2));
    return field;
}

static void assert_two_prints(dfx_field *field) {
    assert_near(sample_on(field, 1, 3, 0).dent, 0.1, 0.002);
    assert_near(sample_on(field, 1, 0, 0).dent, 0, 0);
    assert_near(sample_on(field, 3, 3, 0).dent, 0, 0);
    assert_near(sample_on(field, 3, 0, 0).dent, 0.2, 0.002);
    assert_int_equal(sample_on(field, 1, 9, 0).actor, 1);
    assert_int_equal(sample_on(field, 3, 2.5, 0).actor, 2);
}

TEST(a_ball_prints_only_on_the_storey_that_it_touches) {
    dfx_field *field = two_prints();
    assert_two_prints(field);
    assert_int_equal(sample_on(field, 3, -5, 0).storey, 0);
    assert_int_equal(sample_at(field, 1, 0).storey, 1);
    assert_near(sample_at(field, 1, 0).height, 3.2, 0.002);
}

TEST(a_save_keeps_every_storey_whether_the_base_comes_before_or_after_it) {
    save saved = save_of(two_prints());
    dfx_field *field = FIELD(.storeys = 2);
    assert_ok(dfx_field_load(field, saved.bytes, saved.size));
    lay(field, DECK_OVER_FLOOR, 2, false);
    free(saved.bytes);
    assert_two_prints(field);
}

TEST(a_groove_runs_in_under_a_deck_as_if_there_were_none) {
    dfx_field *fields[2] = {FIELD(.storeys = 2), FIELD(.storeys = 1)};
    for (int i = 0; i < 2; i++) {
        lay(fields[i], DECK_OVER_FLOOR, 2 - i, false);
        for (int tick = 0; tick < 20; tick++) {
            assert_ok(dfx_field_advance(fields[i], TICK));
            press(fields[i], ball_on(1, -1 + 0.1 * tick, 0, 0.15));
        }
    }
    for (int i = 0; i < 300; i++) {
        double x = random_between(-1.5, 1.5);
        double z = random_between(-0.7, 0.7);
        assert_near(sample_on(fields[0], x, 0, z).dent, dent_at(fields[1], x, z), 0);
        assert_true(x < 0 || sample_on(fields[0], x, 3, z).dent == 0);
    }
}

TEST(a_groove_is_whole_from_the_bank_onto_a_bridge_and_the_gorge_stays_untouched) {
    dfx_field *field = FIELD(CRISP, .storeys = 2);
    lay(field, (sheet[]){{-9, 0, 0, 0}, {0, 0, 2, -4}, {2, -4, 9, -4}, {0, 0, 9, 0}}, 4, false);
    for (int tick = 0; tick <= 40; tick++) {
        assert_ok(dfx_field_advance(field, TICK));
        press(field, ball_on(1, -1 + 0.1 * tick, 0, 0.1));
    }
    for (int i = -50; i < 150; i++) {
        assert_near(sample_on(field, i * CELL + 0.01, 0, 0).dent, 0.1, 0.002);
        assert_true(i < 20 || sample_on(field, i * CELL, -4, 0).dent == 0);
    }
}

TEST(the_undersides_of_thick_slabs_are_no_storeys_whichever_way_they_are_wound) {
    const sheet closed[] = {{-10, 0, 10, 0}, {10, -2, -10, -2}, {0, 4, 4, 4}, {4, 3, 0, 3}, {1, 8, 2, 8}, {2, 7, 1, 7}};
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        dfx_field *field = FIELD(.storeys = 4);
        lay(field, closed, COUNT_OF(closed), mirrored);
        for (uint32_t storey = 0; storey < 3; storey++) {
            stamp(field, ball_on(storey + 1, 1.5, 4 * storey, 0.1));
        }
        for (uint32_t storey = 0; storey < 3; storey++) {
            dfx_field_sample sample = sample_on(field, 1.5, 4 * storey + 3.5, 0);
            assert_int_equal(sample.storey, storey);
            assert_int_equal(sample.actor, storey + 1);
            assert_near(sample.ground_height, 4 * storey, 1e-6);
        }
    }
}

TEST(a_surface_with_no_room_over_it_is_buried) {
    dfx_field *field = FIELD(.storeys = 2);
    lay(field, (sheet[]){{-10, 0, 10, 0}, {0, 0.2f, 4, 0.2f}}, 2, false);
    assert_near(sample_on(field, 1, -1, 0).ground_height, 0.2, 1e-6);
}

TEST(a_capture_presses_the_storey_that_it_stands_on_even_with_no_top) {
    float underside[10 * 10];
    for (int i = 0; i < COUNT_OF(underside); i++) {
        underside[i] = 0.2f;
    }
    dfx_field *field = FIELD(CRISP, .storeys = 2);
    lay(field, DECK_OVER_FLOOR, 2, false);
    for (int storey = 0; storey < 2; storey++) {
        for (int tick = 0; tick < 2; tick++) {
            assert_ok(dfx_field_advance(field, TICK));
            assert_ok(dfx_field_press_capture(field, &(dfx_capture){sizeof(dfx_capture),
                                                                    1,
                                                                    DFX_PRESS_RIGID,
                                                                    {50 + 10 * tick + 100 * storey, 0},
                                                                    10,
                                                                    10,
                                                                    .level = 3 * storey,
                                                                    .position = {1 + 0.2 * tick + 2 * storey},
                                                                    .underside = underside}));
        }
    }
    for (int storey = 0; storey < 2; storey++) {
        assert_near(sample_on(field, 1.2 + 2 * storey, 3 * storey, 0.1).dent, 0.1, STEP);
        assert_near(sample_on(field, 1.2 + 2 * storey, 3 - 3 * storey, 0.1).dent, 0, 0);
        assert_near(sample_on(field, 2.2, 3 * storey, 0.1).dent, 0, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(a_ball_prints_only_on_the_storey_that_it_touches),
        FIELD_TEST(a_save_keeps_every_storey_whether_the_base_comes_before_or_after_it),
        FIELD_TEST(a_groove_runs_in_under_a_deck_as_if_there_were_none),
        FIELD_TEST(a_groove_is_whole_from_the_bank_onto_a_bridge_and_the_gorge_stays_untouched),
        FIELD_TEST(the_undersides_of_thick_slabs_are_no_storeys_whichever_way_they_are_wound),
        FIELD_TEST(a_surface_with_no_room_over_it_is_buried),
        FIELD_TEST(a_capture_presses_the_storey_that_it_stands_on_even_with_no_top),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
