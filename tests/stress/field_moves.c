#include "stress/moves.h"
#include "stress/spoil.h"

enum { SIDE = 8 };

static dfx_result advance(game *g, dice *d) {
    return dfx_field_advance(g->yard.field, spoil_number(d, 1.0 / 60));
}

static dfx_result set_refill(game *g, dice *d) {
    return dfx_field_set_refill(g->yard.field, (float)spoil_number(d, 0.01));
}

static dfx_result shift_origin(game *g, dice *d) {
    double shift[3] = {dice_between(d, -1, 1), 0, spoil_number(d, 0)};
    spoil(d, shift, sizeof shift);
    return dfx_field_shift_origin(g->yard.field, shift);
}

static dfx_result set_plane(game *g, dice *d) {
    double point[3] = {0, spoil_number(d, 0), 0};
    float normal[3] = {dice_between(d, -1, 1), 1, 0};
    spoil(d, normal, sizeof normal);
    return dfx_field_set_plane(g->yard.field, point, normal);
}

static void fill_heights(dice *d, float *heights, int count) {
    for (int i = 0; i < count; i++) {
        heights[i] = dice_between(d, -0.1f, 0.3f);
    }
    spoil(d, heights, count * sizeof *heights);
}

/* Counts and strides stay true: only the game can know how long its arrays are. */
static dfx_result set_height_map(game *g, dice *d) {
    float heights[SIDE * SIDE];
    fill_heights(d, heights, COUNT_OF(heights));
    const dfx_height_map map = {sizeof map,
                                dice_below(d, SIDE + 1),
                                SIDE,
                                .position = {-2, spoil_number(d, 0), spoil_number(d, -2)},
                                .spacing = {spoil_number(d, 0.5), spoil_number(d, 0.5)},
                                heights};
    return dfx_field_set_height_map(g->yard.field, &map);
}

static dfx_result set_mesh(game *g, dice *d) {
    float vertices[] = {-3, 0, -3, 3, 0.2f, -3, -3, 0, 3, 3, -0.2f, 3};
    uint32_t indices[] = {0, 1, 2, 2, 1, 3};
    dfx_ground_mesh mesh = {
        sizeof mesh, 4,      0, 6, {spoil_number(d, 0)}, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1},
        vertices,    indices};
    spoil(d, vertices, sizeof vertices);
    spoil(d, indices, sizeof indices);
    spoil(d, mesh.transform, sizeof mesh.transform);
    return dfx_field_set_mesh(g->yard.field, &mesh);
}

static dfx_result press(game *g, dice *d) {
    dfx_shape shape = {sizeof shape,
                       dice_below(d, 3),
                       dice_below(d, 3),
                       dice_below(d, 2),
                       {spoil_number(d, dice_between(d, -2, 2)), dice_between(d, 0, 0.5f), dice_between(d, -2, 2)},
                       {dice_between(d, -1, 1), dice_between(d, -1, 1), 0, 1},
                       0.2f,
                       0.2f,
                       {0.2f, 0.1f, 0.3f},
                       dice_below(d, 2)};
    spoil(d, &shape, sizeof shape);
    return dfx_field_press(g->yard.field, &shape, 1);
}

static dfx_result press_capture(game *g, dice *d) {
    float underside[4 * SIDE * SIDE];
    float ground[4 * SIDE * SIDE];
    fill_heights(d, underside, COUNT_OF(underside));
    fill_heights(d, ground, COUNT_OF(ground));
    dfx_capture capture = {sizeof capture,
                           dice_below(d, 3),
                           dice_below(d, 4),
                           {dice_below(d, 99) - 50, dice_below(d, 99) - 50},
                           .position = {spoil_number(d, dice_between(d, -1, 1))}};
    spoil(d, &capture, offsetof(dfx_capture, underside));
    capture.columns = dice_below(d, SIDE + 1);
    capture.rows = SIDE;
    capture.samples = dice_below(d, 3);
    capture.underside = underside;
    capture.ground = dice_one_in(d, 2) ? ground : NULL;
    return dfx_field_press_capture(g->yard.field, &capture);
}

static dfx_result query(game *g, dice *d) {
    dfx_field_sample sample = {sizeof sample};
    const double x = spoil_number(d, dice_between(d, -2, 2));
    const dfx_result result = dfx_field_query(g->yard.field, x, dice_between(d, -2, 2), &sample);
    if (result == DFX_OK) {
        assert_true(isfinite(sample.height));
        assert_between(sample.dent, -INFINITY, DEPTH + 1e-4);
        assert_between(sample.packing, 0, 1);
        assert_near(glm_vec3_norm(sample.normal), 1, 1e-3);
    }
    return result;
}

static void read_tile(void *user, int32_t x, int32_t z) {
    dfx_tile tile = {sizeof tile};
    assert_ok(dfx_field_read_tile(user, x, z, &tile));
}

static dfx_result visit_tiles(game *g, dice *d) {
    int32_t region[4] = {-3, -3, 3, 3};
    spoil(d, region, sizeof region);
    return dfx_field_visit_tiles(g->yard.field, region, dice_one_in(d, 2) ? 0 : dice_below(d, 100), read_tile,
                                 g->yard.field);
}

/* Whatever state the field has got into, it can load its own save. */
static dfx_result save_and_load(game *g, dice *d) {
    size_t size = 0;
    assert_ok(dfx_field_save(g->yard.field, NULL, 0, &size));
    void *save = malloc(size);
    assert_ok(dfx_field_save(g->yard.field, save, size, &size));
    const bool is_cut = dice_one_in(d, 4);
    const dfx_result result = dfx_field_load(g->yard.field, save, is_cut ? (size_t)dice_below(d, (int)size) : size);
    free(save);
    if (result != (is_cut ? DFX_ERROR_DATA : DFX_OK)) {
        fail_msg("%s", g->memory.message);
    }
    return result;
}

const move field_moves[] = {MOVE(advance, 8),     MOVE(set_refill, 1),     MOVE(shift_origin, 1),
                            MOVE(set_plane, 1),   MOVE(set_height_map, 1), MOVE(set_mesh, 1),
                            MOVE(press, 10),      MOVE(press_capture, 6),  MOVE(query, 8),
                            MOVE(visit_tiles, 1), MOVE(save_and_load, 1),  {0}};
