/* Subjects that stand in a ground's layer. */
#include "ground/yard.h"
#include "highlight/ways.h"

static const lens cameras[] = {
    {{0, 1.8f, 4}, {0, 0.6f, 0}}, {{2, 0.7f, 1}, {0, 0.4f, 0}}, {{-1, 2.5f, 1}, {0, 0.2f, 0}}};

/* The ground is blue, so only a fill is red. */
static picture shoot_in_layer(yard *y, const solid *shapes, int marked, int count) {
    yard_show(y, (dfx_ground_look){sizeof(dfx_ground_look), .color = {0, 0, 1, 1}});
    stage_draw(y->stage, shapes, count);
    return highlight_either_way(y->stage, &red_fill, shapes, marked);
}

static void assert_boots_unlit(yard *y, float ground) {
    const solid legs[] = {{SOLID_BOX, {-0.15f, ground + 0.85f, 0.1f}, {0.16f, 1.7f, 0.25f}},
                          {SOLID_BOX, {0.15f, ground + 0.85f, -0.1f}, {0.16f, 1.7f, 0.25f}}};
    yard_stamp(y, legs, 2);
    assert_true(yard_dent(y, -0.15, 0.1) > 0.2);
    for (int i = 0; i < COUNT_OF(cameras); i++) {
        y->stage->desc.camera = cameras[i];
        y->stage->desc.camera.position[1] += ground;
        y->stage->desc.camera.target[1] += ground;
        picture shot = shoot_in_layer(y, legs, 2, 2);
        picture_keep(shot, "boots");
        assert_true(measure(y->stage, 1).pixels > 500);
        assert_near(measure(y->stage, 1).hidden, 0, 0);
        assert_int_equal(picture_count(shot, RED), 0);
    }
}

TEST(boots_in_their_prints_stay_unlit) {
    for (int samples = 1; samples <= 4; samples += 3) {
        yard y = yard_open((stage_desc){.camera = cameras[0], .samples = samples}, (dfx_field_settings){0});
        assert_boots_unlit(&y, 0);
        yard_close(&y);
    }
}

TEST(boots_stay_unlit_after_the_ground_becomes_a_slope_higher_up) {
    yard y = yard_open((stage_desc){.camera = cameras[0]}, (dfx_field_settings){0});
    yard_update(&y, 0);
    assert_ok(dfx_field_set_plane(y.field, (double[]){0, 7, 0}, (float[]){0.3f, 1, 0.1f}));
    assert_boots_unlit(&y, 7);
    yard_close(&y);
}

TEST(a_wall_hides_one_who_stands_in_snow_down_to_the_boots) {
    const solid leg = {SOLID_BOX, {0, 0.85f, 0}, {0.3f, 1.7f, 0.3f}};
    yard y = yard_open((stage_desc){.camera = cameras[0]}, (dfx_field_settings){0});
    yard_stamp(&y, &leg, 1);
    const float places[] = {0.19f, 1};
    for (int i = 0; i < COUNT_OF(places); i++) {
        const solid shapes[] = {leg, {SOLID_BOX, {0, 1.5f, places[i]}, {3, 3, 0.04f}}};
        picture shot = shoot_in_layer(&y, shapes, 1, 2);
        /* The wall stands in the snow too, which is all that lies before what is lower than its foot. */
        const solid above[] = {{SOLID_BOX, {0, 1.025f, 0}, {0.3f, 1.35f, 0.3f}}};
        int hidden = 0;
        for (int row = 0; row < shot.height; row++) {
            hidden += isfinite(stage_cast(y.stage, above, 1, 80, row));
        }
        int filled = 0;
        for (int row = 0; row < shot.height; row++) {
            filled += picture_at(shot, 80, row)[0] > 128;
        }
        picture_keep(shot, i ? "far_wall_in_snow" : "wall_in_snow");
        assert_between(filled, hidden - 1, hidden * 1.7 / 1.35 + 1);
    }
    yard_close(&y);
}

TEST(what_is_wholly_under_the_snow_is_hidden) {
    const solid chest = {SOLID_BOX, {0, 0.06f, 0}, {0.5f, 0.12f, 0.5f}};
    yard y = yard_open((stage_desc){.camera = cameras[2]}, (dfx_field_settings){0});
    picture shot = shoot_in_layer(&y, &chest, 1, 1);
    assert_near(measure(y.stage, 1).hidden, 1, 0);
    assert_true(picture_count(shot, RED) > 300);
    yard_close(&y);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        BOTH_WAYS(boots_in_their_prints_stay_unlit),
        BOTH_WAYS(boots_stay_unlit_after_the_ground_becomes_a_slope_higher_up),
        BOTH_WAYS(a_wall_hides_one_who_stands_in_snow_down_to_the_boots),
        BOTH_WAYS(what_is_wholly_under_the_snow_is_hidden),
    };
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
