/* When a hole opens and closes, and how it is asked for. */
#include "cutout/house.h"

/* A person one metre behind a red wall, which ends at x = 0 unless it is wide. */
static house open_behind_wall(float wall_end) {
    house game =
        house_open(&(stage_desc){.camera = {.position = {0, 0.9f, 8}, .target = {0, 0.9f, 0}, .ortho_height = 6}});
    house_add_person(&game, 0, 0, 0);
    house_add(&game, RED, -9, -3, 1, wall_end, 6, 1.2f);
    return game;
}

/* Of the hole's top, by bisection. */
static double radius_now(const house *game) {
    float inside = 0;
    float outside = 10;
    for (int i = 0; i < 24; i++) {
        const float middle = (inside + outside) / 2;
        *(stage_is_cut(game->s, game->view, (float[]){0, 0.9f + middle, 1.2f}) ? &inside : &outside) = middle;
    }
    return inside;
}

TEST(a_hole_opens_when_its_threshold_is_hidden_and_closes_below_half_of_that) {
    house game = open_behind_wall(0);
    const struct {
        float hidden;
        uint32_t holes;
    } steps[] = {{0, 0}, {0.25f, 0}, {0.55f, 1}, {0.35f, 1}, {0.05f, 0}, {0.25f, 0}, {1, 1}};
    game.s->desc.camera.ortho_height = 2.4f;
    for (int i = 0; i < COUNT_OF(steps); i++) {
        game.people[0].position[0] = 0.25f - 0.5f * steps[i].hidden;
        house_settle(&game);
        assert_int_equal(stage_count_holes(game.s, 0), steps[i].holes);
    }
    house_close(&game);
}

TEST(no_hole_opens_beside_a_wall_before_one_or_in_the_floor) {
    house game = house_open(&(stage_desc){.camera = {.position = {2, 4, 7}, .target = {0, 0.9f, 0}}});
    house_add_person(&game, 0, -0.15f, 0);
    house_add(&game, RED, -0.6f, 0, -3, -0.25f, 3, 3);
    house_add(&game, WHITE, -3, 0, -0.6f, 3, 3, -0.25f);
    house_add(&game, BLUE, -9, -1, -9, 9, 0, 9);
    game.settings.threshold = 0.05f;
    picture plain = house_plain(&game);
    assert_int_equal(picture_differences(plain, house_settle(&game), 0), 0);
    assert_int_equal(stage_count_holes(game.s, 0), 0);
    house_close(&game);
}

TEST(no_hole_opens_behind_what_cannot_be_cut) {
    house game = open_behind_wall(-0.5f);
    game.fixed[game.fixed_count++] = (solid){SOLID_BOX, {0, 1, 2}, {1, 3, 0.2f}, .color = {0, 0, 1}};
    game.is_highlighted = true;
    house_settle(&game);
    assert_int_equal(stage_count_holes(game.s, 0), 0);
    assert_near(measure(game.s, 1).hidden, 1, 0);
    house_close(&game);
}

TEST(an_open_hole_holds_still_though_its_subject_is_now_visible) {
    house game = open_behind_wall(9);
    game.is_highlighted = true;
    picture open = house_settle(&game);
    assert_int_equal(house_color_at(&game, open, 0, 1.2f, 0), GREEN);
    /* At most what the floor's limit keeps at the person's side, with a third of the edge. */
    assert_between(measure(game.s, 1).hidden, 0, 0.12 + (0.25 * tanf(glm_rad(40)) + 0.1) / 1.8);
    for (int frame = 0; frame < 30; frame++) {
        assert_int_equal(picture_differences(open, house_frame(&game, 1 / 30.0f), 0), 0);
    }
    house_close(&game);
}

TEST(a_hole_eases_alike_at_any_frame_rate) {
    for (int rate = 10; rate <= 160; rate *= 4) {
        house game = open_behind_wall(9);
        game.settings.ease = 0.4f;
        game.settings.edge_width = 1e-3f;
        house_frame(&game, 0);
        for (int frame = 1; frame <= rate / 2; frame++) {
            house_frame(&game, 1.0f / rate);
            assert_near(radius_now(&game), 1.5 * glm_smoothstep(0, 0.4f, (float)frame / rate), 0.002);
        }
        game.person_count = 0;
        for (int frame = 1; frame <= rate / 2; frame++) {
            house_frame(&game, 1.0f / rate);
            assert_near(radius_now(&game), 1.5 - 1.5 * glm_smoothstep(0, 0.4f, (float)frame / rate), 0.002);
        }
        assert_int_equal(stage_count_holes(game.s, 0), 0);
        house_close(&game);
    }
}

TEST(nothing_is_drawn_while_a_highlight_finds_the_subject_in_the_open) {
    house game = open_behind_wall(-2);
    game.is_highlighted = true;
    for (int frame = 0; frame < 40; frame++) {
        game.cuttable_draws *= frame != 10;
        house_frame(&game, 1 / 60.0f);
    }
    assert_int_equal(game.cuttable_draws, 0);
    game.people[0].position[0] = -3;
    for (int frame = 0; frame < 30; frame++) {
        house_frame(&game, 1 / 60.0f);
    }
    assert_int_equal(stage_count_holes(game.s, 0), 1);
    assert_between(game.cuttable_draws, 9, 10);
    house_close(&game);
}

TEST(a_hole_still_opens_after_its_highlight_has_stopped) {
    house game = open_behind_wall(-2);
    for (int frame = 0; frame < 12; frame++) {
        game.is_highlighted = frame < 4;
        game.people[0].position[0] = frame < 4 ? 0 : -3;
        house_frame(&game, 0.1f);
    }
    assert_int_equal(stage_count_holes(game.s, 0), 1);
    house_close(&game);
}

