/* The ready ground in a game's world: its axes and units, its terrain, its shadow map and its fog. */
#include "yard.h"

#include <depthfx/terrain.h>

static const lens oblique = {.position = {0.4f, 1.6f, 1.8f}, .target = {0, 0.3f, 0}};
static const lens from_the_side = {.position = {0, 0, 9}, .ortho_height = 2.4f};

/* The stage's camera, in a world that `to_world` makes of the stage's. */
static picture show_in(yard *y, mat4 to_world, dfx_ground_look look) {
    stage *s = y->stage;
    const float unit = glm_vec3_norm(to_world[0]);
    dfx_ground_view view = {sizeof view, DFX_GROUND_WAIT};
    glm_mat4_mulv3(to_world, s->desc.camera.position, 1, view.center);
    assert_ok(stage_update_ground(s, &view));
    stage_clear(s);
    mat4 back, to_view, projection;
    glm_mat4_inv(to_world, back);
    memcpy(to_view, s->frame.view, sizeof to_view);
    glm_mat4_mul(to_view, back, to_view);
    glm_scale_make(back, (vec3){unit, unit, unit});
    glm_mat4_mul(back, to_view, to_view);
    memcpy(projection, s->frame.projection, sizeof projection);
    projection[3][2] *= unit;
    memcpy(s->frame.view, to_view, sizeof to_view);
    memcpy(s->frame.projection, projection, sizeof projection);
    look.size = sizeof look;
    assert_ok(stage_draw_ground(s, &look));
    return stage_read(s);
}

TEST(every_up_axis_unit_and_pose_shows_the_same_hill_print_and_texture) {
    /* Where X, Y and Z of a Y-up world go. The last is a third of a turn of the field, and a move. */
    static const float axes[][9] = {{1, 0, 0, 0, 1, 0, 0, 0, 1},  {1, 0, 0, 0, 0, 1, 0, 1, 0},
                                    {0, 1, 0, 1, 0, 0, 0, 0, 1},  {1, 0, 0, 0, -1, 0, 0, 0, 1},
                                    {1, 0, 0, 0, 0, -1, 0, 1, 0}, {0, 1, 0, -1, 0, 0, 0, 0, 1},
                                    {0, 1, 0, 0, 0, 1, 1, 0, 0}};
    picture first = {0};
    for (int i = 0; i < COUNT_OF(axes); i++) {
        const float unit = i == 1 ? 100 : 1;
        mat4 to_world = GLM_MAT4_IDENTITY_INIT;
        for (int entry = 0; entry < 9; entry++) {
            to_world[entry / 3][entry % 3] = unit * axes[i][entry];
        }
        yard y = yard_open((stage_desc){.camera = oblique},
                           (dfx_field_settings){.up = (uint32_t)i % 6, .units_per_meter = unit});
        vec3 at;
        glm_mat4_mulv3(to_world, (vec3){-3, 0, -3}, 1, at);
        const float heights[] = {0.5f * unit, 0, -0.5f * unit, 0};
        dfx_height_map map = {sizeof map, 2, 2, 0, {at[0], at[1], at[2]}, {6 * unit, 6 * unit}, heights};
        if (i == 6) {
            memcpy(map.position, (double[]){-3, 0, -3}, sizeof map.position);
            glm_vec3_copy((vec3){20, -7, 5}, to_world[3]);
            assert_ok(dfx_field_set_pose(y.field, (double[]){20, -7, 5}, (float[]){0.5f, 0.5f, 0.5f, 0.5f}));
        }
        assert_ok(dfx_field_set_height_map(y.field, &map));
        glm_mat4_mulv3(to_world, (vec3){-0.3f, 0.5f, 0.1f}, 1, at);
        const dfx_shape ball = {sizeof ball, .position = {at[0], at[1], at[2]}, .radius = 0.4f * unit};
        assert_ok(dfx_field_press(y.field, &ball, 1));
        const GLuint texture = stage_texture(y.stage, 2, 1, "\xff\xff\xff\xff\xc0\xc0\xff\xff");
        dfx_ground_look look = {.texture = texture, .texture_size = unit};
        if (i == 6) {
            glm_mat4_mulv3(to_world, (vec3){-0.8f, 0.48f, 0.36f}, 0, look.light.to_sun);
        }
        picture shot = show_in(&y, to_world, look);
        first = i == 0 ? shot : first;
        assert_in_range(picture_count(shot, 0), 0, 160 * 30);
        assert_in_range(picture_differences(shot, first, 4), 0, 60);
        stage_delete_texture(y.stage, texture);
        yard_close(&y);
    }
}

