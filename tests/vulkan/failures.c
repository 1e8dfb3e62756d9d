/* Each call that can fail is made to, in turn. The game hears of it, nothing leaks, and the commands stay valid. */
#include "vulkan/round.h"
#include "vulkan/watch.h"

#include <stdio.h>

typedef enum fault { NO_DEVICE_MEMORY, NO_HOST_MEMORY, LOST_DEVICE } fault;

static const char *const causes[] = {"ran out of device memory", "memory", "the device is lost"};

static void arm(test_host *host, fault kind, long nth) {
    watch.failure = kind == LOST_DEVICE ? VK_ERROR_DEVICE_LOST : VK_ERROR_OUT_OF_DEVICE_MEMORY;
    watch.fail_at = kind == NO_HOST_MEMORY ? 0 : watch.calls + nth;
    host->fail_at = kind == NO_HOST_MEMORY ? host->allocations + nth : 0;
}

/* Whether the fault came. */
static bool disarm(test_host *host) {
    const bool came = host->fail_at ? host->allocations >= host->fail_at : watch.calls >= watch.fail_at;
    host->fail_at = watch.fail_at = 0;
    return came;
}

TEST(creation_fails_cleanly_at_every_step) {
    for (fault kind = 0; kind <= LOST_DEVICE; kind++) {
        long nth = 0;
        for (bool came = true; came;) {
            test_host host;
            test_host_init(&host);
            dfx_vk_desc desc = headless_vk_describe(&stage_device, 2);
            desc.host = &host.host;
            watch_desc(&desc);
            dfx_vk *fx = NULL;
            arm(&host, kind, ++nth);
            const dfx_result result = dfx_vk_create(&desc, &fx);
            came = disarm(&host);
            assert_int_equal(result, !came ? DFX_OK : kind == NO_HOST_MEMORY ? DFX_ERROR_MEMORY : DFX_ERROR_GPU);
            assert_int_equal(fx == NULL, came);
            assert_contains(host.message, came ? causes[kind] : "");
            dfx_vk_destroy(fx);
            assert_int_equal(host.live, 0);
            assert_int_equal(watch.live, 0);
        }
        assert_true(nth > 3);
    }
}

/* Later calls may add that what failed is missing, so the first message is the one with the cause. */
static char first_message[512];
static void (*keep_message)(void *user, dfx_result result, const char *message);

static void keep_first(void *user, dfx_result result, const char *message) {
    if (!first_message[0]) {
        snprintf(first_message, sizeof first_message, "%s", message);
    }
    keep_message(user, result, message);
}

static void describe(dfx_vk_desc *desc) {
    static dfx_host host;
    watch_desc(desc);
    host = *desc->host;
    keep_message = host.log;
    host.log = keep_first;
    desc->host = &host;
    first_message[0] = 0;
}

/* False: a frame has fewer such calls. */
static bool fail_in_frame(fault kind, long nth) {
    yard y = round_open((stage_desc){0});
    arm(&y.stage->host, kind, nth);
    const dfx_result result = round_record(&y);
    const bool came = disarm(&y.stage->host);
    assert_contains(first_message, came ? causes[kind] : "");
    assert_true(came || result == DFX_OK);
    if (kind != LOST_DEVICE) {
        round_wait(&y);
        assert_every_effect_in(round_shoot(&y));
    }
    round_close(&y);
    assert_int_equal(watch.live, 0);
    picture_free_all();
    return came;
}

static void sweep(fault kind, long step) {
    long nth = 1;
    stage_adjust_desc = describe;
    while (fail_in_frame(kind, nth)) {
        nth += step;
    }
    assert_true(nth > 20);
}

TEST(after_a_lack_of_device_memory_the_next_frames_are_right) {
    sweep(NO_DEVICE_MEMORY, 1);
}

TEST(after_a_lack_of_host_memory_the_next_frames_are_right) {
    sweep(NO_HOST_MEMORY, 1);
}

/* It takes the same ways out as a lack of memory. */
TEST(an_instance_on_a_lost_device_can_be_destroyed) {
    sweep(LOST_DEVICE, 11);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        watched_test(creation_fails_cleanly_at_every_step),
        watched_test(after_a_lack_of_device_memory_the_next_frames_are_right),
        watched_test(after_a_lack_of_host_memory_the_next_frames_are_right),
        watched_test(an_instance_on_a_lost_device_can_be_destroyed),
    };
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
