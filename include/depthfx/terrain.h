/* A field in a real level: terrain that streams or is edited, a layer whose thickness and material vary, storeys, and
 * grounds that move. None of it needs a GPU.
 *
 *     dfx_field_set_height_map(snow, &(dfx_height_map){..., .part = chunk});      as each chunk streams in
 *     dfx_field_remove_part(snow, chunk);                                         and out
 *     dfx_field_set_cover(snow, &(dfx_cover_rules){sizeof(dfx_cover_rules), .steepest = 45, .edge_width = 0.4f});
 *
 * A `position[3]` is in the game's axes. A pair of coordinates, or an area, is along the two level axes in the order
 * XYZ, and a height counts along dfx_field_settings.up. Neither terrain nor cover is part of a save. */
#ifndef DEPTHFX_TERRAIN_H
#define DEPTHFX_TERRAIN_H

#include "field.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Cover is looked up at every multiple of this many cells, and blended in between. */
#define DFX_COVER_CELLS 8

/* Points in rows along the first level axis. */
typedef struct dfx_terrain_grid {
    uint32_t size;
    uint32_t storey; /* from 0 for the lowest */
    uint32_t columns;
    uint32_t rows;
    double first[2];
    double spacing;
} dfx_terrain_grid;

/* ---- Parts of the base. Each change costs what that part does, and keeps all tracks. */

/* Writes a height for each point, or DFX_NO_HEIGHT. It may run on any thread that the field uses, on several at once,
 * and must not call the field. */
typedef void (*dfx_height_callback)(void *user, const dfx_terrain_grid *grid, float *heights);

/* A part whose heights the game keeps itself, and the field never copies. */
typedef struct dfx_height_source {
    uint32_t size;
    uint32_t reserved; /* 0 */
    uint64_t part;
    double area[4]; /* the least of both coordinates, then the most; all zero selects everywhere */
    dfx_height_callback callback;
    void *user;
} dfx_height_source;

DFX_API dfx_result dfx_field_set_height_source(dfx_field *field, const dfx_height_source *source);

/* New samples for a rectangle of a part that is a height map. */
typedef struct dfx_height_edit {
    uint32_t size;
    uint32_t stride; /* bytes from one row of `heights` to the next; 0 selects tightly packed */
    uint32_t first_column;
    uint32_t first_row;
    uint32_t columns;
    uint32_t rows;
    uint64_t part;
    const float *heights;
    const uint8_t *holes; /* columns * rows, as in dfx_height_map; NULL: there are none in the rectangle */
} dfx_height_edit;

DFX_API dfx_result dfx_field_edit_heights(dfx_field *field, const dfx_height_edit *edit);

/* Takes away the ground and the cover map with this number, if there are any. Their tracks return with them. */
DFX_API dfx_result dfx_field_remove_part(dfx_field *field, uint64_t part);

/* Says that a callback now gives other answers in `area`, or everywhere if it is NULL. */
DFX_API dfx_result dfx_field_refresh_terrain(dfx_field *field, const double area[4]);

/* ---- Cover: how much of the layer lies at a place, and what it is made of */

/* It lies in arrays, so it has no size. */
typedef struct dfx_cover {
    float ground;    /* the base's height, or DFX_NO_HEIGHT */
    float thickness; /* as a share of the field's depth, from 0 for bare ground to 1 */
    /* Shares from 0 to 1. The field's own preset takes what the other two leave. */
    float snow;
    float sand;
    float mud;
} dfx_cover;

/* Pictures that lie on the ground, blended bilinearly; 255 is 1. Where maps overlap, the highest `part` counts. */
typedef struct dfx_cover_map {
    uint32_t size;
    uint32_t columns;     /* from 2 */
    uint32_t rows;        /* from 2 */
    uint32_t pixel_bytes; /* from one sample to the next, such as 4 for the channels of an RGBA image; 0 selects 1 */
    uint64_t part;        /* replaces the cover map with this number */
    double position[3];   /* of the first sample; its height does not matter */
    double spacing[2];
    const uint8_t *thickness; /* NULL: the full depth */
    const uint8_t *snow;      /* NULL in these three: none */
    const uint8_t *sand;
    const uint8_t *mud;
} dfx_cover_map;

/* Copies the map. */
DFX_API dfx_result dfx_field_set_cover_map(dfx_field *field, const dfx_cover_map *map);

/* Is handed each point's ground and what the maps say, and changes what it likes but for `ground`. The rules for a
 * dfx_height_callback hold. */
typedef void (*dfx_cover_callback)(void *user, const dfx_terrain_grid *grid, dfx_cover *covers);

typedef enum dfx_cover_flag {
    DFX_COVER_BARE_UNDER_ROOFS = 1 /* nothing lies under a higher storey */
} dfx_cover_flag;

/* All zero: the maps alone. The other rules thin out what maps and callback give. */
typedef struct dfx_cover_rules {
    uint32_t size;
    uint32_t flags;   /* dfx_cover_flag bits */
    float steepest;   /* 10 to 89 degrees: the layer thins from 10 less than this, and is gone here. 0: it never is */
    float edge_width; /* up to 50 cells: it thins over this distance towards a brink, a hole or a roof's shelter */
    dfx_cover_callback callback;
    void *user;
} dfx_cover_rules;

/* `rules` may be NULL, for none. */
DFX_API dfx_result dfx_field_set_cover(dfx_field *field, const dfx_cover_rules *rules);

/* ---- Storeys, and things that move */

/* As dfx_field_query, for the storey that a point of the world stands on or lies in: the highest whose ground is not
 * above it, or else the lowest. */
DFX_API dfx_result dfx_field_query_at(dfx_field *field, const double point[3], dfx_field_sample *sample);

/* Moves and turns the field, with its base and its tracks, as a lift, a boat or a train does. Call it before the tick's
 * presses. Shapes, actors, shaders and dfx_field_query_at then take the world's positions; base, cover, areas and
 * dfx_field_query keep the vehicle's own. `rotation` is a quaternion XYZW, or NULL for none. */
DFX_API dfx_result dfx_field_set_pose(dfx_field *field, const double position[3], const float rotation[4]);

/* ---- For renderers, and for meshes of the layer */

/* Writes columns * rows covers, up to 4096 a side. Slopes and edges are those that the grid's spacing resolves. */
DFX_API dfx_result dfx_field_read_cover(dfx_field *field, const dfx_terrain_grid *grid, dfx_cover *covers);

/* The same, for the base's heights alone, less `level`. */
DFX_API dfx_result dfx_field_read_heights(dfx_field *field, const dfx_terrain_grid *grid, double level, float *heights);

/* Whether ground or cover may have changed in `area` since an earlier dfx_field_info.base_revision. */
DFX_API bool dfx_field_terrain_changed(dfx_field *field, uint64_t since, const double area[4]);

#ifdef __cplusplus
}
#endif
#endif
