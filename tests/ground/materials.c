/* A game's own mesh of the hard ground, and its own lighting. */
#include "yard.h"

#include <depthfx/terrain.h>
#include <stdlib.h>

enum { HEIGHT, COVER, SAND, MUD, LOOKUP_HEIGHT, LOOKUP_ASIDE };
enum { UNRAISED, RAISED, RIMS };

typedef struct terrain {
    int shown, raising, quads;
    float level, bend;
    const float *axes; /* NULL: Y is up */
    bool adds;         /* to the picture that is there */
} terrain;

static const lens oblique = {.position = {0.4f, 1.6f, 1.8f}, .target = {0, 0.3f, 0}};
static GLuint numbers, lit, rims;

static int set_up(void **state) {
    if (stage_set_up(state) != 0) {
        return -1;
    }
    numbers = yard_terrain_program("");
    lit = yard_terrain_program("#define LIT\n");
    rims = yard_terrain_program("#define RIMS\n");
    return 0;
}

static picture show(yard *y, GLuint program, terrain mesh) {
    stage *s = y->stage;
    const int quads = mesh.quads ? mesh.quads : 1;
    if (!mesh.adds) {
        yard_update(y, DFX_GROUND_WAIT);
        stage_clear(s);
    }
    mat4 view, axes = GLM_MAT4_IDENTITY_INIT, back;
    for (int i = 0; mesh.axes && i < 9; i++) {
        axes[i / 3][i % 3] = mesh.axes[i];
    }
    glm_mat4_transpose_to(axes, back);
    memcpy(view, s->frame.view, sizeof view);
    glm_mat4_mul(view, back, view);
    const GLuint flat = s->program;
    s->program = program;
    assert_ok(stage_set_ground(s));
    stage_set_floats(s, "u_view", (float *)view, 16);
    stage_set_floats(s, "u_projection", s->frame.projection, 16);
    stage_set_floats(s, "u_axes", (float *)axes, 16);
    stage_set_floats(s, "u_level", &mesh.level, 1);
    stage_set_floats(s, "u_bend", &mesh.bend, 1);
    stage_set_ints(s, "u_quads", &quads, 1);
    stage_set_ints(s, "u_raising", &mesh.raising, 1);
    stage_set_ints(s, "u_shown", &mesh.shown, 1);
    stage_draw_vertices(s, GL_TRIANGLE_STRIP, 2 * quads + 2, quads, false);
    s->program = flat;
    return stage_read(s);
}

static void press_trail(yard *y) {
    yard_press_ball(y, -0.3, 0.1, 0.4f, 0.2f);
    yard_press_ball(y, 0.64, -0.64, 0.3f, 0.1f);
}

static int heights_apart(picture a, picture b, double tolerance) {
    int count = 0;
    for (int i = 0; i < a.width * a.height; i++) {
        count +=
            fabs(yard_height_at(a, i % a.width, i / a.width) - yard_height_at(b, i % a.width, i / a.width)) > tolerance;
    }
    return count;
}

/* From above, with the yard's own camera. */
static double shown_at(picture shot, double x, double z) {
    return yard_height_at(shot, (int)floor(80 + x / CELL), (int)floor(60 - z / CELL));
}

TEST(the_hard_grounds_mesh_shows_the_layer_whether_or_not_its_vertices_are_raised) {
    yard y = yard_open((stage_desc){.camera = oblique}, (dfx_field_settings){0});
    picture untouched = show(&y, numbers, (terrain){.raising = RAISED});
    press_trail(&y);
    GLuint on_top = yard_height_program("");
    picture expected = yard_show_heights(&y, on_top, 1);
    assert_true(heights_apart(untouched, expected, 0.003) > 1000);
    assert_in_range(heights_apart(show(&y, numbers, (terrain){.raising = RAISED}), expected, 0.003), 0, 10);
    assert_in_range(heights_apart(show(&y, numbers, (terrain){.raising = UNRAISED}), expected, 0.003), 0, 30);
    stage_delete_program(on_top);
    yard_close(&y);
}

TEST(material_inputs_under_a_plain_matte_light_look_like_the_ready_ground) {
    yard y = yard_open((stage_desc){.camera = oblique}, (dfx_field_settings){0});
    picture untouched = show(&y, lit, (terrain){.raising = RAISED});
    press_trail(&y);
    picture own = show(&y, lit, (terrain){.raising = RAISED});
    assert_true(picture_differences(own, untouched, 6) > 1000);
    assert_in_range(picture_differences(own, yard_show(&y, (dfx_ground_look){.area = {-4, -4, 4, 4}}), 6), 0, 30);
    yard_close(&y);
}

