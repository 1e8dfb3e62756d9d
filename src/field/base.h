/* One part of the hard ground under the layer. It is kept in field space. */
#ifndef DFX_FIELD_BASE_H
#define DFX_FIELD_BASE_H

#include "core/services.h"
#include "field/grid.h"
#include "field/space.h"

#include <depthfx/terrain.h>

/* Past this, a height means that there is nothing there. */
#define DFX_LEAST_NO_HEIGHT 1e29f

/* In X and Z. */
typedef struct dfx_area {
    double low[2];
    double high[2];
} dfx_area;

#define DFX_NOWHERE ((dfx_area){{1e300, 1e300}, {-1e300, -1e300}})
#define DFX_EVERYWHERE ((dfx_area){{-1e16, -1e16}, {1e16, 1e16}})

dfx_area dfx_area_join(dfx_area a, dfx_area b);
bool dfx_areas_meet(dfx_area a, dfx_area b);

typedef enum dfx_base_kind {
    DFX_BASE_PLANE,
    DFX_BASE_HEIGHT_MAP,
    DFX_BASE_MESH,
    DFX_BASE_SOURCE,
    DFX_BASE_COVER_MAP /* no ground, but placed and found as a height map is */
} dfx_base_kind;

typedef struct dfx_base {
    dfx_base_kind kind;
    double position[3]; /* that the rest is measured from */
    dfx_area area;
    double slope[2];   /* plane: along X and Z */
    double spacing[2]; /* maps */
    int32_t columns;
    int32_t rows;
    size_t triangle_count; /* mesh */
    size_t leaf_count;
    double winding; /* 1 or -1: the sign of the area, seen from above, of the triangles that face up */
    dfx_height_callback callback;
    void *user;
    void *memory; /* samples, or triangles and their tree */
    size_t bytes;
} dfx_base;

/* A square grid of points at which the base is wanted. */
typedef struct dfx_probe {
    double first[3]; /* in field space; heights are measured up from its Y */
    double spacing;
    int32_t columns;
    int32_t rows;
} dfx_probe;

dfx_area dfx_probe_area(const dfx_probe *probe);
dfx_probe dfx_probe_part(const dfx_probe *probe, dfx_cell_rect points);

/* The surfaces over each point of a probe: first the highest of all, then those that face up, from the top down. */
typedef struct dfx_stack {
    float *heights; /* `depth` a point; -DFX_NO_HEIGHT for none */
    int32_t depth;
    float same; /* surfaces nearer than this are one, met twice along an edge */
} dfx_stack;

void dfx_stack_add(const dfx_stack *stack, int32_t point, float height, bool faces_up);

/* Each checks what it is given, except the position, and leaves `base->position` to the caller. */
dfx_result dfx_base_from_plane(dfx_base *base, dfx_services *services, const dfx_space *space, const float normal[3]);
dfx_result dfx_base_from_height_map(dfx_base *base, dfx_services *services, const dfx_height_map *map);
dfx_result dfx_base_from_mesh(dfx_base *base, dfx_services *services, const dfx_space *space,
                              const dfx_ground_mesh *mesh);

/* Checks a map's size, and fills in all of `base` but its samples. */
dfx_result dfx_base_lay_out_map(dfx_base *base, dfx_services *services, uint32_t columns, uint32_t rows,
                                const double spacing[2]);

/* An error changes nothing. */
dfx_result dfx_base_edit(dfx_base *base, dfx_services *services, const dfx_height_edit *edit);

/* Writes a plane of heights, with DFX_NO_HEIGHT where there is no ground. `origin` is the field's. */
void dfx_base_probe(const dfx_base *base, const double origin[3], const dfx_probe *probe, float *heights);

/* Adds all of a mesh's surfaces. */
void dfx_base_stack_mesh(const dfx_base *base, const dfx_probe *probe, const dfx_stack *stack);

#endif
