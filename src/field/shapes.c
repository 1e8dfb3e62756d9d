/* dfx_field_press: checks shapes, orders them, and cuts each one's motion into straight pieces. */
#include "core/sort.h"
#include "field/press.h"
#include "field/solid.h"

#include <math.h>
#include <string.h>

enum {
    MAX_SHAPES = 1 << 20,
    SAMPLES = DFX_SOLID_SAMPLES,
    TURN_CELLS = 2, /* the furthest that turning moves a shape's end within one piece */
    MAX_TURN_PIECES = 32
};

static dfx_result check_size(dfx_services *services, const dfx_shape *shape, double cell) {
    double across = 0;
    if (shape->kind == DFX_SHAPE_BOX) {
        for (int i = 0; i < 3; i++) {
            DFX_TRY(dfx_check_range(services, "half_size", shape->half_size[i], cell / 1000, 1e30));
            across += 4.0 * shape->half_size[i] * shape->half_size[i];
        }
        across = sqrt(across);
    } else {
        double half_length = shape->kind == DFX_SHAPE_CAPSULE ? shape->half_length : 0;
        DFX_TRY(dfx_check_range(services, "radius", shape->radius, cell / 1000, 1e30));
        DFX_TRY(dfx_check_range(services, "half_length", half_length, 0, 1e30));
        across = 2 * (shape->radius + half_length);
    }
    if (across > DFX_MAX_PRESS_CELLS * cell) {
        return DFX_FAIL(services, DFX_ERROR_LIMIT,
                        "it is %g across, and the limit is %g. Split it, or use a larger cell_size.", across,
                        DFX_MAX_PRESS_CELLS * cell);
    }
    return DFX_OK;
}

static void normalize(double rotation[4]) {
    double length = sqrt(rotation[0] * rotation[0] + rotation[1] * rotation[1] + rotation[2] * rotation[2] +
                         rotation[3] * rotation[3]);
    for (int i = 0; i < 4; i++) {
        rotation[i] = length > 0 ? rotation[i] / length : i == 3;
    }
}

/* The array is as its caller's version of dfx_shape lays it out. */
static dfx_result read_shape(dfx_field *field, const dfx_shape *shapes, uint32_t index, dfx_shape *shape) {
    return DFX_READ_STRUCT(&field->services, shape, (const char *)shapes + (size_t)index * shapes->size, dfx_shape,
                           flags);
}

static dfx_result check_shape(const dfx_field *field, dfx_services *services, const dfx_shape *shape, dfx_pose *pose) {
    DFX_TRY(dfx_check_enum(services, "kind", shape->kind, DFX_SHAPE_BOX, "dfx_shape_kind"));
    DFX_TRY(dfx_check_enum(services, "flags", shape->flags, DFX_PRESS_FLAGS, "dfx_press_flag"));
    DFX_TRY(dfx_check_finite(services, "rotation", shape->rotation, 4));
    DFX_TRY(check_size(services, shape, field->material.cell_size));
    *pose = (dfx_pose){.time = field->store->time};
    for (int i = 0; i < 4; i++) {
        pose->rotation[i] = shape->rotation[i];
    }
    normalize(pose->rotation);
    dfx_space_rotation(&field->space, pose->rotation);
    dfx_space_point(&field->space, shape->position, pose->position);
    return dfx_field_check_reach(field, services, "position", shape->position, pose->position);
}

static void add_axis(dfx_solid *solid, const double q[4], int axis, double length) {
    int next = (axis + 1) % 3;
    int last = (axis + 2) % 3;
    float *turned = solid->axes[solid->axis_count++];
    turned[axis] = (float)(length * (1 - 2 * (q[next] * q[next] + q[last] * q[last])));
    turned[next] = (float)(length * 2 * (q[axis] * q[next] + q[last] * q[3]));
    turned[last] = (float)(length * 2 * (q[axis] * q[last] - q[next] * q[3]));
}

static dfx_solid solid_at_rest(const dfx_shape *shape, const double rotation[4], double cell) {
    dfx_solid solid = {.radius = shape->kind == DFX_SHAPE_BOX ? 0 : (float)(shape->radius / cell)};
    if (shape->kind == DFX_SHAPE_CAPSULE) {
        add_axis(&solid, rotation, 1, shape->half_length / cell);
    }
    for (int axis = 0; shape->kind == DFX_SHAPE_BOX && axis < 3; axis++) {
        add_axis(&solid, rotation, axis, shape->half_size[axis] / cell);
    }
    return solid;
}

/* Whether the solid comes near enough to the surface to be worth drawing. */
static bool reaches_layer(const dfx_field *field, dfx_patch *patch, dfx_cell_rect rect, const float *ground,
                          float extent) {
    float reach = (float)dfx_imprint_ceiling(&field->material, dfx_patch_crest(patch, rect));
    int32_t near = 0;
    for (int32_t i = 0; i < dfx_cell_rect_area(rect); i++) {
        near |= (ground[i] <= extent) & (ground[i] + reach >= -extent);
    }
    return near != 0;
}

