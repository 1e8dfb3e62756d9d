/* What the ground sends to the GPU and asks of it, and what it shows when it cannot hold everything. */
#include "yard.h"

static struct {
    bool is_stuck; /* no fence signals */
    int waits, uploads;
} gpu;

static void finish(void) {
    gpu.waits++;
    glFinish();
}

static GLenum client_wait_sync(GLsync fence, GLbitfield flags, GLuint64 timeout) {
    gpu.waits += timeout > 0;
    return gpu.is_stuck ? GL_TIMEOUT_EXPIRED : glClientWaitSync(fence, flags, timeout);
}

static void tex_sub_image(GLenum target, GLint level, GLint x, GLint y, GLsizei width, GLsizei height, GLenum format,
                          GLenum type, const void *pixels) {
    gpu.uploads++;
    glTexSubImage2D(target, level, x, y, width, height, format, type, pixels);
}

static dfx_gl_function watching_loader(const char *name) {
    return strcmp(name, "glFinish") == 0           ? finish
           : strcmp(name, "glClientWaitSync") == 0 ? (dfx_gl_function)client_wait_sync
           : strcmp(name, "glTexSubImage2D") == 0  ? (dfx_gl_function)tex_sub_image
                                                   : stage_context()->loader(name);
}

static yard open_watched(dfx_field_settings settings) {
    yard y = yard_open((stage_desc){0}, settings);
    stage_close_ground(y.stage);
    dfx_gl_destroy(y.stage->fx);
    assert_ok(
        dfx_gl_create(&(dfx_gl_desc){sizeof(dfx_gl_desc), 0, watching_loader, &y.stage->host.host}, &y.stage->fx));
    stage_open_ground(y.stage, y.field);
    y.ground = y.stage->ground;
    yard_update(&y, 0);
    memset(&gpu, 0, sizeof gpu);
    return y;
}

static solid foot_at(float x) {
    return (solid){SOLID_BOX, {x, 0.4f, 0}, {0.12f, 0.4f, 0.3f}};
}

TEST(a_gpu_that_falls_behind_is_never_waited_for_and_loses_no_capture_that_it_took) {
    yard y = open_watched((dfx_field_settings){CRISP});
    gpu.is_stuck = true;
    for (int frame = 0; frame < 12; frame++) {
        const solid foot = foot_at(0.5f * (float)frame);
        assert_int_equal(yard_capture(&y, 1, 0, &foot, 1), frame < 8);
        yard_update(&y, 0);
    }
    assert_int_equal(yard_stats(&y).captures, 0);
    gpu.is_stuck = false;
    glFinish();
    yard_update(&y, 0);
    for (int frame = 0; frame < 12; frame++) {
        assert_near(yard_dent(&y, 0.5 * frame, 0), frame < 8 ? 0.1 : 0, 0.001);
    }
    assert_int_equal(gpu.waits, 0);
    assert_int_equal(y.stage->host.messages, 0);
    yard_close(&y);
}

TEST(only_the_tile_that_changed_is_uploaded_once_for_each_level) {
    yard y = open_watched((dfx_field_settings){CRISP, .refill = 0.001f});
    for (int i = 0; i < 20; i++) {
        yard_press_ball(&y, 0.32 + 0.64 * i, 1.6, 0.1f, 0.05f);
    }
    yard_update(&y, DFX_GROUND_WAIT);
    assert_ok(dfx_field_advance(y.field, 5));
    yard_update(&y, DFX_GROUND_WAIT);
    const dfx_gl_ground_stats before = yard_stats(&y);
    yard_press_ball(&y, 0.32 + 0.64 * 5, 0.32 + 0.64 * 5, 0.1f, 0.1f);
    yard_update(&y, 0);
    assert_in_range(yard_stats(&y).tile_uploads - before.tile_uploads, 1, 2);
    for (int frame = 0; frame < 20; frame++) {
        yard_update(&y, 0);
    }
    assert_int_equal(yard_stats(&y).tile_uploads - before.tile_uploads, 6);
    yard_close(&y);
}

TEST(idle_ground_under_snowfall_uploads_nothing_and_issues_no_pass) {
    yard y = open_watched((dfx_field_settings){.refill = 0.02f});
    const solid foot = foot_at(0);
    yard_stamp(&y, &foot, 1);
    for (int frame = 0; frame < 30; frame++) {
        assert_ok(dfx_field_advance(y.field, 1 / 30.0));
        yard_update(&y, 0);
    }
    assert_true(gpu.uploads > 0 && yard_dent(&y, 0, 0) > 0.07);
    gpu.uploads = 0;
    for (int frame = 0; frame < 300; frame++) {
        assert_ok(dfx_field_advance(y.field, 1 / 30.0));
        yard_update(&y, 0);
    }
    assert_near(yard_dent(&y, 0, 0), 0, 0);
    assert_int_equal(gpu.uploads, 0);
    assert_int_equal(yard_stats(&y).passes, 1);
    yard_close(&y);
}

TEST(a_standing_actor_uploads_and_allocates_nothing) {
    yard y = open_watched((dfx_field_settings){0});
    const solid foot = foot_at(0);
    long allocations = 0;
    for (int frame = 0; frame < 60; frame++) {
        if (frame == 40) {
            gpu.uploads = 0;
            allocations = y.stage->host.allocations;
        }
        assert_ok(dfx_field_advance(y.field, 1 / 30.0));
        yard_stamp(&y, &foot, 1);
    }
    assert_int_equal(gpu.uploads, 0);
    assert_int_equal(y.stage->host.allocations, allocations);
    yard_close(&y);
}

