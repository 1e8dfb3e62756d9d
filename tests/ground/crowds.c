/* One draw presses for many actors. Each is a tilted square: see shaders/tiles.vert.glsl. */
#include "yard.h"

#include <depthfx/terrain.h>

typedef struct crowd {
    int count;
    vec3 first;
    float pitch;
    float half;     /* 0 selects 0.1 */
    float box_half; /* 0 selects `half` */
    float apart;    /* between neighbours' origins, along X */
    uint32_t flags, first_id;
    bool is_backwards, is_nameless;
    const float *axes; /* NULL: Y is up */
    int broken;        /* not 0: this one's box is not a number */
} crowd;

static GLuint program;

static int set_up(void **state) {
    const int failed = stage_set_up(state);
    program = failed ? 0 : yard_crowd_program();
    return failed;
}

static int tear_down(void **state) {
    stage_delete_program(program);
    return stage_tear_down(state);
}

static void place_of(const crowd *c, int i, double place[3]) {
    const int column = i % 8, row = i / 8;
    place[0] = c->first[0] + (double)c->pitch * column;
    place[1] = c->first[1];
    place[2] = c->first[2] + (double)c->pitch * row;
}

static bool capture(yard *y, crowd c) {
    static dfx_actor actors[DFX_MAX_ACTORS + 1];
    const float half = c.half ? c.half : 0.1f, box_half = c.box_half ? c.box_half : half;
    mat4 axes = GLM_MAT4_IDENTITY_INIT;
    for (int i = 0; c.axes && i < 9; i++) {
        axes[i / 3][i % 3] = c.axes[i];
    }
    for (int i = 0; i < c.count; i++) {
        double at[3];
        place_of(&c, i, at);
        dfx_actor *actor = &actors[c.is_backwards ? c.count - 1 - i : i];
        *actor = (dfx_actor){sizeof *actor, c.is_nameless ? 0 : c.first_id + 1 + i, c.flags, .origin = {c.apart * i}};
        vec3 box[2] = {{at[0] - box_half, at[1] - 0.3f * half, at[2] - box_half},
                       {at[0] + box_half, at[1] + 1, at[2] + box_half}};
        glm_aabb_transform(box, axes, box);
        memcpy(actor->min, box[0], sizeof actor->min);
        memcpy(actor->max, box[1], sizeof actor->max);
        actor->max[0] = c.broken && c.broken == i ? NAN : actor->max[0];
    }
    stage *s = y->stage;
    const GLuint flat = s->program;
    s->program = program;
    const bool is_drawn = stage_begin_actors(s, actors, c.count);
    if (is_drawn) {
        stage_set_floats(s, "u_axes", (float *)axes, 16);
        stage_set_floats(s, "u_first", c.first, 3);
        stage_set_floats(s, "u_layout", (float[]){c.pitch, half}, 2);
        stage_set_ints(s, "u_order", c.is_backwards ? (int[]){c.count - 1, -1} : (int[]){0, 1}, 2);
        stage_draw_vertices(s, GL_TRIANGLE_STRIP, 4, c.count + 1, false); /* the last is in no list */
        stage_end_actors(s);
    }
    s->program = flat;
    return is_drawn;
}

/* As a game's frame does, with a GPU that keeps up. */
static void end_frame(yard *y) {
    yard_update(y, 0);
    stage_read(y->stage);
    assert_ok(dfx_field_advance(y->field, 1 / 60.0));
}

static void run_out(yard *y) {
    for (int frame = 0; frame < 6; frame++) {
        end_frame(y);
    }
}

static double centre_near(double place) {
    return (floor(place / CELL) + 0.5) * CELL;
}

/* Each square's tilted print is there with its number, and the ground beside it is untouched. */
static void assert_prints(const yard *y, crowd c, double ground) {
    for (int i = 0; i < c.count; i++) {
        double at[3];
        place_of(&c, i, at);
        at[0] += (double)c.apart * i;
        for (int corner = 0; corner < 4 && !(c.broken && c.broken == i); corner++) {
            const double across = corner & 1 ? 1 : -1, along = corner & 2 ? 1 : -1;
            const double x = centre_near(at[0] + 0.075 * across), z = centre_near(at[2] + 0.075 * along);
            const dfx_field_sample sample = yard_sample(y, x, z);
            assert_near(sample.dent, ground + DEPTH - (at[1] + 0.1 * (x - at[0]) + 0.2 * (z - at[2])), 0.001);
            assert_int_equal(sample.actor, c.is_nameless ? 0 : c.first_id + 1 + i);
            assert_near(yard_dent(y, at[0] + 0.135 * across, z), 0, 0);
            assert_near(yard_dent(y, x, at[2] + 0.135 * along), 0, 0);
        }
    }
}