typedef struct solid_job {
    dfx_press press;
    dfx_solid solid;
    dfx_cell_rect rect;
    double level; /* of the solid's centre, in field space */
} solid_job;

_Static_assert(sizeof(solid_job) <= DFX_JOB_DATA_BYTES, "it can wait in a batch");

static size_t imprint_bytes(dfx_cell_rect rect) {
    return (size_t)dfx_cell_rect_area(rect) * SAMPLES * SAMPLES * sizeof(int16_t);
}

/* The ground's, the underside's, and a row of ground for each sample. */
static size_t heights_bytes(dfx_cell_rect rect) {
    return ((size_t)dfx_cell_rect_area(rect) * (1 + SAMPLES * SAMPLES) + (size_t)rect.columns * SAMPLES) *
           sizeof(float);
}

static dfx_result run_solid(const dfx_field *field, dfx_patch *patch, void *data) {
    solid_job *job = data;
    double cell = field->material.cell_size;
    dfx_cell_rect rect = job->rect;
    int32_t width = rect.columns * SAMPLES;
    int16_t *heights = dfx_patch_scratch(patch, imprint_bytes(rect));
    float *ground = (void *)patch->scratch; /* which the press may then use again */
    float top = (float)(dfx_solid_extent(&job->solid, 1) * cell);
    dfx_imprint_probe(field, rect, job->level, ground);
    if (!reaches_layer(field, patch, rect, ground, top)) {
        return DFX_OK;
    }
    float *underside = ground + dfx_cell_rect_area(rect);
    float *ground_row = underside + dfx_cell_rect_area(rect) * SAMPLES * SAMPLES;
    dfx_solid_draw(&job->solid, underside, rect.columns, rect.rows, (float)cell);
    for (int32_t row = 0; row < rect.rows * SAMPLES; row++) {
        if (row % SAMPLES == 0) {
            dfx_imprint_widen(ground_row, ground + row / SAMPLES * rect.columns, rect.columns, SAMPLES);
        }
        dfx_imprint_row(&field->material, heights + row * width, underside + row * width, ground_row, width, top);
    }
    return dfx_press_run(field, patch, &(dfx_imprint){rect, SAMPLES, heights}, &job->press);
}

static dfx_result press_storey(dfx_field *field, const dfx_solid *solid, dfx_cell_rect rect, double level,
                               const dfx_stroke *stroke) {
    solid_job data = {{.stroke = *stroke}, *solid, rect, level};
    dfx_job job = dfx_press_plan(field, &data.press, rect);
    job.run = run_solid;
    job.scratch_bytes =
        imprint_bytes(rect) + (job.scratch_bytes > heights_bytes(rect) ? job.scratch_bytes : heights_bytes(rect)) + 16;
    return dfx_jobs_add(field, &job, &data, sizeof data);
}

/* `center` is in field space. */
static dfx_result press_solid(dfx_field *field, dfx_solid *solid, const double center[3], const dfx_stroke *stroke) {
    double cell = field->material.cell_size;
    int32_t first[2];
    int32_t size[2];
    for (int i = 0; i < 2; i++) {
        double middle = center[2 * i] / cell;
        first[i] = (int32_t)floor(middle - dfx_solid_extent(solid, 2 * i));
        size[i] = (int32_t)floor(middle + dfx_solid_extent(solid, 2 * i)) - first[i] + 1;
        solid->center[2 * i] = (float)(middle - first[i]);
    }
    dfx_cell_rect rect = {first[0], first[1], dfx_whole_vectors(size[0]), size[1]};
    double extent = dfx_solid_extent(solid, 1) * cell;
    uint32_t reached = dfx_terrain_storeys_reached(field, rect, center[1] - extent, center[1] + extent);
    for (int32_t storey = 0; reached >> storey != 0; storey++) {
        rect.z = first[1] + dfx_storey_shift(storey);
        DFX_TRY(reached >> storey & 1 ? press_storey(field, solid, rect, center[1], stroke) : DFX_OK);
    }
    return DFX_OK;
}

static double cells_between(const dfx_pose *a, const dfx_pose *b, double cell) {
    double sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        sum += (a->position[axis] - b->position[axis]) * (a->position[axis] - b->position[axis]);
    }
    return sqrt(sum) / cell;
}

static int32_t count_pieces(const dfx_shape *shape, const dfx_pose *from, const dfx_pose *to, double cell) {
    dfx_solid before = solid_at_rest(shape, from->rotation, cell);
    dfx_solid after = solid_at_rest(shape, to->rotation, cell);
    float turn = 0;
    for (int i = 0; i < before.axis_count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            turn = dfx_maxf(turn, fabsf(after.axes[i][axis] - before.axes[i][axis]));
        }
    }
    int32_t for_turning = dfx_min((int32_t)(turn / TURN_CELLS), MAX_TURN_PIECES - 1);
    return 1 + dfx_max((int32_t)(cells_between(from, to, cell) / DFX_PIECE_CELLS), for_turning);
}

