/* Dry volumes, waters and the fade at the clip planes, against geometry. Surfaces are white on black, so red is their
 * opacity. */
#include "overlap/pool.h"

static const lens from_above = {.position = {0, 10, 0}, .ortho_height = 6};

static dfx_volume volume_of(dfx_volume_kind kind, dfx_volume_shape shape, solid place) {
    dfx_volume volume = {kind, shape};
    mat4 model;
    solid_matrix(&place, model);
    memcpy(volume.model, model, sizeof model);
    return volume;
}

static picture draw_white(stage *s, solid surface, dfx_overlap overlap, const dfx_volume *volumes, uint32_t count) {
    overlap.volumes = volumes;
    overlap.volume_count = count;
    pool_begin(s, NULL, 0);
    return pool_draw_as(s, "vec4(dfx_overlap(vec4(1.0)).aaa, 1.0)", surface, &overlap);
}

TEST(each_dry_shape_cuts_its_own_section_out_of_every_look) {
    /* The surface passes halfway from the middle to the top. */
    const solid place = {.position = {0.5f, -0.5f, 0}, .size = {4, 2, 2}, .rotation = {0, 25, 0}};
    const double areas[] = {[DFX_VOLUME_BOX] = 8, [DFX_VOLUME_CYLINDER] = 6.283, [DFX_VOLUME_SPHERE] = 4.712};
    stage *s = stage_open(&(stage_desc){.camera = from_above});
    for (int i = 0; i <= DFX_OVERLAP_SOFT_PARTICLES; i++) {
        const dfx_volume hold = volume_of(DFX_VOLUME_DRY, i % 3, place);
        const picture shot = draw_white(s, level(0, 40), preset(i), &hold, 1);
        assert_near(picture_count(shot, BLACK), 400 * areas[i % 3], 15);
        assert_int_equal(picture_count(shot, BLACK) + picture_count(shot, WHITE), 160 * 120);
        assert_int_equal(seen_at(s, shot, 0.5f + 1.45f, 0, -0.68f)[0], 0);
    }
    stage_close(s);
}

TEST(the_floor_of_a_boat_gets_no_water_foam_or_shine_under_any_depth) {
    const solid hull = {SOLID_BOX, {0, -0.45f, 0}, {4, 0.1f, 4}, .color = {1, 0, 1, 1}};
    const dfx_volume hold = volume_of(DFX_VOLUME_DRY, DFX_VOLUME_BOX, (solid){.size = {6, 1, 6}});
    dfx_overlap water = preset(DFX_OVERLAP_WATER);
    water.volumes = &hold;
    water.volume_count = 1;
    solid sea = level(0, 99);
    sea.color[3] = 0.5f;
    for (depth_kind depth = 0; depth < DEPTH_KINDS; depth++) {
        stage *s = stage_open(&(stage_desc){.camera = {.position = {0, 6, 5}}, .depth = depth});
        pool_begin(s, &hull, 1);
        const int floor = picture_count(stage_read(s), 0xFF00FF);
        const char *lit =
            "dfx_overlap_shine(dfx_overlap(vec4(0, 0, 1, 1)), vec3(0), vec3(0, .8, -.6), vec3(1), vec3(1))";
        const picture shot = pool_draw_as(s, lit, sea, &water);
        assert_between(floor, 2000, 160 * 120);
        assert_int_equal(picture_count(shot, 0xFF00FF), floor);
        assert_between(picture_at(shot, 2, 117)[2], 200, 255);
        stage_close(s);
    }
}

/* An upright sheet of smoke through a sheet of water at y = 0 whose clarity is 2. */
static void expect_dimming(stage_desc desc) {
    const solid smoke = {SOLID_QUAD, .size = {30, 30}}, sea = level(0, 400);
    dfx_volume water = volume_of(DFX_VOLUME_WATER, DFX_VOLUME_BOX, (solid){.size = {400, 0, 400}});
    water.clarity = 2;
    stage *s = stage_open(&desc);
    const picture shot = draw_white(s, smoke, white_within(1, DFX_MEASURE_VIEW), &water, 1);
    int dimmed = 0;
    for (int y = 0; y < 120; y++) {
        const ray line = lens_ray(&desc.camera, 160, 120, 30.5, y + 0.5);
        const double depths = fmax(solid_cast(&smoke, 1, line) - solid_cast(&sea, 1, line), 0);
        const double thickness = depths * hypot(hypot(line.direction[0], line.direction[1]), line.direction[2]);
        assert_near(red_at(shot, 30, y), 255 * exp(-3 * thickness / 2), 2);
        dimmed += thickness > 0;
    }
    assert_near(dimmed, 60, 1);
    stage_close(s);
}

TEST(water_dims_what_is_beyond_its_surface_by_the_thickness) {
    for (depth_kind depth = 0; depth < DEPTH_KINDS; depth++) {
        expect_dimming((stage_desc){.camera = {.position = {0, 3, 6}}, .depth = depth});
    }
    expect_dimming((stage_desc){.camera = {.position = {0, -3, 6}}});
    expect_dimming((stage_desc){.camera = {.position = {0, 3, 6}, .ortho_height = 4}});
}

