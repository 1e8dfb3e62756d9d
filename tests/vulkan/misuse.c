/* A mistake gets a message that names the call and the cause, records nothing invalid, and costs no later frame. */
#include "vulkan/round.h"
#include "vulkan/watch.h"

#define assert_refused(host, result, code, call, cause)                                                                \
    do {                                                                                                               \
        assert_int_equal(result, code);                                                                                \
        assert_contains((host).message, "depthfx: " call ": ");                                                        \
        assert_contains((host).message, cause);                                                                        \
        (host).message[0] = 0;                                                                                         \
    } while (0)

static const dfx_highlights nothing = {sizeof nothing};

#define REFUSE_DESC(change, code, cause)                                                                               \
    desc = good;                                                                                                       \
    (change);                                                                                                          \
    assert_refused(host, dfx_vk_create(&desc, &fx), code, "dfx_vk_create", cause)

TEST(a_description_that_lacks_something_is_refused) {
    test_host host;
    test_host_init(&host);
    dfx_vk_desc good = headless_vk_describe(&stage_device, 2);
    good.host = &host.host;
    watch_desc(&good);
    dfx_vk_desc desc;
    dfx_vk *fx = NULL;
    REFUSE_DESC(desc.loader = NULL, DFX_ERROR_ARGUMENT, "loader is NULL");
    REFUSE_DESC(desc.device = NULL, DFX_ERROR_ARGUMENT, "device is NULL");
    REFUSE_DESC(desc.frames_in_flight = 0, DFX_ERROR_ARGUMENT, "frames_in_flight is 0");
    REFUSE_DESC(desc.frames_in_flight = 7, DFX_ERROR_ARGUMENT, "from 1 to 6");
    REFUSE_DESC(desc.flags = 2, DFX_ERROR_ARGUMENT, "dfx_vk_flag");
    REFUSE_DESC(watch.withheld = "vkCmdDraw", DFX_ERROR_GPU, "the loader has no vkCmdDraw");
    good.flags = DFX_VK_DYNAMIC_RENDERING;
    REFUSE_DESC(watch.withheld = "vkCmdBeginRendering", DFX_ERROR_GPU, "or leave the flag out");
    assert_null(fx);
    assert_int_equal(host.live + watch.live, 0);
}

#define REFUSE_FRAME(change, cause)                                                                                    \
    frame = stage_frame(s);                                                                                            \
    (change);                                                                                                          \
    assert_refused(s->host, dfx_vk_highlight(v->fx, v->commands, &frame, &nothing), DFX_ERROR_ARGUMENT,                \
                   "dfx_vk_highlight", cause)

TEST(a_frame_that_cannot_be_right_is_refused) {
    yard y = round_open((stage_desc){0});
    stage *s = y.stage;
    vulkan_stage *v = s->vulkan;
    dfx_vk_frame frame;
    stage_set_in_pass(s, false);
    REFUSE_FRAME(frame.size = 0, "dfx_vk_frame.size is 0");
    REFUSE_FRAME(frame.y_axis = 3, "dfx_vk_y_axis");
    REFUSE_FRAME(frame.viewport[3] = -60, "DFX_VK_Y_FLIPPED_VIEWPORT");
    REFUSE_FRAME(frame.viewport[2] = 0, "viewport is {0, 0, 0, 60}");
    REFUSE_FRAME(frame.projection[5] = NAN, "projection");
    REFUSE_FRAME(frame.scene_depth.view = VK_NULL_HANDLE, "scene_depth.view is VK_NULL_HANDLE");
    REFUSE_FRAME(frame.scene_depth = frame.target, "is not a depth format");
    REFUSE_FRAME(frame.target = frame.scene_depth, "is not a colour format");
    REFUSE_FRAME(frame.target.layout = VK_IMAGE_LAYOUT_UNDEFINED, "target.layout is undefined");
    REFUSE_FRAME(frame.target.samples = 3, "target.samples is 3");
    REFUSE_FRAME(frame.clipping.stencil_mask = 1, "scene_depth has no stencil");
    frame = stage_frame(s);
    assert_refused(s->host, dfx_vk_highlight(v->fx, NULL, &frame, &nothing), DFX_ERROR_ARGUMENT, "dfx_vk_highlight",
                   "commands is NULL");
    assert_every_effect_in(round_shoot(&y));
    round_close(&y);
}

