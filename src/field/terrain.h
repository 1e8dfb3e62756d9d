/* All of a field's base: its parts, the storeys that they make, and where they have lately changed. Reading it changes
 * nothing and takes no scratch memory, so any thread may. */
#ifndef DFX_FIELD_TERRAIN_H
#define DFX_FIELD_TERRAIN_H

#include "field/material.h"
#include "field/parts.h"
#include "field/storeys.h"

enum { DFX_TERRAIN_LOG_LENGTH = 256, DFX_PRESETS = 3 };

typedef struct dfx_terrain_change {
    uint64_t revision;
    dfx_area area;
} dfx_terrain_change;

typedef struct dfx_terrain {
    dfx_parts grounds;
    bool is_default; /* part 0 is the plane that the field was made with, which gives way to any other */
    int32_t storeys;
    dfx_parts cover_maps;
    dfx_cover_rules rules;
    float slopes[2];                      /* at which the layer starts to thin, and is gone */
    dfx_material *materials[DFX_PRESETS]; /* of the other presets, once cover may name them */
    dfx_terrain_change changes[DFX_TERRAIN_LOG_LENGTH];
} dfx_terrain;

/* After the field's material. */
dfx_result dfx_terrain_init(dfx_field *field, const dfx_field_settings *settings);
void dfx_terrain_release(dfx_field *field);

/* Fills in what dfx_field_info says of terrain and axes, and adds to its `memory`. */
void dfx_terrain_describe(const dfx_field *field, dfx_field_info *info);

/* Starts a new base revision. */
void dfx_terrain_note_change(dfx_field *field, dfx_area area);

/* Checks an area of the game's, and takes it to field space. */
dfx_result dfx_terrain_locate_area(dfx_field *field, const double given[4], dfx_area *area);

/* The base if it is one plane and nothing else, or NULL. */
const dfx_base *dfx_terrain_plane(const dfx_field *field);

/* Writes a plane of heights for each of the field's storeys, with DFX_NO_HEIGHT where there are fewer. */
void dfx_terrain_probe_all(const dfx_field *field, const dfx_probe *probe, float *heights);

/* Writes one plane: the storey's, or where there are fewer the highest's. A bridge's storey thus runs on over the bank
 * that it starts from. */
void dfx_terrain_probe(const dfx_field *field, int32_t storey, const dfx_probe *probe, float *heights);

/* A bit for each storey that something may press, if it lies over `rect` between two heights in field space. */
uint32_t dfx_terrain_storeys_reached(const dfx_field *field, dfx_cell_rect rect, double low, double high);

/* The base and its cover at one place. */
typedef struct dfx_spot {
    int32_t storey;
    double height;   /* in field space */
    double slope[2]; /* of the untouched surface */
    dfx_cover cover;
} dfx_spot;

/* On the storey that dfx_field_query_at would choose for `place`. False beyond the base's edge. */
bool dfx_terrain_find_spot(const dfx_field *field, const double place[3], dfx_spot *spot);

/* Fills in the rest of a sample that has a spot's tracks: its height from the untouched level, and its normal in the
 * field's own axes. */
void dfx_terrain_complete_sample(const dfx_field *field, const double place[3], const dfx_spot *spot,
                                 dfx_field_sample *sample);

#endif