TEST(the_default_sun_does_not_turn_with_the_ground) {
    yard y = yard_open((stage_desc){0}, (dfx_field_settings){0});
    assert_ok(dfx_field_set_pose(y.field, (double[3]){0}, (float[]){0, 1, 0, 0}));
    yard_press_ball(&y, 0, 0, 0.6f, 0.15f);
    const picture given = yard_show(&y, (dfx_ground_look){.light.to_sun = {-0.8f, 0.48f, 0.36f}});
    assert_int_equal(picture_differences(yard_show(&y, (dfx_ground_look){0}), given, 1), 0);
    yard_close(&y);
}

static double top_of_column(picture shot, int x, int from_row) {
    while (from_row > 0 && picture_rgb(shot, x, from_row - 1) == 0) {
        from_row--;
    }
    return (from_row - 60) * CELL;
}

/* Bare on the left, rising to the full depth on the right. */
static void lay_wedge(void *user, const dfx_terrain_grid *grid, dfx_cover *covers) {
    (void)user;
    for (uint32_t i = 0; i < grid->columns * grid->rows; i++) {
        covers[i].thickness = (float)fmin(fmax(0.5 + 0.5 * (grid->first[0] + i % grid->columns * grid->spacing), 0), 1);
    }
}

TEST(it_is_as_thick_as_the_layer_and_shows_the_ground_where_that_is_bare_or_pressed_through) {
    const dfx_ground_look look = {.area = {-2, -2, 2, 2}, .bare_color = {0.8f, 0, 0, 1}};
    yard y = yard_open((stage_desc){0}, (dfx_field_settings){CRISP});
    assert_ok(dfx_field_set_cover(y.field, &(dfx_cover_rules){sizeof(dfx_cover_rules), .callback = lay_wedge}));
    yard_stamp(&y, &(solid){SOLID_BOX, {1.1f, 0.5f, 0}, {0.8f, 1, 0.8f}}, 1);
    picture shot = yard_show(&y, look);
    int red_in_print = 0;
    for (int row = 50; row < 70; row++) {
        assert_true(picture_at(shot, 10, row)[0] > 150 && picture_at(shot, 10, row)[2] < 20);
        assert_true(picture_at(shot, 90, row)[2] > 150);
        red_in_print += picture_at(shot, 140, row)[0] > picture_at(shot, 140, row)[2];
    }
    assert_in_range(red_in_print, 15, 20);

    assert_ok(dfx_field_set_plane(y.field, (double[]){0, -0.5, 2}, (float[]){0, 1, 0.2f}));
    y.stage->desc.camera = from_the_side;
    shot = yard_show(&y, look);
    for (int x = 0; x < shot.width; x++) {
        const double share = fmin(fmax(0.5 + 0.5 * (x + 0.5 - 80) * CELL, 0), 1);
        assert_near(top_of_column(shot, x, 120), 0.3 + DEPTH * share, CELL);
    }
    yard_close(&y);
}