TEST(a_shadow_map_is_looked_up_where_the_ray_to_the_light_leaves_the_dent) {
    yard y = yard_open((stage_desc){.camera = oblique}, (dfx_field_settings){0});
    press_trail(&y);
    picture heights = show(&y, numbers, (terrain){HEIGHT, RAISED});
    picture lookups = show(&y, numbers, (terrain){LOOKUP_HEIGHT, RAISED});
    picture aside = show(&y, numbers, (terrain){LOOKUP_ASIDE, RAISED});
    int dented = 0;
    for (int i = 0; i < 160 * 100; i++) {
        const double height = yard_height_at(heights, i % 160, i / 160);
        assert_near(yard_height_at(lookups, i % 160, i / 160), fmax(height, DEPTH), 0.001);
        assert_near(yard_height_at(aside, i % 160, i / 160), 0, 0.001);
        dented += height < DEPTH - 0.05;
    }
    assert_true(dented > 300);
    yard_close(&y);
}

static int red_pixels_of(yard *y, const solid *shape) {
    stage_draw(y->stage, shape, 1);
    return picture_count(stage_read(y->stage), 0xff0000);
}

TEST(written_depth_is_right_under_every_clip_range_and_a_partial_depth_range) {
    const solid buried = {SOLID_BOX, {0, 0.27f, 0}, {0.4f, 0.02f, 0.4f}, .color = {1, 0, 0}};
    const solid lying = {SOLID_BOX, {0, 0.31f, 0}, {0.4f, 0.02f, 0.4f}, .color = {1, 0, 0}};
    static const float ranges[][2] = {{0, 1}, {0.3f, 1}, {0, 0.7f}, {0.2f, 0.7f}};
    for (int i = 0; i < (COUNT_OF(ranges) - stage_is_vulkan()) * DEPTH_KINDS; i++) {
        const float *range = ranges[i / DEPTH_KINDS];
        yard y = yard_open((stage_desc){.camera = oblique,
                                        .depth = (depth_kind)(i % DEPTH_KINDS),
                                        .depth_range = {range[0], range[1]}},
                           (dfx_field_settings){0});
        if (y.stage->frame.depth_mode != DFX_DEPTH_LOG) {
            const int whole = red_pixels_of(&y, &lying);
            show(&y, numbers, (terrain){.raising = UNRAISED});
            assert_int_equal(red_pixels_of(&y, &buried), 0);
            assert_between(red_pixels_of(&y, &lying), 0.98 * whole, whole);
        }
        yard_close(&y);
    }
}

TEST(every_up_axis_and_a_turned_ground_show_the_same_print) {
    /* Where X, Y and Z of a Y-up world go. The last is a third of a turn of the field. */
    static const float axes[][9] = {{1, 0, 0, 0, 1, 0, 0, 0, 1},  {1, 0, 0, 0, 0, 1, 0, 1, 0},
                                    {0, 1, 0, 1, 0, 0, 0, 0, 1},  {1, 0, 0, 0, -1, 0, 0, 0, 1},
                                    {1, 0, 0, 0, 0, -1, 0, 1, 0}, {0, 1, 0, -1, 0, 0, 0, 0, 1},
                                    {0, 1, 0, 0, 0, 1, 1, 0, 0}};
    picture first = {0};
    for (int i = 0; i < COUNT_OF(axes); i++) {
        yard y = yard_open((stage_desc){.camera = oblique}, (dfx_field_settings){.up = (uint32_t)i % 6});
        assert_ok(dfx_field_set_pose(y.field, (double[3]){0}, i == 6 ? (float[]){0.5f, 0.5f, 0.5f, 0.5f} : NULL));
        dfx_shape ball = {sizeof ball, .radius = 0.4f};
        for (int axis = 0; axis < 3; axis++) {
            ball.position[axis] = -0.3 * axes[i][axis] + 0.5 * axes[i][3 + axis] + 0.1 * axes[i][6 + axis];
        }
        assert_ok(dfx_field_press(y.field, &ball, 1));
        picture shot = show(&y, lit, (terrain){.raising = RAISED, .axes = axes[i]});
        first = i == 0 ? shot : first;
        assert_in_range(picture_differences(shot, first, 3), 0, 20);
        yard_close(&y);
    }
}

