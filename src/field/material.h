/* What the layer is made of, in the units of the grid. */
#ifndef DFX_FIELD_MATERIAL_H
#define DFX_FIELD_MATERIAL_H

#include "core/services.h"
#include "field/grid.h"

/* 5 m of default cells, so that a world at a round distance from the origin gets the same lumps. */
#define DFX_NOISE_PERIOD 250
#define DFX_NOISE_PEAK 127

typedef struct dfx_material {
    uint32_t preset;
    double units_per_meter;
    double cell_size;
    double depth;
    double depth_setting; /* from which `depth` has built up or melted */
    double height_step;
    int16_t depth_steps;
    float cell_steps; /* a cell's side in height steps */
    float compaction;
    float softness;
    float roughness;
    int16_t max_packed;
    float rim_width; /* relative to the square root of the rim's cross-section */
    int16_t repose;  /* the largest step in height that stands between neighbours */
    bool slumps;
    int16_t noise[DFX_NOISE_PERIOD * DFX_NOISE_PERIOD];
} dfx_material;

/* The sizes that give a store's numbers their meaning, in world units. */
typedef struct dfx_scale {
    double cell_size;
    double height_step;
} dfx_scale;

static inline dfx_scale dfx_material_scale(const dfx_material *material) {
    return (dfx_scale){material->cell_size, material->height_step};
}

static inline double dfx_material_built_up(const dfx_material *material) {
    return material->depth - material->depth_setting;
}

/* Of one cell, a step high. */
static inline double dfx_material_step_volume(const dfx_material *material) {
    return material->cell_size * material->cell_size * material->height_step;
}

/* A layer is a whole number of height steps deep, so that a dent can reach the base exactly. */
int16_t dfx_steps_in_layer(double cell_size, double depth);

/* Sets the depth to the whole step nearest to its setting plus `amount`, within the limits. */
void dfx_material_build_up(dfx_material *material, double amount);

/* Checks the settings that it uses. */
dfx_result dfx_material_init(dfx_material *material, dfx_services *services, const dfx_field_settings *settings);

/* Lumps from -DFX_NOISE_PEAK to DFX_NOISE_PEAK that are fixed to the cells. */
void dfx_material_noise(const dfx_material *material, dfx_cell_rect rect, int16_t *plane);

#endif