TEST(a_deck_and_the_floor_under_it_are_both_drawn_with_their_own_prints) {
    const float corners[] = {-2, 0, -2, -2, 0, 2, 2, 0, -2, 2, 0, 2, 0, 1, -2, 0, 1, 2, 2, 1, -2, 2, 1, 2};
    const uint32_t indices[] = {0, 1, 2, 2, 1, 3, 4, 5, 6, 6, 5, 7};
    const dfx_ground_mesh mesh = {sizeof mesh, 8, 0, 12, .vertices = corners, .indices = indices};
    const lens under = {.position = {0.8f, 0.9f, 1}, .target = {0.8f, 0.3f, 0}};
    const lens over = {.position = {0.8f, 1.9f, 1}, .target = {0.8f, 1.3f, 0}};
    const dfx_ground_look look = {.area = {-2, -2, 2, 2}};
    for (int pressed = 0; pressed < 2; pressed++) {
        yard y = yard_open((stage_desc){0}, (dfx_field_settings){.storeys = 2});
        assert_ok(dfx_field_set_mesh(y.field, &mesh));
        picture before[2];
        for (int seen = 0; seen < 2; seen++) {
            y.stage->desc.camera = seen ? over : under;
            before[seen] = yard_show(&y, look);
            assert_true(picture_at(before[seen], 80, 60)[2] > 150);
        }
        const dfx_shape ball = {sizeof ball, .position = {0.8, 0.35 + pressed, 0}, .radius = 0.2f};
        assert_ok(dfx_field_press(y.field, &ball, 1));
        for (int seen = 0; seen < 2; seen++) {
            y.stage->desc.camera = seen ? over : under;
            const int changed = picture_differences(yard_show(&y, look), before[seen], 8);
            assert_in_range(changed, seen == pressed ? 500 : 0, seen == pressed ? 9000 : 0);
        }
        yard_close(&y);
    }
}

TEST(a_rim_on_a_crest_shows_against_the_sky) {
    const float pixel = 0.005f;
    float heights[257][2];
    for (int row = 0; row < COUNT_OF(heights); row++) {
        heights[row][0] = heights[row][1] = -0.03f * powf((float)row / 32 - 4, 2);
    }
    const lens level = {.position = {0, 0.3f, 9}, .target = {0, 0.3f, 0}, .ortho_height = 120 * pixel};
    yard y = yard_open((stage_desc){.camera = level}, (dfx_field_settings){.preset = DFX_FIELD_MUD});
    assert_ok(dfx_field_set_height_map(
        y.field, &(dfx_height_map){sizeof(dfx_height_map), 2, 257, 0, {-4, 0, -4}, {8, 1 / 32.0}, heights[0]}));
    yard_press_ball(&y, -0.3, 0.1, 0.25f, 0.2f);
    picture shot = yard_show(&y, (dfx_ground_look){.area = {-4, -4, 4, 4}});
    int raised_columns = 0;
    for (int x = 0; x < shot.width; x += 4) {
        double highest = DEPTH;
        for (int step = -60; step <= 60; step++) {
            highest = fmax(highest, yard_sample(&y, (x + 0.5 - 80) * pixel, 0.01 * step).height);
        }
        assert_near(top_of_column(shot, x, 120) / CELL, (highest - DEPTH) / pixel, 2);
        raised_columns += highest > DEPTH + 4 * pixel;
    }
    assert_true(raised_columns > 10);
    yard_close(&y);
}

static const lens sun_lens = {.position = {-3, 3.3f, 0}, .target = {0, 0.3f, 0}, .ortho_height = 4, .far = 8};

/* With the stage's clip range, and rows that run up the sun's view. */
static void describe_sun(const stage *s, lens sun, depth_kind depth, dfx_cascade *cascade) {
    dfx_gl_frame frame = {.viewport = {0, 0, 64, 64}};
    mat4 view, matrix;
    lens_describe(&sun, depth, &frame);
    memcpy(view, frame.view, sizeof view);
    memcpy(matrix, frame.projection, sizeof matrix);
    glm_mat4_mul(matrix, view, matrix);
    for (int column = 0; stage_is_vulkan() && column < 4; column++) {
        matrix[column][2] = (matrix[column][2] + matrix[column][3]) / 2;
    }
    assert_true(stage_is_vulkan() || s->frame.clip_depth == frame.clip_depth);
    memcpy(cascade->matrix, matrix, sizeof matrix);
}

