#include "field/material.h"

#include "core/arguments.h"
#include "field/cells.h"
#include "field/table.h"

#include <math.h>

/* Finer steps than these would not show, and would cost a bit a cell in every save. */
enum { STEPS_A_CELL = 50, LEAST_DEPTH_STEPS = 512, LUMP_SIZES = 3 };

typedef struct preset {
    float compaction;
    float repose_angle;
    float softness;
    float roughness;
    float firmness; /* how packed it can get */
    float rim_width;
    float lumps[LUMP_SIZES]; /* the strength of each of LUMP_RADII */
} preset;

static const preset PRESETS[] = {
    [DFX_FIELD_SNOW] = {0.78f, 76, 0.6f, 0.85f, 1.0f, 4.5f, {0.55f, 0.45f, 0.3f}},
    [DFX_FIELD_SAND] = {0.14f, 33, 0.5f, 0.4f, 0.4f, 3.0f, {0.3f, 0.5f, 0.5f}},
    [DFX_FIELD_MUD] = {0.06f, 65, 0.6f, 0.35f, 0.8f, 2.3f, {0.0f, 0.5f, 0.6f}},
};

/* In cells: crumbs, clods and drifts. */
static const float LUMP_RADII[LUMP_SIZES] = {1.8f, 3.5f, 9};

/* The C library's tan differs between platforms in its last bit. This is Lambert's continued fraction. */
static double tangent(double degrees) {
    double angle = degrees * (3.14159265358979323846 / 180);
    double denominator = 21;
    for (int odd = 19; odd > 0; odd -= 2) {
        denominator = odd - angle * angle / denominator;
    }
    return angle / denominator;
}

static int32_t wrap(int32_t cell) {
    return cell - dfx_floor_divide(cell, DFX_NOISE_PERIOD) * DFX_NOISE_PERIOD;
}

static void add_lump(int16_t *noise, uint64_t random, float radius, float strength) {
    float center_x = (float)(random & 0xffff) * (DFX_NOISE_PERIOD / 65536.0f);
    float center_z = (float)(random >> 16 & 0xffff) * (DFX_NOISE_PERIOD / 65536.0f);
    float height = strength * DFX_NOISE_PEAK * ((float)(random >> 32 & 0xff) / 127.5f - 1);
    for (int32_t z = (int32_t)ceilf(center_z - radius); (float)z < center_z + radius; z++) {
        for (int32_t x = (int32_t)ceilf(center_x - radius); (float)x < center_x + radius; x++) {
            float dx = ((float)x - center_x) / radius;
            float dz = ((float)z - center_z) / radius;
            float inside = dfx_maxf(1 - dx * dx - dz * dz, 0);
            int16_t *value = &noise[wrap(z) * DFX_NOISE_PERIOD + wrap(x)];
            int32_t sum = *value + (int32_t)(height * inside * (inside + 1));
            *value = (int16_t)dfx_max(dfx_min(sum, DFX_NOISE_PEAK), -DFX_NOISE_PEAK);
        }
    }
}

/* Round lumps at random places, which unlike lattice noise show no direction. */
static void make_noise(int16_t *noise, const preset *kind) {
    for (uint32_t size = LUMP_SIZES; size-- > 0;) {
        float radius = LUMP_RADII[size];
        uint32_t count = (uint32_t)(0.45f * DFX_NOISE_PERIOD * DFX_NOISE_PERIOD / (radius * radius));
        for (uint32_t i = 0; i < count; i++) {
            add_lump(noise, dfx_hash(dfx_key(size + 1, i)), radius, kind->lumps[size]);
        }
    }
}

static float chosen(float given, float otherwise) {
    return given != 0 ? given : otherwise;
}

int16_t dfx_steps_in_layer(double cell_size, double depth) {
    return (int16_t)fmin(fmax(floor(depth / cell_size * STEPS_A_CELL + 0.5), LEAST_DEPTH_STEPS), DFX_MAX_OFFSET);
}

void dfx_material_build_up(dfx_material *material, double amount) {
    double steps = floor((material->depth_setting + amount) / material->height_step + 0.5);
    material->depth_steps = (int16_t)fmin(fmax(steps, 1), DFX_MAX_OFFSET);
    bool is_as_set = material->depth_steps == dfx_steps_in_layer(material->cell_size, material->depth_setting);
    material->depth = is_as_set ? material->depth_setting : material->depth_steps * material->height_step;
}

dfx_result dfx_material_init(dfx_material *material, dfx_services *services, const dfx_field_settings *settings) {
    DFX_TRY(dfx_check_enum(services, "preset", settings->preset, DFX_FIELD_MUD, "dfx_field_preset"));
    const preset *kind = &PRESETS[settings->preset];
    material->preset = settings->preset;
    material->units_per_meter = settings->units_per_meter != 0 ? settings->units_per_meter : 1;
    DFX_TRY(dfx_check_range(services, "units_per_meter", material->units_per_meter, 1e-4, 1e6));
    material->cell_size = settings->cell_size != 0 ? settings->cell_size : 0.02 * material->units_per_meter;
    DFX_TRY(dfx_check_range(services, "cell_size", material->cell_size, 1e-6, 1e6));
    material->depth = chosen(settings->depth, (float)(15 * material->cell_size));
    material->compaction = chosen(settings->compaction, kind->compaction);
    material->softness = chosen(settings->softness, kind->softness);
    material->roughness = chosen(settings->roughness, kind->roughness);
    material->max_packed = (int16_t)(kind->firmness * UINT8_MAX);
    material->rim_width = kind->rim_width;
    float angle = chosen(settings->repose_angle, kind->repose_angle);
    DFX_TRY(dfx_check_range(services, "depth", material->depth, (float)(material->cell_size / 10),
                            (float)(material->cell_size * 1000)));
    DFX_TRY(dfx_check_range(services, "compaction", material->compaction, 0, 1));
    DFX_TRY(dfx_check_range(services, "repose_angle", angle, 10, 90));
    DFX_TRY(dfx_check_range(services, "softness", material->softness, 0, 1));
    DFX_TRY(dfx_check_range(services, "roughness", material->roughness, 0, 1));

    material->depth_setting = material->depth;
    material->depth_steps = dfx_steps_in_layer(material->cell_size, material->depth);
    material->height_step = material->depth / material->depth_steps;
    material->cell_steps = (float)(material->cell_size / material->height_step);
    double repose = angle < 90 ? tangent(angle) * material->cell_steps : DFX_MAX_OFFSET;
    material->slumps = repose < DFX_MAX_OFFSET;
    material->repose = (int16_t)fmin(repose + 0.5, DFX_MAX_OFFSET);
    make_noise(material->noise, kind);
    return DFX_OK;
}

void dfx_material_noise(const dfx_material *material, dfx_cell_rect rect, int16_t *plane) {
    const dfx_cell_rect period = {0, 0, DFX_NOISE_PERIOD, DFX_NOISE_PERIOD};
    dfx_cell_rect wrapped = {wrap(rect.x), wrap(rect.z), rect.columns, rect.rows};
    for (dfx_cell_rect copy = period; copy.z < wrapped.z + wrapped.rows; copy.z += DFX_NOISE_PERIOD) {
        for (copy.x = 0; copy.x < wrapped.x + wrapped.columns; copy.x += DFX_NOISE_PERIOD) {
            dfx_plane_copy(plane, wrapped, material->noise, copy, dfx_cell_rect_intersect(wrapped, copy));
        }
    }
}
