/* The hard ground under the layer. It is kept in field space: the game's positions plus all its origin shifts. */
#ifndef DFX_FIELD_BASE_H
#define DFX_FIELD_BASE_H

#include "core/services.h"
#include "field/grid.h"

typedef enum dfx_base_kind { DFX_BASE_PLANE, DFX_BASE_HEIGHT_MAP, DFX_BASE_MESH } dfx_base_kind;

typedef struct dfx_base {
    dfx_base_kind kind;
    double position[3]; /* that the rest is measured from */
    double slope[2];    /* plane: along X and Z */
    double spacing[2];  /* height map */
    int32_t columns;
    int32_t rows;
    size_t triangle_count; /* mesh */
    size_t leaf_count;
    void *memory; /* heights, or triangles and their tree */
    size_t bytes;
} dfx_base;

/* A square grid of points at which the base is wanted. */
typedef struct dfx_probe {
    double first[3]; /* in field space; heights are measured up from its Y */
    double spacing;
    int32_t columns;
    int32_t rows;
} dfx_probe;

/* Past this, a height means that there is nothing there. */
#define DFX_LEAST_NO_HEIGHT 1e29f

/* Each checks what it is given, except the position, and leaves `base->position` to the caller. */
dfx_result dfx_base_from_plane(dfx_base *base, dfx_services *services, const float normal[3]);
dfx_result dfx_base_from_height_map(dfx_base *base, dfx_services *services, const dfx_height_map *map);
dfx_result dfx_base_from_mesh(dfx_base *base, dfx_services *services, const dfx_ground_mesh *mesh);

/* Writes a plane of heights, with DFX_NO_HEIGHT where there is no ground. */
void dfx_base_probe(const dfx_base *base, const dfx_probe *probe, float *heights);

/* The same for a mesh, with `probe` measured from the base's position. */
void dfx_base_probe_mesh(const dfx_base *base, const dfx_probe *probe, float *heights);

#endif