TEST(each_leaves_its_own_print_and_number_kilometres_apart_under_every_convention) {
    const depth_kind kinds[] = {DEPTH_STANDARD, DEPTH_REVERSED, DEPTH_REVERSED_ZERO_TO_ONE};
    const crowd c = {20, {-3.013f, 0.2f, -7.5f}, 9.7f, .apart = 3000};
    for (int i = 0; i < 2 * COUNT_OF(kinds); i++) {
        yard y =
            yard_open((stage_desc){.depth = kinds[i / 2], .camera.left_handed = i % 2}, (dfx_field_settings){CRISP});
        assert_true(capture(&y, c));
        if (i % 4 < 2) {
            run_out(&y);
        } else {
            yard_update(&y, DFX_GROUND_WAIT);
        }
        assert_prints(&y, c, 0);
        assert_int_equal(yard_stats(&y).captures, c.count);
        yard_close(&y);
    }
}

TEST(they_press_under_any_up_axis_and_on_a_turned_ground) {
    static const float axes[][9] = {
        {1, 0, 0, 0, 0, 1, 0, 1, 0}, {1, 0, 0, 0, -1, 0, 0, 0, 1}, {0, 1, 0, 0, 0, 1, 1, 0, 0}};
    const uint32_t ups[] = {DFX_UP_Z, DFX_UP_MINUS_Y, DFX_UP_Y};
    for (int i = 0; i < COUNT_OF(ups); i++) {
        const crowd c = {9, {0.3f, 0.2f, -1}, 1, .axes = axes[i]};
        yard y = yard_open((stage_desc){0}, (dfx_field_settings){CRISP, .up = ups[i]});
        assert_ok(dfx_field_set_pose(y.field, (double[3]){0}, i == 2 ? (float[]){0.5f, 0.5f, 0.5f, 0.5f} : NULL));
        assert_true(capture(&y, c));
        run_out(&y);
        assert_prints(&y, c, 0);
        yard_close(&y);
    }
}

TEST(a_large_crowd_takes_turns_and_loses_no_frame_in_whatever_order_it_is_listed) {
    enum { FRAMES = 24, COUNT = 128 };
    yard y = yard_open((stage_desc){0}, (dfx_field_settings){CRISP});
    /* A turn of two frames, then two reads, each of which takes the frames in flight. */
    const int first_print = 1 + 2 * (stage_is_vulkan() ? 2 : 1);
    /* Each taps the snow in every fifth frame alone, and is near it in between. */
    crowd c = {COUNT, {0, 0, 0}, 2, .half = 0.03f};
    for (int frame = 0; frame < FRAMES; frame++) {
        glm_vec3_copy((vec3){0.01f + 0.02f * (float)frame, frame % 5 == 0 ? 0.29f : 0.31f, 0.01f}, c.first);
        c.is_backwards = frame % 2;
        assert_true(capture(&y, c));
        end_frame(&y);
        assert_true(frame != first_print || yard_dent(&y, 0.01, 0.01) > 0.009); /* the nearest has not had to wait */
    }
    run_out(&y);
    for (int i = 0; i < COUNT * FRAMES; i++) {
        const int frame = i % FRAMES, column = i / FRAMES % 8, row = i / FRAMES / 8;
        const double x = 0.01 + 0.02 * frame + 2 * column, z = 0.01 + 2 * row;
        if (frame % 5 == 0) {
            assert_near(yard_dent(&y, x, z), 0.01, 0.001);
            assert_int_equal(yard_sample(&y, x, z).actor, 1 + i / FRAMES);
        }
        assert_near(yard_dent(&y, x, z + 0.06), 0, 0);
    }
    assert_in_range(yard_stats(&y).captures, COUNT, COUNT * FRAMES / 4);
    yard_close(&y);
}