TEST(nothing_is_recorded_before_the_first_frame) {
    stage *s = stage_open(&(stage_desc){.camera = {{0, 0, 5}}});
    dfx_vk_desc desc = headless_vk_describe(&stage_device, 2);
    desc.host = &s->host.host;
    dfx_vk *fx = NULL;
    assert_ok(dfx_vk_create(&desc, &fx));
    const dfx_vk_frame frame = stage_frame(s);
    assert_refused(s->host, dfx_vk_highlight(fx, s->vulkan->commands, &frame, &nothing), DFX_ERROR_ORDER,
                   "dfx_vk_highlight", "Call dfx_vk_next_frame first");
    dfx_vk_destroy(fx);
    stage_close(s);
}

static void start_a_frame_instead(void *user, uint32_t index) {
    stage *s = user;
    (void)index;
    assert_refused(s->host, dfx_vk_next_frame(s->vulkan->fx, s->vulkan->commands), DFX_ERROR_ORDER, "dfx_vk_next_frame",
                   "called from a draw function");
}

TEST(calls_out_of_order_name_the_one_that_is_missing) {
    yard y = round_open((stage_desc){0});
    stage *s = y.stage;
    vulkan_stage *v = s->vulkan;
    const dfx_vk_frame frame = stage_frame(s);
    const dfx_overlap foam = {sizeof foam, .distance = 1};
    assert_refused(s->host, dfx_vk_bind_overlap(v->fx, v->commands, v->layout, 1, &foam), DFX_ERROR_ORDER,
                   "dfx_vk_bind_overlap", "Call dfx_vk_snapshot_depth first");
    assert_refused(s->host, stage_snapshot_left_out(s), DFX_ERROR_ORDER, "dfx_vk_snapshot_left_out",
                   "Call dfx_vk_snapshot_depth first");
    assert_refused(s->host, dfx_vk_bind_ground(v->ground, v->commands, v->layout, 1), DFX_ERROR_ORDER,
                   "dfx_vk_bind_ground", "Call dfx_vk_update_ground first");
    assert_refused(s->host, dfx_vk_draw_ground(v->ground, v->commands, &v->pass, &frame, NULL, NULL), DFX_ERROR_ORDER,
                   "dfx_vk_draw_ground", "Call dfx_vk_prepare_ground first");
    dfx_vk_end_actor(v->ground);
    assert_contains(s->host.message, "only after dfx_vk_begin_actor returned true");

    const dfx_actor actor = {sizeof actor, 1, 0, {-1, 0, -1}, {1, 1, 1}};
    assert_true(stage_begin_capture(s, &actor, &(dfx_capture_camera){sizeof(dfx_capture_camera)}));
    assert_refused(s->host, dfx_vk_highlight(v->fx, v->commands, &frame, &nothing), DFX_ERROR_ORDER, "dfx_vk_highlight",
                   "begin is still open");
    stage_end_capture(s, false);

    const int messages = s->host.messages;
    const dfx_mark mark = {sizeof mark, .style = &(dfx_style){sizeof(dfx_style), {1, 0, 0, 1}}};
    assert_int_equal(stage_highlight(s, &(dfx_highlights){sizeof(dfx_highlights), 1, &mark, start_a_frame_instead, s}),
                     DFX_ERROR_ORDER);
    assert_int_equal(s->host.messages, messages + 1);
    assert_every_effect_in(round_shoot(&y));
    round_close(&y);
}