TEST(each_view_has_its_own_holes) {
    house game = open_behind_wall(9);
    game.is_highlighted = true;
    for (int frame = 0; frame < 20; frame++) {
        game.view = frame % 2;
        game.s->desc.camera.position[2] = game.view ? -8 : 8;
        house_frame(&game, 0.05f);
    }
    assert_int_equal(stage_count_holes(game.s, 0), 1);
    assert_int_equal(stage_count_holes(game.s, 1), 0);
    house_close(&game);
}

TEST(each_of_eight_subjects_is_measured_by_itself) {
    house game =
        house_open(&(stage_desc){.camera = {.position = {0, 0.9f, 8}, .target = {0, 0.9f, 0}, .ortho_height = 13}});
    game.settings.radius = 0.7f;
    for (int i = 0; i < DFX_MAX_CUTOUTS; i++) {
        house_add_person(&game, 2 * i - 7, 0, 0);
        house_add(&game, RED, 2 * i - 7.8f, 0, 1, 2 * i - 6.2f, 3, 1.2f);
    }
    house_settle(&game);
    assert_int_equal(stage_count_holes(game.s, 0), DFX_MAX_CUTOUTS);
    for (int i = 0; i < DFX_MAX_CUTOUTS; i += 3) {
        game.people[i].position[2] = 3;
    }
    house_settle(&game);
    assert_int_equal(stage_count_holes(game.s, 0), 5);
    for (int i = 0; i < DFX_MAX_CUTOUTS; i++) {
        assert_int_equal(stage_is_cut(game.s, 0, (float[]){2 * i - 7, 1, 4}), i % 3 != 0);
    }
    house_close(&game);
}

TEST(a_list_that_makes_no_sense_is_refused_by_name_and_changes_nothing) {
    house game = open_behind_wall(9);
    house_add_person(&game, 3, 0, 3);
    house_settle(&game);
    const double radius = radius_now(&game);
    const char *const names[] = {"radius", "edge",          "no box", "cutout.max", "id",   "id",   "seconds",
                                 "view",   "draw_cuttable", "over 8", "threshold",  "size", "NULL", "up"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        dfx_cutout subjects[DFX_MAX_CUTOUTS];
        dfx_cutouts list = house_list(&game, subjects, 1);
        subjects[0].radius = i == 0 ? NAN : 3;
        subjects[1].edge = i == 1 ? 3 : 0;
        if (i == 2) {
            glm_vec3_copy(subjects[1].min, subjects[1].max);
        }
        subjects[1].max[1] -= i == 3 ? 5 : 0;
        subjects[1].id = i == 4 ? 0 : i == 5 ? 1 : 2;
        list.seconds = i == 6 ? -1 : 1;
        list.view = i == 7 ? DFX_MAX_CUTOUT_VIEWS : 0;
        list.draw_cuttable = i == 8 ? NULL : list.draw_cuttable;
        list.count = i == 9 ? DFX_MAX_CUTOUTS + 1 : list.count;
        subjects[1].threshold = i == 10 ? 40 : 0;
        subjects[0].size = i == 11 ? 0 : sizeof *subjects;
        list.subjects = i == 12 ? NULL : subjects;
        list.up[0] = i == 13 ? INFINITY : 0;
        assert_int_equal(stage_update_cutouts(game.s, &list), i == 9 ? DFX_ERROR_LIMIT : DFX_ERROR_ARGUMENT);
        assert_contains(stage_message(game.s), names[i]);
        assert_near(radius_now(&game), radius, 0);
    }
    assert_false(stage_is_cut(game.s, 0, (float[]){NAN, 1, 1}));
    assert_false(stage_is_cut(game.s, 77, (float[]){0, 1, 1}));
    house_close(&game);
}

TEST(a_failed_allocation_costs_one_update) {
    for (long failing = 1; failing < 8; failing++) {
        house game = open_behind_wall(9);
        dfx_cutout subjects[DFX_MAX_CUTOUTS];
        const dfx_cutouts list = house_list(&game, subjects, 1);
        game.s->host.fail_at = game.s->host.allocations + failing;
        const dfx_result result = stage_update_cutouts(game.s, &list);
        assert_int_equal(result, game.s->host.allocations >= game.s->host.fail_at ? DFX_ERROR_MEMORY : DFX_OK);
        game.s->host.fail_at = 0;
        assert_int_equal(house_color_at(&game, house_settle(&game), 0, 1.2f, 0), GREEN);
        house_close(&game);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hole_opens_when_its_threshold_is_hidden_and_closes_below_half_of_that),
        cmocka_unit_test(no_hole_opens_beside_a_wall_before_one_or_in_the_floor),
        cmocka_unit_test(no_hole_opens_behind_what_cannot_be_cut),
        cmocka_unit_test(an_open_hole_holds_still_though_its_subject_is_now_visible),
        cmocka_unit_test(a_hole_eases_alike_at_any_frame_rate),
        cmocka_unit_test(nothing_is_drawn_while_a_highlight_finds_the_subject_in_the_open),
        cmocka_unit_test(a_hole_still_opens_after_its_highlight_has_stopped),
        cmocka_unit_test(each_view_has_its_own_holes),
        cmocka_unit_test(each_of_eight_subjects_is_measured_by_itself),
        cmocka_unit_test(a_list_that_makes_no_sense_is_refused_by_name_and_changes_nothing),
        cmocka_unit_test(a_failed_allocation_costs_one_update)};
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