/* Each piece has the rotation of its end, so the last leaves the shape exactly where it is. */
static dfx_result sweep_shape(dfx_field *field, const dfx_shape *shape, const dfx_pose *from, const dfx_pose *to) {
    double cell = field->material.cell_size;
    int32_t pieces = count_pieces(shape, from, to, cell);
    double alignment = 0;
    for (int i = 0; i < 4; i++) {
        alignment += from->rotation[i] * to->rotation[i];
    }
    for (int32_t piece = 1; piece <= pieces; piece++) {
        double remaining = (double)(pieces - piece) / pieces;
        double rotation[4];
        for (int i = 0; i < 4; i++) {
            double start = alignment < 0 ? -from->rotation[i] : from->rotation[i];
            rotation[i] = to->rotation[i] + (start - to->rotation[i]) * remaining;
        }
        normalize(rotation);
        dfx_solid solid = solid_at_rest(shape, rotation, cell);
        dfx_stroke stroke = {.actor = shape->actor,
                             .part = shape->part,
                             .seconds = (to->time - from->time) / pieces,
                             .age = (to->time - from->time) * remaining};
        double center[3];
        for (int axis = 0; axis < 3; axis++) {
            double travel = to->position[axis] - from->position[axis];
            center[axis] = to->position[axis] - travel * (remaining + 0.5 / pieces);
            stroke.motion[axis] = travel / pieces / cell;
            solid.axes[solid.axis_count][axis] = (float)(stroke.motion[axis] / 2);
        }
        solid.axis_count += cells_between(from, to, cell) > 1e-6;
        DFX_TRY(press_solid(field, &solid, center, &stroke));
    }
    return DFX_OK;
}

/* Shapes of nobody are ordered by place. Those of one actor and part stay in the order given: they are a path. */
static dfx_ranked rank(const dfx_field *field, const dfx_shape *shape, const dfx_pose *pose, uint32_t index) {
    uint64_t place = 0;
    for (int axis = 0; shape->actor == 0 && axis < 3; axis++) {
        place = dfx_hash(place) + (uint64_t)(int64_t)(pose->position[axis] / field->material.height_step);
    }
    return (dfx_ranked){dfx_key(shape->actor, shape->part), place, index};
}

static dfx_result press_in_order(dfx_field *field, const dfx_shape *shapes, const dfx_ranked *order, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        dfx_shape shape;
        dfx_pose now;
        dfx_pose last;
        DFX_TRY(read_shape(field, shapes, order[i].index, &shape));
        DFX_TRY(check_shape(field, &field->services, &shape, &now));
        DFX_TRY(dfx_sweeps_move(field, shape.actor, shape.part, shape.flags, &now, &last));
        DFX_TRY(sweep_shape(field, &shape, &last, &now));
    }
    return DFX_OK;
}

dfx_result dfx_field_press(dfx_field *field, const dfx_shape *shapes, uint32_t count) {
    DFX_TRY(dfx_field_enter(field, __func__));
    if (count == 0) {
        return DFX_OK;
    }
    if (!shapes) {
        return DFX_FAIL(&field->services, DFX_ERROR_ARGUMENT, "shapes is NULL. Pass an array of count shapes.");
    }
    DFX_TRY(dfx_check_range(&field->services, "count", count, 0, MAX_SHAPES));
    dfx_ranked *order = dfx_field_scratch(field, DFX_SCRATCH_ORDER, count, sizeof *order);
    if (!order) {
        return DFX_ERROR_MEMORY;
    }
    dfx_result refused = DFX_OK;
    uint32_t sound = 0;
    bool is_sorted = true;
    for (uint32_t i = 0; i < count; i++) {
        dfx_shape shape;
        dfx_pose now;
        dfx_services checks;
        dfx_press_begin_checks(&checks);
        DFX_TRY(read_shape(field, shapes, i, &shape));
        if (check_shape(field, &checks, &shape, &now) == DFX_OK) {
            order[sound] = rank(field, &shape, &now, i);
            is_sorted = is_sorted && (sound == 0 || order[sound - 1].key < order[sound].key);
            sound++;
        } else if (refused == DFX_OK) {
            refused = checks.first_error;
            dfx_press_refuse(field, &checks, "shape", shape.actor);
        }
    }
    dfx_sort(order, is_sorted ? 0 : sound);
    dfx_result pressed = press_in_order(field, shapes, order, sound);
    dfx_result finished = dfx_jobs_finish(field);
    return pressed != DFX_OK ? pressed : finished != DFX_OK ? finished : refused;
}