TEST(a_shadow_falls_into_a_dent_from_each_cascade_under_either_order_of_depth) {
    const solid roof = {SOLID_BOX, {-1.2f, 1.3f, 0.5f}, {0.8f, 0.02f, 0.6f}};
    for (int i = 0; i < 4; i++) {
        const depth_kind depth = i % 2 ? DEPTH_REVERSED : DEPTH_STANDARD;
        yard y = yard_open((stage_desc){0}, (dfx_field_settings){CRISP});
        yard_stamp(&y, &(solid){SOLID_BOX, {0, 0.7f, 0}, {2, 1, 2}}, 1);
        /* The first cascade is either a small one in the shadow's middle, or far off. */
        lens suns[2] = {sun_lens, sun_lens};
        suns[0].ortho_height = 0.5f;
        suns[0].position[2] = suns[0].target[2] = i / 2 ? 50 : 0.5f;
        dfx_ground_look look = {.light.to_sun = {-1, 1, 0}, .cascade_count = 2};
        picture open = yard_show(&y, look);
        static uint8_t texels[64][128][4];
        for (int texel = 0; texel < 64 * 128; texel++) {
            const int x = texel % 128, row = texel / 128;
            const double away = solid_cast(&roof, 1, lens_ray(&suns[x / 64], 64, 64, x % 64 + 0.5, row + 0.5));
            const double stored = fmin((away - 0.1) / 7.9, 1);
            texels[row][x][0] = (uint8_t)lround(255 * (i % 2 ? 1 - stored : stored));
        }
        for (int cascade = 0; cascade < 2; cascade++) {
            describe_sun(y.stage, suns[cascade], depth, &look.cascades[cascade]);
            memcpy(look.cascades[cascade].area, (float[]){0.5f * (float)cascade, 0, 0.5f, 1}, sizeof(float[4]));
        }
        look.shadow_map = stage_texture(y.stage, 128, 64, texels);
        look.light = (dfx_light){0};
        picture shot = yard_show(&y, look);
        for (int pixel = 0; pixel < 160 * 120; pixel++) {
            const int x = pixel % 160, row = pixel / 160;
            /* The floor lies 1.1 under the roof, so the shadow's middle is at x = -0.1. */
            const double outside =
                fmax(fabs((x + 0.5 - 80) * CELL + 0.1) - 0.4, fabs((60 - row - 0.5) * CELL - 0.5) - 0.3);
            const int darker = picture_at(open, x, row)[0] - picture_at(shot, x, row)[0];
            if (outside < -0.22 || outside > 0.3) {
                assert_between(darker, outside < 0 ? 50 : -1, outside < 0 ? 255 : 1);
            }
        }
        stage_delete_texture(y.stage, look.shadow_map);
        yard_close(&y);
    }
}

TEST(its_own_hill_casts_a_shadow_and_its_untouched_top_is_no_lid) {
    ONLY_ON_GL();
    const float heights[] = {0, 0.6f, 0, 0, 0, 0, 0, 0, 0, 0, 0.6f, 0, 0, 0, 0, 0, 0, 0};
    yard y = yard_open((stage_desc){0}, (dfx_field_settings){0});
    assert_ok(dfx_field_set_height_map(
        y.field, &(dfx_height_map){sizeof(dfx_height_map), 9, 2, 0, {-2, 0, -2}, {0.5, 4}, heights}));
    yard_press_ball(&y, 0.8, 0, 0.6f, 0.15f);
    dfx_ground_look look = {sizeof look, .area = {-2, -2, 2, 2}, .light.to_sun = {-2, 1, 0}};
    picture open = yard_show(&y, look);

    lens sun = sun_lens;
    sun.position[1] = 1.8f;
    stage *map = stage_open(&(stage_desc){256, 256, sun, .depth_format = GL_DEPTH_COMPONENT16});
    assert_ok(
        dfx_gl_draw_ground(y.ground, &map->frame, &(dfx_ground_look){sizeof look, DFX_GROUND_CASTER, {-2, -2, 2, 2}}));
    glBindTexture(GL_TEXTURE_2D, map->depth);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    look.shadow_map = map->depth;
    describe_sun(y.stage, sun, DEPTH_STANDARD, &look.cascades[0]);
    picture shot = yard_show(&y, look);
    for (int pixel = 0; pixel < 160 * 120; pixel++) {
        const int x = pixel % 160, row = pixel / 160;
        const double across = (x + 0.5 - 80) * CELL;
        const int darker = picture_at(open, x, row)[0] - picture_at(shot, x, row)[0];
        if (across > -0.9 && fabs(across + 0.3) > 0.12) { /* the crest is 0.6 high at -1.5 */
            assert_between(darker, across < -0.3 ? 40 : 0, across < -0.3 ? 255 : 0);
        }
    }
    stage_close(map);
    yard_close(&y);
}

