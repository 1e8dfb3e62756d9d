#include "overlap/volumes.h"

#include "core/arguments.h"

#include <math.h>
#include <string.h>

static dfx_result check_volume(dfx_services *services, const dfx_volume *volume) {
    const float *model = volume->model;
    DFX_TRY(dfx_check_enum(services, "a volume's kind", volume->kind, DFX_VOLUME_WATER, "dfx_volume_kind"));
    DFX_TRY(dfx_check_enum(services, "a volume's shape", volume->shape, DFX_VOLUME_SPHERE, "dfx_volume_shape"));
    DFX_TRY(dfx_check_finite(services, "a volume's model", model, 16));
    if (fabsf(model[3]) + fabsf(model[7]) + fabsf(model[11]) > 1e-4f) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT,
                        "the last row of a volume's model is not 0, 0, 0, 1. Pass column-major matrices: transpose any "
                        "stored by rows.");
    }
    return volume->clarity == 0 ? DFX_OK : dfx_check_range(services, "a volume's clarity", volume->clarity, 1e-6, 2e12);
}

dfx_result dfx_volumes_check(dfx_services *services, const dfx_overlap *overlap) {
    if (overlap->volume_count > DFX_MAX_VOLUMES) {
        return DFX_FAIL(services, DFX_ERROR_LIMIT,
                        "overlap.volume_count is %u, and the limit is %d. Pass those in view, or draw the surface in "
                        "parts, each with its own.",
                        (unsigned)overlap->volume_count, DFX_MAX_VOLUMES);
    }
    if (overlap->volume_count && !overlap->volumes) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT, "overlap.volumes is NULL. Pass volume_count of them.");
    }
    for (uint32_t i = 0; i < overlap->volume_count; i++) {
        DFX_TRY(check_volume(services, &overlap->volumes[i]));
    }
    return DFX_OK;
}

/* Gives a sheet a thickness too small to see, so that its matrix has an inverse. */
static void thicken(dfx_matrix *model) {
    for (int axis = 0; axis < 3; axis++) {
        double *flat = model->m[axis];
        const double *a = model->m[(axis + 1) % 3], *b = model->m[(axis + 2) % 3];
        const double normal[3] = {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
        const double area = dfx_length(normal);
        if (flat[0] == 0 && flat[1] == 0 && flat[2] == 0 && area > 0) {
            for (int i = 0; i < 3; i++) {
                flat[i] = normal[i] / area * fmin(1e-3, 1e-5 * sqrt(area));
            }
        }
    }
}

/* False: it holds nothing, as when a game hides it with a scale of 0. */
static bool fill_volume(dfx_volume_inputs *inputs, const dfx_volume *volume, const dfx_matrix *position_to_world) {
    float given[16];
    memcpy(given, volume->model, sizeof given);
    dfx_identity_if_zero(given);
    given[3] = given[7] = given[11] = 0;
    given[15] = 1;
    dfx_matrix model = dfx_matrix_from_floats(given), world_to_shape;
    thicken(&model);
    if (!dfx_matrix_invert(&model, &world_to_shape)) {
        return false;
    }
    const dfx_matrix to_shape = dfx_matrix_multiply(&world_to_shape, position_to_world);
    for (int i = 0; i < 12; i++) {
        inputs->rows[i / 4][i % 4] = (float)fmax(-1e18, fmin(1e18, 2 * to_shape.m[i % 4][i / 4]));
    }
    inputs->curved[0] = inputs->curved[2] = volume->shape != DFX_VOLUME_BOX;
    inputs->curved[1] = volume->shape == DFX_VOLUME_SPHERE;
    inputs->per_clarity = 1 / (volume->clarity > 0 ? volume->clarity : DFX_WATER_CLARITY);
    return true;
}

int dfx_volumes_fill(dfx_volume_inputs *inputs, const dfx_overlap *overlap, dfx_volume_kind kind,
                     const dfx_matrix *position_to_world) {
    int count = 0;
    const bool ignored = kind == DFX_VOLUME_WATER && overlap->look == DFX_LOOK_WATER;
    for (uint32_t i = 0; !ignored && i < overlap->volume_count; i++) {
        const dfx_volume *volume = &overlap->volumes[i];
        count += volume->kind == kind && fill_volume(&inputs[count], volume, position_to_world);
    }
    return count;
}