TEST(only_what_touches_is_read_back_and_nothing_of_those_at_rest_or_in_the_air) {
    yard y = yard_open((stage_desc){0}, (dfx_field_settings){CRISP});
    crowd c = {8, {0, 0.2f, 0}, 3, .box_half = 1};
    const uint64_t box_bytes = 2 * 200 * 200;
    for (int frame = 0; frame < 10; frame++) {
        assert_true(capture(&y, c));
        end_frame(&y);
    }
    assert_prints(&y, c, 0);
    const dfx_gl_ground_stats settled = yard_stats(&y);
    assert_in_range(settled.read_bytes, 1, 10 * 8 * box_bytes / 50);
    for (int frame = 0; frame < 30; frame++) {
        assert_true(capture(&y, c));
        end_frame(&y);
    }
    assert_int_equal(yard_stats(&y).captures, settled.captures);
    c.first[1] -= 0.002f; /* the same outline, a little deeper */
    assert_true(capture(&y, c));
    run_out(&y);
    assert_prints(&y, c, 0);

    c.first[1] = 0.6f;
    assert_false(capture(&y, c));
    run_out(&y);
    const dfx_gl_ground_stats before = yard_stats(&y);
    for (int frame = 0; frame < 10; frame++) {
        c.first[0] += 0.1f;
        assert_false(capture(&y, c));
        end_frame(&y);
    }
    assert_int_equal(yard_stats(&y).passes, before.passes);
    c.first[1] = 0.25f;
    assert_true(capture(&y, c));
    run_out(&y);
    assert_prints(&y, c, 0);
    yard_close(&y);
}

TEST(one_that_stands_still_keeps_its_print_open_under_falling_snow) {
    yard y = yard_open((stage_desc){0}, (dfx_field_settings){CRISP, .refill = 0.01f});
    for (int frame = 0; frame < 40; frame++) {
        assert_true(capture(&y, (crowd){1, {0, 0.2f, 0}}));
        end_frame(&y);
        assert_ok(dfx_field_advance(y.field, 0.25));
    }
    assert_between(yard_dent(&y, 0, 0), 0.1 - 0.035, 0.1);
    yard_close(&y);
}

TEST(fast_rigid_ones_leave_grooves_and_none_along_a_teleport_or_a_flight) {
    const float path[][2] = {{0, 0.2f}, {1, 0.2f}, {2, 0.2f}, {5, 0.2f}, {6, 0.2f}, {7, 3}, {8, 0.2f}};
    yard y = yard_open((stage_desc){0}, (dfx_field_settings){CRISP});
    for (int frame = 0; frame < COUNT_OF(path); frame++) {
        const uint32_t flags = DFX_PRESS_RIGID | (frame == 3 ? DFX_PRESS_TELEPORT : 0);
        capture(&y, (crowd){9, {path[frame][0], path[frame][1], 0}, 20, .flags = flags});
        end_frame(&y);
    }
    run_out(&y);
    for (int step = 0; step < 80; step++) {
        const double x = 0.1 * step + 0.05;
        const bool is_grooved = x < 2.1 || (x > 4.9 && x < 6.1) || x > 7.9;
        assert_near(yard_dent(&y, x, 20), is_grooved ? 0.105 : 0, is_grooved ? 0.012 : 0);
    }
    yard_close(&y);
}

TEST(what_sticks_out_of_a_box_leaves_no_print_at_another_actor) {
    yard y = yard_open((stage_desc){0}, (dfx_field_settings){CRISP});
    assert_true(capture(&y, (crowd){8, {0, 0.25f, 0}, 5, .half = 1.5f, .box_half = 0.1f}));
    run_out(&y);
    for (int i = 0; i < 8; i++) {
        assert_near(yard_dent(&y, 5 * i + 0.01, 0.01), 0.047, 0.001);
    }
    yard_close(&y);
}

TEST(a_deck_takes_the_prints_of_those_on_it_and_the_floor_of_those_below) {
    const float corners[] = {-9, 0, -9, -9, 0, 9, 9, 0, -9, 9, 0, 9, -9, 3, -9, -9, 3, 9, 9, 3, -9, 9, 3, 9};
    const uint32_t indices[] = {0, 1, 2, 2, 1, 3, 4, 5, 6, 6, 5, 7};
    const crowd above = {4, {0, 3.2f, 0}, 1}, below = {4, {0.5f, 0.25f, 0}, 1, .first_id = 10};
    yard y = yard_open((stage_desc){0}, (dfx_field_settings){CRISP, .storeys = 2});
    assert_ok(dfx_field_set_mesh(
        y.field, &(dfx_ground_mesh){sizeof(dfx_ground_mesh), 8, 0, 12, .vertices = corners, .indices = indices}));
    assert_true(capture(&y, above) && capture(&y, below));
    run_out(&y);
    assert_prints(&y, above, 3);
    for (int i = 0; i < 8; i++) {
        dfx_field_sample floor = {sizeof floor};
        assert_ok(dfx_field_query_at(y.field, (double[]){0.5 * i, 0.3, 0}, &floor));
        assert_near(floor.dent, i % 2 ? 0.05 : 0, 0.001);
        assert_near(yard_dent(&y, 0.5 * i, 0), i % 2 ? 0 : 0.1, 0.001);
    }
    yard_close(&y);
}