static double linear(uint8_t byte) {
    return byte <= 10 ? byte / 255.0 / 12.92 : pow((byte / 255.0 + 0.055) / 1.055, 2.4);
}

TEST(each_kind_of_fog_covers_its_share_at_each_distance) {
    const lens low = {.position = {0, 2.3f, 0}, .target = {0, 0.3f, -4}};
    yard y = yard_open((stage_desc){.camera = low}, (dfx_field_settings){0});
    dfx_ground_look look = {.color = {0.5f, 0.5f, 0.5f, 1}, .fog = {DFX_FOG_NONE, {0, 1, 0}, 3, 12, 0.2f}};
    picture clear = yard_show(&y, look);
    assert_int_equal(picture_differences(clear, yard_show(&y, (dfx_ground_look){.color = {0.5f, 0.5f, 0.5f, 1}}), 0),
                     0);
    for (look.fog.mode = DFX_FOG_LINEAR; look.fog.mode <= DFX_FOG_EXP2; look.fog.mode++) {
        picture shot = yard_show(&y, look);
        for (int row = 0; row < 120; row++) {
            const ray line = lens_ray(&low, 160, 120, 30.5, row + 0.5);
            const double *along = line.direction;
            const double beyond = fmax(-2 / along[1] * hypot(along[0], hypot(along[1], along[2])) - 3, 0);
            const double shares[] = {0, fmin(beyond / 9, 1), 1 - exp(-0.2 * beyond), 1 - exp(-pow(0.2 * beyond, 2))};
            for (int channel = 0; channel < 2; channel++) {
                const double share = shares[look.fog.mode];
                assert_near(linear(picture_at(shot, 30, row)[channel]),
                            linear(picture_at(clear, 30, row)[channel]) * (1 - share) + channel * share, 0.012);
            }
        }
    }
    yard_close(&y);
}

TEST(a_look_that_makes_no_sense_is_refused_by_name) {
    yard y = yard_open((stage_desc){0}, (dfx_field_settings){0});
    const GLuint map = stage_texture(y.stage, 1, 1, "\xff\xff\xff\xff");
    const struct {
        dfx_ground_look look;
        const char *cause;
    } cases[] = {{{.fog.mode = 4}, "fog.mode"},
                 {{.fog = {DFX_FOG_LINEAR, .start = 5, .end = 5}}, "fog.end"},
                 {{.fog.density = NAN}, "fog.density"},
                 {{.bare_color = {-1}}, "bare_color"},
                 {{.cascade_count = 5}, "cascade_count"},
                 {{.cascades[0].area = {0, 0, 1024, 1024}}, "share of the map"},
                 {{.shadow_map = map}, "cascades[0].matrix"}};
    yard_update(&y, 0);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        dfx_ground_look look = cases[i].look;
        look.size = sizeof look;
        assert_int_equal(stage_draw_ground(y.stage, &look), DFX_ERROR_ARGUMENT);
        assert_contains(stage_message(y.stage), cases[i].cause);
    }
    assert_int_equal(picture_count(stage_read(y.stage), 0), 160 * 120);
    stage_delete_texture(y.stage, map);
    yard_close(&y);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_up_axis_unit_and_pose_shows_the_same_hill_print_and_texture),
        cmocka_unit_test(the_default_sun_does_not_turn_with_the_ground),
        cmocka_unit_test(it_is_as_thick_as_the_layer_and_shows_the_ground_where_that_is_bare_or_pressed_through),
        cmocka_unit_test(a_deck_and_the_floor_under_it_are_both_drawn_with_their_own_prints),
        cmocka_unit_test(a_rim_on_a_crest_shows_against_the_sky),
        cmocka_unit_test(a_shadow_falls_into_a_dent_from_each_cascade_under_either_order_of_depth),
        cmocka_unit_test(its_own_hill_casts_a_shadow_and_its_untouched_top_is_no_lid),
        cmocka_unit_test(each_kind_of_fog_covers_its_share_at_each_distance),
        cmocka_unit_test(a_look_that_makes_no_sense_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