/* Bare on the left, rising to the full depth on the right; mud in front and sand behind. */
static void lay_cover(void *user, const dfx_terrain_grid *grid, dfx_cover *covers) {
    const double shift = *(const double *)user;
    for (uint32_t i = 0; i < grid->columns * grid->rows; i++) {
        const uint32_t column = i % grid->columns, row = i / grid->columns;
        const double x = grid->first[0] + column * grid->spacing - shift, z = grid->first[1] + row * grid->spacing;
        covers[i].thickness = (float)fmin(fmax(0.5 + 0.5 * x, 0), 1);
        covers[i].mud = z > 0.7;
        covers[i].sand = z < -0.7;
        covers[i].snow = 0;
    }
}

TEST(thickness_and_material_follow_the_cover_far_out_and_when_it_changes) {
    yard y = yard_open((stage_desc){0}, (dfx_field_settings){CRISP});
    double shift = 0;
    assert_ok(dfx_field_set_cover(y.field, &(dfx_cover_rules){sizeof(dfx_cover_rules), .callback = lay_cover, &shift}));
    for (int i = 0; i < 3; i++) {
        y.origin[0] = i == 0 ? 0 : -3000.1;
        shift = y.origin[0] + (i == 2 ? 0.1 : 0);
        assert_ok(dfx_field_refresh_terrain(y.field, NULL));
        for (int raising = UNRAISED; raising <= RAISED; raising++) {
            picture heights = show(&y, numbers, (terrain){HEIGHT, raising, 8});
            for (int step = -3; step <= 3; step++) {
                const double x = 0.2 * step + CELL / 2;
                assert_near(shown_at(heights, x, 0), DEPTH * (0.5 + 0.5 * (y.origin[0] + x - shift)), 0.002);
            }
        }
    }
    picture cover = show(&y, numbers, (terrain){COVER, RAISED, 8});
    picture sand = show(&y, numbers, (terrain){SAND, RAISED, 8}), mud = show(&y, numbers, (terrain){MUD, RAISED, 8});
    assert_near(shown_at(cover, -1.4, 0), 0, 0);
    assert_near(shown_at(cover, 0, 0), 1, 0);
    for (int side = -1; side <= 1; side++) {
        assert_near(shown_at(sand, 1, 1.1 * side), side < 0, 0.01);
        assert_near(shown_at(mud, 1, 1.1 * side), side > 0, 0.01);
    }
    yard_close(&y);
}

TEST(only_a_print_through_the_whole_layer_bares_the_ground) {
    yard y = yard_open((stage_desc){0}, (dfx_field_settings){CRISP});
    yard_stamp(&y, &(solid){SOLID_BOX, {-0.7f, 0.5f, 0}, {1, 1, 1}}, 1);
    yard_stamp(&y, &(solid){SOLID_BOX, {0.7f, 0.55f, 0}, {1, 1, 1}}, 1);
    picture cover = show(&y, numbers, (terrain){COVER, RAISED});
    double through = 0;
    for (int i = -20; i < 20; i++) {
        through += shown_at(cover, -0.7 + CELL * i, CELL * i) / 40;
        assert_near(shown_at(cover, 0.7 + CELL * i, CELL * i), 1, 0);
    }
    assert_between(through, 0, 0.15);
    yard_close(&y);
}

static int skyline(picture shot, int x) {
    int top = shot.height;
    while (top > 0 && isnan(yard_height_at(shot, x, top - 1))) {
        top--;
    }
    return top;
}

