/* Frames in flight, and sizes that change while they are. */
#include "vulkan/round.h"
#include "vulkan/watch.h"

enum { FRAMES = 9, COLUMNS = 3, CELL_WIDTH = 160, CELL_HEIGHT = 120 };

static int in_flight;

static void describe(dfx_vk_desc *desc) {
    watch_desc(desc);
    desc->frames_in_flight = in_flight;
}

/* Each frame draws to a cell of its own, at another size, with the camera moved. The GPU is given a frame `delay`
 * frames after it was recorded, and so reads the library's memory as late as it may. */
static picture play(int delay) {
    static const int widths[FRAMES] = {40, 80, 160, 40, 120, 120, 60, 160, 80};
    VkCommandBuffer recorded[FRAMES];
    yard y = round_open((stage_desc){COLUMNS * CELL_WIDTH, FRAMES / COLUMNS * CELL_HEIGHT});
    stage *s = y.stage;
    for (int frame = 0; frame < FRAMES + delay - 1; frame++) {
        if (frame < FRAMES) {
            const int32_t cell[4] = {frame % COLUMNS * CELL_WIDTH, frame / COLUMNS * CELL_HEIGHT, widths[frame],
                                     widths[frame] * 3 / 4};
            memcpy(s->frame.viewport, cell, sizeof cell);
            s->desc.camera.shift[0] = (float)(FRAMES - 1 - frame);
            yard_press_ball(&y, 0.3 + 0.1 * frame, 0.92, 0.1f, 0.05f);
            assert_ok(round_record(&y));
            stage_set_in_pass(s, false);
            recorded[frame] = s->vulkan->commands;
            s->vulkan->commands = headless_vk_begin(&stage_device);
        }
        if (frame + 1 >= delay) {
            headless_vk_finish(&stage_device, recorded[frame + 1 - delay]);
        }
    }
    const picture all = stage_read(s);
    round_close(&y);
    assert_int_equal(watch.live, 0);
    return all;
}

static picture last_cell(picture all) {
    const picture cell = picture_make(80, 60);
    for (int row = 0; row < cell.height; row++) {
        memcpy(cell.bytes + (size_t)row * cell.width * 4,
               picture_at(all, all.width - CELL_WIDTH, all.height - CELL_HEIGHT + row), (size_t)cell.width * 4);
    }
    return cell;
}

TEST(a_gpu_that_lags_as_far_as_it_may_draws_the_same_frames) {
    static const int counts[] = {2, 3, DFX_VK_MAX_FRAMES_IN_FLIGHT};
    stage_adjust_desc = describe;
    for (int i = 0; i < COUNT_OF(counts); i++) {
        in_flight = counts[i];
        const picture late = play(in_flight);
        assert_every_effect_in(last_cell(late));
        assert_int_equal(picture_differences(late, play(1), 0), 0);
    }
}

TEST(measurements_and_prints_arrive_when_their_frame_is_known_to_be_finished) {
    stage_adjust_desc = describe;
    for (in_flight = 1; in_flight <= 3; in_flight += 2) {
        yard y = round_open((stage_desc){0});
        for (int frame = 1; frame <= in_flight + 2; frame++) {
            dfx_visibility seen = {sizeof seen};
            const bool has_arrived = frame > in_flight;
            y.stage->frame.number = frame;
            assert_ok(round_record(&y));
            assert_int_equal(dfx_vk_get_visibility(y.stage->vulkan->fx, ALL_HIDDEN, &seen),
                             has_arrived ? DFX_OK : DFX_NOT_READY);
            assert_int_equal(seen.frame, has_arrived ? frame - in_flight : 0);
            assert_near(seen.hidden, has_arrived, 0);
            assert_near(yard_dent(&y, ROUND_PRINT), has_arrived ? ROUND_DENT : 0, 0.01);
            stage_finish(y.stage);
        }
        round_close(&y);
    }
}

static void play_frames(yard *y, int count) {
    for (int frame = 0; frame < count; frame++) {
        assert_ok(round_record(y));
        stage_finish(y->stage);
    }
}

static void resize(yard *y, int width) {
    y->stage->desc.width = width;
    y->stage->desc.height = width * 3 / 4;
    stage_resize(y->stage);
}

TEST(new_images_and_render_passes_at_each_resize_leave_nothing_behind) {
    yard y = round_open((stage_desc){0});
    long live[3];
    for (int i = 0; i < COUNT_OF(live); i++) {
        resize(&y, 200 - 40 * i);
        play_frames(&y, 1);
        resize(&y, 80);
        play_frames(&y, 4);
        assert_every_effect_in(stage_read(y.stage));
        live[i] = watch.live;
    }
    assert_int_equal(live[2], live[1]);
    round_close(&y);
}

/* With render passes, each frame makes a framebuffer for the game's target, whose view may not outlive the frame. */
TEST(a_steady_frame_with_dynamic_rendering_makes_and_allocates_nothing) {
    yard y = round_open((stage_desc){.state_mode = DFX_GL_STATE_LEAVE});
    play_frames(&y, 12);
    const long made = watch.made;
    const long allocations = y.stage->host.allocations;
    play_frames(&y, 6);
    assert_int_equal(watch.made, made);
    assert_int_equal(y.stage->host.allocations, allocations);
    round_close(&y);
}

TEST(a_ground_may_be_destroyed_while_frames_that_use_it_are_in_flight) {
    yard y = round_open((stage_desc){0});
    round_shoot(&y);
    assert_ok(round_record(&y));
    stage_close_ground(y.stage);
    stage_set_in_pass(y.stage, false);
    assert_ok(dfx_vk_next_frame(y.stage->vulkan->fx, y.stage->vulkan->commands));
    assert_every_effect_in(stage_read(y.stage));
    const uint64_t held = stage_stats(y.stage).gpu_bytes;
    stage_next_frame(y.stage);
    assert_true(stage_stats(y.stage).gpu_bytes < held);
    round_close(&y);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        watched_test(a_gpu_that_lags_as_far_as_it_may_draws_the_same_frames),
        watched_test(measurements_and_prints_arrive_when_their_frame_is_known_to_be_finished),
        watched_test(new_images_and_render_passes_at_each_resize_leave_nothing_behind),
        watched_test(a_steady_frame_with_dynamic_rendering_makes_and_allocates_nothing),
        watched_test(a_ground_may_be_destroyed_while_frames_that_use_it_are_in_flight),
    };
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