TEST(water_dims_nothing_beside_it_or_seen_through_a_dry_volume_and_never_itself) {
    const dfx_volume volumes[] = {
        volume_of(DFX_VOLUME_WATER, DFX_VOLUME_CYLINDER, (solid){.position = {0, -4, 0}, .size = {5, 8, 5}}),
        volume_of(DFX_VOLUME_DRY, DFX_VOLUME_BOX, (solid){.size = {2, 1, 2}}),
        volume_of(DFX_VOLUME_DRY, DFX_VOLUME_BOX, (solid){0})};
    stage *s = stage_open(&(stage_desc){.camera = from_above});
    const picture shot = draw_white(s, level(-7, 40), preset(DFX_OVERLAP_SOFT_PARTICLES), volumes, 3);
    assert_near(picture_count(shot, WHITE), 400 * (48 - 19.635 + 4), 20);
    assert_near(seen_at(s, shot, 2, 0, 0)[0], 0, 1);
    const picture lower = draw_white(s, level(-7, 40), preset(DFX_OVERLAP_WATER), volumes, 3);
    assert_int_equal(picture_count(lower, WHITE), 160 * 120);
    stage_close(s);
}

TEST(soft_particles_fade_out_at_both_clip_planes) {
    const float distances[] = {0.51f, 0.75f, 1, 1.6f, 19.5f, 19.99f};
    for (int kind = 0; kind <= DEPTH_KINDS; kind++) {
        const lens camera = {
            .target = {0, 0, -1}, .near = 0.5f, .far = 20, .ortho_height = kind == DEPTH_KINDS ? 2 : 0};
        stage *s = stage_open(&(stage_desc){.width = 8, .height = 8, .camera = camera, .depth = kind % DEPTH_KINDS});
        const bool endless = kind == DEPTH_INFINITE || s->frame.clip_depth == DFX_CLIP_ZERO_TO_ONE;
        const dfx_overlap soft = preset(DFX_OVERLAP_SOFT_PARTICLES);
        const GLuint flat = s->program;
        s->program = pool_program(s, "vec4(vec3(dfx_overlap_opacity()), 1.0)");
        for (int i = 0; i < COUNT_OF(distances); i++) {
            const double room = fmin(fmin(distances[i] - 0.5, endless ? 1 : 20 - distances[i]), 1);
            pool_begin(s, NULL, 0);
            assert_ok(stage_set_overlap(s, &soft));
            stage_draw(s, &(solid){SOLID_QUAD, {0, 0, -distances[i]}, {30, 30}}, 1);
            assert_near(red_at(stage_read(s), 1, 1), 255 * room * room * (3 - 2 * room), 1.5);
        }
        stage_delete_program(s->program);
        s->program = flat;
        stage_close(s);
    }
}

static void expect_refusal(dfx_volume volume, uint32_t count, dfx_result result, const char *cause) {
    test_host host;
    test_host_init(&host);
    dfx_overlap water = preset(DFX_OVERLAP_WATER);
    water.volumes = count == 2 ? NULL : &volume;
    water.volume_count = count;
    assert_int_equal(dfx_overlap_check(&water, &host.host), result);
    assert_contains(host.message, cause);
}

TEST(volumes_that_make_no_sense_are_refused_with_the_cause) {
    expect_refusal((dfx_volume){.kind = 2}, 1, DFX_ERROR_ARGUMENT, "kind is 2");
    expect_refusal((dfx_volume){.shape = 3}, 1, DFX_ERROR_ARGUMENT, "shape is 3");
    expect_refusal((dfx_volume){.model = {NAN}}, 1, DFX_ERROR_ARGUMENT, "model[0]");
    expect_refusal((dfx_volume){.model = {1, 0, 0, 5}}, 1, DFX_ERROR_ARGUMENT, "column-major");
    expect_refusal((dfx_volume){.clarity = -1}, 1, DFX_ERROR_ARGUMENT, "clarity");
    expect_refusal((dfx_volume){0}, 2, DFX_ERROR_ARGUMENT, "volumes is NULL");
    expect_refusal((dfx_volume){0}, DFX_MAX_VOLUMES + 1, DFX_ERROR_LIMIT, "the limit is 16");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_dry_shape_cuts_its_own_section_out_of_every_look),
        cmocka_unit_test(the_floor_of_a_boat_gets_no_water_foam_or_shine_under_any_depth),
        cmocka_unit_test(water_dims_what_is_beyond_its_surface_by_the_thickness),
        cmocka_unit_test(water_dims_nothing_beside_it_or_seen_through_a_dry_volume_and_never_itself),
        cmocka_unit_test(soft_particles_fade_out_at_both_clip_planes),
        cmocka_unit_test(volumes_that_make_no_sense_are_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