TEST(a_crowd_that_outgrows_its_texture_keeps_what_it_has_drawn) {
    const crowd few = {40, {0, 0.2f, -60}, 1, .first_id = 5000};
    const crowd most = {DFX_MAX_ACTORS - 40, {0, 0.2f, 0}, 0.5f, .is_nameless = true};
    yard y = yard_open((stage_desc){0}, (dfx_field_settings){CRISP});
    assert_true(capture(&y, few) && capture(&y, most));
    assert_false(capture(&y, (crowd){1}));
    assert_contains(stage_message(y.stage), "_update_ground");
    run_out(&y);
    assert_prints(&y, few, 0);
    assert_prints(&y, most, 0);
    yard_close(&y);
}

TEST(one_that_makes_no_sense_is_reported_and_costs_no_other) {
    const crowd c = {6, {0, 0.2f, 0}, 1, .broken = 3};
    yard y = yard_open((stage_desc){0}, (dfx_field_settings){CRISP});
    assert_false(stage_begin_actors(y.stage, NULL, 0) || stage_begin_actors(y.stage, NULL, 2));
    assert_contains(stage_message(y.stage), "NULL");
    assert_true(capture(&y, c));
    assert_contains(stage_message(y.stage), "max[0]");
    run_out(&y);
    assert_prints(&y, c, 0);
    assert_near(yard_dent(&y, 3, 0), 0, 0);
    yard_close(&y);
}

TEST(turns_under_way_follow_an_origin_shift_and_are_dropped_by_a_load) {
    static uint8_t save[4096];
    size_t size = 0;
    const crowd c = {64, {0, 0.2f, 0}, 1};
    yard y = yard_open((stage_desc){0}, (dfx_field_settings){CRISP});
    assert_ok(dfx_field_save(y.field, save, sizeof save, &size));
    assert_true(capture(&y, c));
    end_frame(&y);
    assert_ok(dfx_field_load(y.field, save, size));
    run_out(&y);
    for (int i = 0; i < 8; i++) {
        assert_near(yard_dent(&y, i, i), 0, 0);
    }
    assert_true(capture(&y, c));
    end_frame(&y);
    assert_ok(dfx_field_shift_origin(y.field, (double[]){1000, 20, -3000}));
    memcpy(y.origin, (double[]){-1000, -20, 3000}, sizeof y.origin);
    yard_update(&y, DFX_GROUND_WAIT);
    assert_prints(&y, c, 0);
    yard_close(&y);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_leaves_its_own_print_and_number_kilometres_apart_under_every_convention),
        cmocka_unit_test(they_press_under_any_up_axis_and_on_a_turned_ground),
        cmocka_unit_test(a_large_crowd_takes_turns_and_loses_no_frame_in_whatever_order_it_is_listed),
        cmocka_unit_test(only_what_touches_is_read_back_and_nothing_of_those_at_rest_or_in_the_air),
        cmocka_unit_test(one_that_stands_still_keeps_its_print_open_under_falling_snow),
        cmocka_unit_test(fast_rigid_ones_leave_grooves_and_none_along_a_teleport_or_a_flight),
        cmocka_unit_test(what_sticks_out_of_a_box_leaves_no_print_at_another_actor),
        cmocka_unit_test(a_deck_takes_the_prints_of_those_on_it_and_the_floor_of_those_below),
        cmocka_unit_test(a_crowd_that_outgrows_its_texture_keeps_what_it_has_drawn),
        cmocka_unit_test(one_that_makes_no_sense_is_reported_and_costs_no_other),
        cmocka_unit_test(turns_under_way_follow_an_origin_shift_and_are_dropped_by_a_load),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