#define REFUSE_SURFACE(change, cause)                                                                                  \
    pass = v->pass;                                                                                                    \
    mesh = (dfx_vk_surface){sizeof mesh, .position = {VK_FORMAT_R32G32B32_SFLOAT, 0, 12}};                             \
    (change);                                                                                                          \
    assert_refused(s->host, dfx_vk_bind_surface(v->fx, v->commands, &pass, &foam, &mesh), false,                       \
                   "dfx_vk_bind_surface", cause)

TEST(a_pass_a_mesh_or_a_pipeline_that_is_described_in_part_is_refused) {
    stage *s = stage_open(&(stage_desc){.camera = {{0, 0, 5}}});
    vulkan_stage *v = s->vulkan;
    const dfx_overlap foam = {sizeof foam, .distance = 1};
    dfx_vk_pass pass;
    dfx_vk_surface mesh;
    assert_ok(stage_snapshot(s));
    stage_set_in_pass(s, true);
    REFUSE_SURFACE(pass = (dfx_vk_pass){sizeof pass}, "pass has no render_pass");
    REFUSE_SURFACE(pass.color_count = 9, "pass.color_count is 9");
    REFUSE_SURFACE(mesh.position.format = VK_FORMAT_UNDEFINED, "surface.position has no format");
    REFUSE_SURFACE(mesh.position.stride = 0, "has a stride of 0");
    REFUSE_SURFACE(mesh.topology = VK_PRIMITIVE_TOPOLOGY_LINE_LIST, "surface.topology is 1");
    REFUSE_SURFACE(mesh.texture.imageView = v->color.image.view, "has a texture but no uv");
    assert_refused(s->host, dfx_vk_bind_overlap(v->fx, v->commands, VK_NULL_HANDLE, 1, &foam), DFX_ERROR_ARGUMENT,
                   "dfx_vk_bind_overlap", "layout is VK_NULL_HANDLE");
    assert_refused(s->host, dfx_vk_fill_pipeline(v->fx, 3, 0, &(VkGraphicsPipelineCreateInfo){0}), DFX_ERROR_ARGUMENT,
                   "dfx_vk_fill_pipeline", "dfx_vk_capture");
    stage_close(s);
}

TEST(a_null_instance_is_refused) {
    assert_int_equal(dfx_vk_next_frame(NULL, NULL), DFX_ERROR_ARGUMENT);
    assert_int_equal(dfx_vk_highlight(NULL, NULL, NULL, NULL), DFX_ERROR_ARGUMENT);
    assert_int_equal(dfx_vk_update_ground(NULL, NULL, NULL), DFX_ERROR_ARGUMENT);
    assert_false(dfx_vk_bind_surface(NULL, NULL, NULL, NULL, NULL));
    assert_null(dfx_vk_masks(NULL).image);
    assert_contains(dfx_vk_message(NULL), "the instance is NULL");
    dfx_vk_destroy_ground(NULL);
    dfx_vk_destroy(NULL);
}

/* Every test on Vulkan relies on this. */
TEST(the_layers_notice_a_missing_barrier) {
    headless_buffer buffer = headless_vk_buffer(&stage_device, NULL, 16);
    VkCommandBuffer commands = headless_vk_begin(&stage_device);
    vkCmdFillBuffer(commands, buffer.buffer, 0, 16, 1);
    assert_int_equal(stage_device.messages, 0);
    vkCmdFillBuffer(commands, buffer.buffer, 0, 16, 2);
    assert_int_equal(stage_device.messages, 1);
    vkFreeCommandBuffers(stage_device.device, stage_device.pool, 1, &commands);
    headless_vk_destroy_buffer(&stage_device, &buffer);
    stage_device.messages = 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        watched_test(a_description_that_lacks_something_is_refused),
        watched_test(a_frame_that_cannot_be_right_is_refused),
        watched_test(nothing_is_recorded_before_the_first_frame),
        watched_test(calls_out_of_order_name_the_one_that_is_missing),
        watched_test(a_pass_a_mesh_or_a_pipeline_that_is_described_in_part_is_refused),
        watched_test(a_null_instance_is_refused),
        watched_test(the_layers_notice_a_missing_barrier),
    };
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
