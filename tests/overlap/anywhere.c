/* Every look is the same far from the origin, after hours, and with other clip planes. */
#include "overlap/pool.h"

static const dfx_overlap_preset patterned[] = {DFX_OVERLAP_WATER, DFX_OVERLAP_NIGHT_VISION, DFX_OVERLAP_SHIELD};

typedef struct shore {
    stage *stage;
    GLuint flat, lit;
} shore;

static shore shore_open(lens camera) {
    stage *s = stage_open(&(stage_desc){.camera = camera});
    return (shore){s, s->program,
                   pool_program(s, "dfx_overlap_shine(dfx_overlap(dfx_overlap_base_color()), vec3(0), "
                                   "vec3(0.0, 0.8, -0.6), vec3(1), vec3(0.5))")};
}

/* As a large world is drawn, about the camera: only the library is told that it lies `away` from the origin. */
static picture draw_shore(shore at, const dfx_overlap *overlap, float away) {
    const solid scene[] = {level(-1.5f, 60), {SOLID_BALL, {0, -0.3f, 0}, {4, 1.5f, 4}}};
    solid sea = level(0, 60);
    sea.color[3] = 0.5f;
    stage *s = at.stage;
    stage_clear(s);
    stage_draw(s, scene, COUNT_OF(scene));
    const dfx_gl_frame drawn = s->frame;
    for (int i = 0; i < 3; i++) {
        s->frame.view[12 + i] -= away * (drawn.view[i] + drawn.view[4 + i] - drawn.view[8 + i]);
    }
    assert_ok(stage_snapshot(s));
    s->frame = drawn;
    s->program = at.lit;
    assert_ok(stage_set_overlap(s, overlap));
    stage_draw(s, &sea, 1);
    s->program = at.flat;
    return stage_read(s);
}

static void shore_close(shore at) {
    stage_delete_program(at.lit);
    stage_close(at.stage);
}

/* Patterns repeat every 200 m. The camera looks along an axis, so its matrix stays exact. */
TEST(a_look_is_the_same_a_thousand_kilometres_from_the_origin) {
    const shore at = shore_open((lens){.position = {2, 4, 0}, .target = {2, 0, 0}});
    for (int i = 0; i < COUNT_OF(patterned); i++) {
        const dfx_overlap overlap = preset(patterned[i]);
        const picture home = draw_shore(at, &overlap, 0);
        assert_int_equal(picture_differences(home, draw_shore(at, &overlap, 5000), 1), 0);
        assert_int_equal(picture_differences(home, draw_shore(at, &overlap, -1e6f), 1), 0);
    }
    shore_close(at);
}

TEST(no_pattern_jumps_where_the_cameras_place_or_the_time_wraps_round) {
    const shore at = shore_open((lens){.position = {0, 8, 0}});
    for (int i = 0; i < COUNT_OF(patterned); i++) {
        dfx_overlap overlap = preset(patterned[i]);
        overlap.time = DFX_OVERLAP_PERIOD / 2.0f + 0.0100f;
        const picture after = draw_shore(at, &overlap, 100.0001f);
        assert_between(picture_differences(after, draw_shore(at, &overlap, 99.9999f), 12), 0, 40);
        overlap.time = DFX_OVERLAP_PERIOD / 2.0f + 0.0001f;
        const picture later = draw_shore(at, &overlap, 0);
        overlap.time = DFX_OVERLAP_PERIOD / 2.0f - 0.0001f;
        /* Night vision's grain changes at each whole second. */
        assert_between(picture_differences(later, draw_shore(at, &overlap, 0), i == 1 ? 80 : 12), 0, 40);
    }
    shore_close(at);
}

TEST(a_look_is_the_same_after_a_hundred_hours) {
    const shore at = shore_open((lens){.position = {0, 4, 4}});
    for (int i = 0; i < COUNT_OF(patterned); i++) {
        dfx_overlap overlap = preset(patterned[i]);
        overlap.time = 1.5f;
        const picture fresh = draw_shore(at, &overlap, 0);
        overlap.time += 100 * 3600;
        assert_int_equal(picture_differences(fresh, draw_shore(at, &overlap, 0), 0), 0);
    }
    shore_close(at);
}

TEST(a_look_is_the_same_with_other_clip_planes) {
    const shore at = shore_open((lens){.position = {0, 6, 4}});
    for (int i = 0; i < COUNT_OF(patterned); i++) {
        const dfx_overlap overlap = preset(patterned[i]);
        at.stage->desc.camera.near = 3;
        at.stage->desc.camera.far = 16;
        const picture tight = draw_shore(at, &overlap, 0);
        at.stage->desc.camera.near = 0.01f;
        at.stage->desc.camera.far = 1e5f;
        assert_between(picture_differences(tight, draw_shore(at, &overlap, 0), 12), 0, 40);
    }
    shore_close(at);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_look_is_the_same_a_thousand_kilometres_from_the_origin),
        cmocka_unit_test(no_pattern_jumps_where_the_cameras_place_or_the_time_wraps_round),
        cmocka_unit_test(a_look_is_the_same_after_a_hundred_hours),
        cmocka_unit_test(a_look_is_the_same_with_other_clip_planes),
    };
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