TEST(a_rim_on_a_crest_stands_out_against_the_sky_by_its_height) {
    enum { SIDE = 65 };
    const float bend = 0.03f, pixel = 0.005f;
    const lens level = {.position = {0, 0.3f, 9}, .target = {0, 0.3f, 0}, .ortho_height = 120 * pixel};
    yard y = yard_open((stage_desc){.camera = level}, (dfx_field_settings){.preset = DFX_FIELD_MUD});
    float heights[SIDE][2];
    for (int row = 0; row < SIDE; row++) {
        heights[row][0] = heights[row][1] = -bend * powf((float)row / 8 - 4, 2);
    }
    assert_ok(dfx_field_set_height_map(
        y.field, &(dfx_height_map){sizeof(dfx_height_map), 2, SIDE, 0, {-4, 0, -4}, {8, 0.125}, heights[0]}));
    yard_press_ball(&y, -0.3, 0, 0.25f, 0.2f);
    show(&y, numbers, (terrain){HEIGHT, RAISED, 64, .bend = bend});
    picture shot = show(&y, rims, (terrain){HEIGHT, RIMS, 64, .bend = bend, .adds = true});
    int raised_columns = 0;
    for (int x = 0; x < shot.width; x += 4) {
        double highest = DEPTH;
        for (int step = -60; step <= 60; step++) {
            highest = fmax(highest, yard_sample(&y, (x + 0.5 - 80) * pixel, 0.01 * step).height);
        }
        assert_near(skyline(shot, x), 60 + (highest - DEPTH) / pixel, 1.5);
        raised_columns += highest > DEPTH + 4 * pixel;
    }
    assert_true(raised_columns > 10);
    yard_close(&y);
}

TEST(a_lip_moves_across_a_pixel_by_degrees) {
    yard y = yard_open((stage_desc){.camera = {.position = {0, 1.1f, 1.2f}, .target = {0, 0.3f, 0}, .fov = 20}},
                       (dfx_field_settings){CRISP});
    /* It has no rim, and is shallow enough for its lip to hide a sunlit floor. */
    yard_stamp(&y, &(solid){SOLID_BOX, {0, 0.72f, -0.15f}, {3, 1, 0.3f}}, 1);
    int largest = 0, contrast = 0;
    picture first = show(&y, lit, (terrain){.raising = RAISED}), last = first;
    for (int step = 1; step <= 16; step++) {
        y.stage->desc.camera.shift[1] = (float)step / 8;
        picture shot = show(&y, lit, (terrain){.raising = RAISED});
        for (int row = 45; row < 75; row++) {
            largest = (int)fmax(largest, abs(picture_at(shot, 80, row)[0] - picture_at(last, 80, row)[0]));
            contrast = (int)fmax(contrast, abs(picture_at(shot, 80, row)[0] - picture_at(first, 80, row)[0]));
        }
        last = shot;
    }
    assert_true(contrast > 30);
    assert_in_range(largest, 1, contrast / 4);
    yard_close(&y);
}

TEST(a_print_changes_little_from_step_to_step_as_the_centre_moves_off_through_every_level) {
    yard y = yard_open((stage_desc){.width = 80, .height = 60, .camera = oblique}, (dfx_field_settings){0});
    press_trail(&y);
    picture first = show(&y, lit, (terrain){.raising = RAISED}), last = first;
    dfx_ground_view view = {sizeof view, DFX_GROUND_WAIT};
    for (int step = 0; step < 470; step++) {
        view.center[0] = 8 * powf(1.01f, (float)step);
        assert_ok(stage_update_ground(y.stage, &view));
        stage_clear(y.stage);
        picture shot = show(&y, lit, (terrain){.raising = RAISED, .adds = true});
        assert_in_range(picture_differences(shot, last, 16), 0, 8);
        last = shot;
    }
    assert_true(picture_differences(first, last, 16) > 200);
    yard_close(&y);
}

static int tear_down(void **state) {
    stage_delete_program(numbers);
    stage_delete_program(lit);
    stage_delete_program(rims);
    return stage_tear_down(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hard_grounds_mesh_shows_the_layer_whether_or_not_its_vertices_are_raised),
        cmocka_unit_test(material_inputs_under_a_plain_matte_light_look_like_the_ready_ground),
        cmocka_unit_test(a_shadow_map_is_looked_up_where_the_ray_to_the_light_leaves_the_dent),
        cmocka_unit_test(written_depth_is_right_under_every_clip_range_and_a_partial_depth_range),
        cmocka_unit_test(every_up_axis_and_a_turned_ground_show_the_same_print),
        cmocka_unit_test(thickness_and_material_follow_the_cover_far_out_and_when_it_changes),
        cmocka_unit_test(only_a_print_through_the_whole_layer_bares_the_ground),
        cmocka_unit_test(a_rim_on_a_crest_stands_out_against_the_sky_by_its_height),
        cmocka_unit_test(a_lip_moves_across_a_pixel_by_degrees),
        cmocka_unit_test(a_print_changes_little_from_step_to_step_as_the_centre_moves_off_through_every_level),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