static double shown_dent(yard *y, GLuint program, double x, double z) {
    const dfx_ground_view view = {sizeof view, DFX_GROUND_WAIT, {(float)-x, 0, (float)-z}, .origin = {x, 0, z}};
    assert_ok(dfx_gl_update_ground(y->ground, &view));
    return DEPTH - yard_height_at(yard_draw_heights(y, program, 1), 80, 60);
}

TEST(more_tracks_than_the_atlas_holds_all_still_show) {
    GLuint program = yard_height_program("");
    yard y = yard_open((stage_desc){0}, (dfx_field_settings){CRISP});
    for (int i = 0; i < 66 * 66; i++) {
        const int column = i % 66 - 33, row = i / 66 - 33;
        yard_press_ball(&y, 0.32 + 0.64 * column, 0.32 + 0.64 * row, 0.6f, 0.06f);
    }
    for (int tile = -30; tile <= 30; tile += 5) {
        assert_near(shown_dent(&y, program, 0.32 + 0.64 * tile, 0.32), 0.06, tile == 0 ? 0.001 : 0.005);
        assert_in_range(yard_stats(&y).tiles, 2000, 3840);
    }
    shown_dent(&y, program, 0, 0);
    const uint64_t uploaded = yard_stats(&y).uploaded_bytes;
    for (int frame = 0; frame < 10; frame++) {
        shown_dent(&y, program, 0, 0);
    }
    assert_int_equal(yard_stats(&y).uploaded_bytes, uploaded);
    glDeleteProgram(program);
    yard_close(&y);
}

TEST(a_wide_dent_shows_at_every_level_and_fills_at_the_same_rate) {
    GLuint program = yard_height_program("");
    yard y = yard_open((stage_desc){0}, (dfx_field_settings){CRISP, .refill = 0.01f});
    for (int level = 0; level < 6; level++) {
        const dfx_shape slab = {sizeof slab, DFX_SHAPE_BOX, .position = {12 << level, 0.6, 0},
                                .half_size = {2, 0.5f, 2}};
        assert_ok(dfx_field_press(y.field, &slab, 1));
    }
    shown_dent(&y, program, 0, 0);
    assert_ok(dfx_field_advance(y.field, 5));
    for (int level = 0; level < 6; level++) {
        assert_near(shown_dent(&y, program, 12 << level, 0), 0.15, 0.001);
    }
    glDeleteProgram(program);
    yard_close(&y);
}

TEST(a_load_replaces_what_is_shown_and_drops_the_captures_on_their_way) {
    static uint8_t start[1 << 16], save[1 << 16];
    size_t start_size = 0, size = 0;
    GLuint program = yard_height_program("");
    yard y = yard_open((stage_desc){0}, (dfx_field_settings){CRISP, .refill = 0.01f});
    yard_press_ball(&y, 0, 0, 0.6f, 0.2f);
    assert_ok(dfx_field_save(y.field, start, sizeof start, &start_size));
    assert_ok(dfx_field_advance(y.field, 4));
    assert_ok(dfx_field_save(y.field, save, sizeof save, &size));
    for (int seconds = 0; seconds <= 8; seconds += 4) {
        const solid foot = foot_at(-3);
        assert_ok(dfx_field_load(y.field, start, start_size));
        assert_ok(dfx_field_advance(y.field, seconds));
        yard_press_ball(&y, 3, 0, 0.6f, 0.1f);
        assert_near(shown_dent(&y, program, 3, 0), 0.1, 0.001);
        assert_true(yard_capture(&y, 1, 0, &foot, 1));
        assert_ok(dfx_field_load(y.field, save, size));
        assert_near(shown_dent(&y, program, 0, 0), 0.16, 0.001);
        assert_near(shown_dent(&y, program, 3, 0), 0, 1e-4);
        assert_near(shown_dent(&y, program, -3, 0), 0, 1e-4);
    }
    glDeleteProgram(program);
    yard_close(&y);
}

TEST(a_failed_allocation_is_reported_and_the_next_frame_is_whole) {
    GLuint program = yard_height_program("");
    const solid foot = foot_at(0);
    for (long failing = 1, failures = 1; failures > 0; failing++) {
        yard y = yard_open((stage_desc){0}, (dfx_field_settings){CRISP});
        y.stage->host.fail_at = y.stage->host.allocations + failing;
        for (int frame = 0; frame < 2; frame++) {
            yard_capture(&y, 1, 0, &foot, 1);
            dfx_gl_update_ground(y.ground, &(dfx_ground_view){sizeof(dfx_ground_view), DFX_GROUND_WAIT});
            failures = frame == 0 ? y.stage->host.messages : failures;
            y.stage->host.fail_at = 0;
        }
        assert_true(failures > 0 || failing > 10);
        assert_true(failures == 0 || strstr(y.stage->host.message, "could not allocate"));
        assert_near(shown_dent(&y, program, 0, 0), 0.1, 0.001);
        yard_close(&y);
    }
    glDeleteProgram(program);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gpu_that_falls_behind_is_never_waited_for_and_loses_no_capture_that_it_took),
        cmocka_unit_test(only_the_tile_that_changed_is_uploaded_once_for_each_level),
        cmocka_unit_test(idle_ground_under_snowfall_uploads_nothing_and_issues_no_pass),
        cmocka_unit_test(a_standing_actor_uploads_and_allocates_nothing),
        cmocka_unit_test(more_tracks_than_the_atlas_holds_all_still_show),
        cmocka_unit_test(a_wide_dent_shows_at_every_level_and_fills_at_the_same_rate),
        cmocka_unit_test(a_load_replaces_what_is_shown_and_drops_the_captures_on_their_way),
        cmocka_unit_test(a_failed_allocation_is_reported_and_the_next_frame_is_whole),
    };
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
