#include "overlap/settings.h"

#include "core/arguments.h"
#include "core/matrix.h"
#include "overlap/volumes.h"

static const float least_length = 1e-6f;
static const float most_length = 1e12f;

static const dfx_overlap presets[] = {[DFX_OVERLAP_WATER] = {.base_color = {0.004f, 0.09f, 0.3f, 1},
                                                             .color = {1, 1, 1, 1},
                                                             .distance = 1,
                                                             .measure = DFX_MEASURE_VERTICAL,
                                                             .look = DFX_LOOK_WATER,
                                                             .pattern_size = 0.5f,
                                                             .shallow_color = {0, 0.55f, 0.55f, 0.25f},
                                                             .clarity = DFX_WATER_CLARITY},
                                      [DFX_OVERLAP_NIGHT_VISION] = {.base_color = {0, 0, 0, 1},
                                                                    .color = {0.03f, 1, 0.06f, 1},
                                                                    .distance = 10,
                                                                    .look = DFX_LOOK_NIGHT_VISION},
                                      [DFX_OVERLAP_SHIELD] = {.base_color = {0.02f, 0.2f, 1, 0.05f},
                                                              .color = {0.04f, 0.6f, 1, 1},
                                                              .distance = 0.8f,
                                                              .measure = DFX_MEASURE_RAY,
                                                              .curve = DFX_CURVE_NARROW,
                                                              .look = DFX_LOOK_SHIELD,
                                                              .pattern_size = 0.5f,
                                                              .clip_fade = 0.3f},
                                      [DFX_OVERLAP_SOFT_PARTICLES] = {.base_color = {1, 1, 1, 1},
                                                                      .distance = 1,
                                                                      .curve = DFX_CURVE_SMOOTH,
                                                                      .clip_fade = 1}};

static dfx_result check_look(dfx_services *services, const dfx_overlap *overlap) {
    DFX_TRY(dfx_check_enum(services, "overlap.look", overlap->look, DFX_LOOK_SHIELD, "dfx_look"));
    DFX_TRY(dfx_check_range(services, "overlap.time", overlap->time, -1e9, 1e9));
    DFX_TRY(dfx_check_range(services, "overlap.pattern_size", overlap->pattern_size, least_length, most_length));
    DFX_TRY(dfx_check_color(services, "overlap.shallow_color", overlap->shallow_color));
    return dfx_check_range(services, "overlap.clarity", overlap->clarity, least_length, most_length * 2);
}

dfx_result dfx_overlap_read(dfx_services *services, dfx_overlap *overlap, const dfx_overlap *given) {
    DFX_TRY(DFX_READ_STRUCT(services, overlap, given, dfx_overlap, clarity));
    DFX_TRY(dfx_check_color(services, "overlap.base_color", overlap->base_color));
    DFX_TRY(dfx_check_color(services, "overlap.color", overlap->color));
    DFX_TRY(dfx_check_range(services, "overlap.distance", overlap->distance, least_length, most_length));
    DFX_TRY(dfx_check_enum(services, "overlap.measure", overlap->measure, DFX_MEASURE_VERTICAL, "dfx_measure"));
    DFX_TRY(dfx_check_enum(services, "overlap.curve", overlap->curve, DFX_CURVE_STEP, "dfx_curve"));
    DFX_TRY(dfx_check_enum(services, "overlap.flags", overlap->flags, DFX_OVERLAP_OFF, "dfx_overlap_flag"));
    DFX_TRY(dfx_check_finite(services, "overlap.up", overlap->up, 3));
    if (!dfx_normalize(overlap->up)) {
        overlap->up[1] = 1;
    }
    overlap->pattern_size = overlap->pattern_size == 0 ? 0.5f : overlap->pattern_size;
    overlap->clarity = overlap->clarity == 0 ? 2 * overlap->distance : overlap->clarity;
    DFX_TRY(dfx_check_range(services, "overlap.clip_fade", overlap->clip_fade, 0, most_length));
    DFX_TRY(dfx_volumes_check(services, overlap));
    return check_look(services, overlap);
}

dfx_result dfx_overlap_set_preset(dfx_overlap *overlap, uint32_t preset) {
    dfx_services services;
    DFX_TRY(dfx_services_init(&services, NULL, __func__));
    DFX_TRY(dfx_check_enum(&services, "preset", preset, DFX_OVERLAP_SOFT_PARTICLES, "dfx_overlap_preset"));
    return DFX_WRITE_STRUCT(&services, overlap, &presets[preset], dfx_overlap, clarity);
}

dfx_result dfx_overlap_check(const dfx_overlap *overlap, const dfx_host *host) {
    dfx_services services;
    dfx_overlap checked;
    DFX_TRY(dfx_services_init(&services, host, __func__));
    return dfx_overlap_read(&services, &checked, overlap);
}
