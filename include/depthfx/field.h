/* The field: a layer of snow, sand or mud that takes dents and remembers them. It needs no GPU.
 *
 *     dfx_field_create(NULL, NULL, &snow);
 *     ...each tick:
 *     dfx_field_advance(snow, seconds);
 *     dfx_field_press(snow, &(dfx_shape){sizeof(dfx_shape), .actor = 1, .position = {x, y, z}, .radius = 0.3f}, 1);
 *
 * The layer's depth is measured vertically. These comments say Y for up and XZ for level: with another `up`, read the
 * game's up axis for Y, and its level axes in order for X and Z. Positions and directions of three numbers are always
 * in the game's own axes. depthfx/terrain.h has streaming, varying depth, storeys and grounds that move. */
#ifndef DEPTHFX_FIELD_H
#define DEPTHFX_FIELD_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

#define DFX_TILE_CELLS 32        /* along each side of a tile */
#define DFX_MAX_PRESS_CELLS 1024 /* across a shape or a capture */
#define DFX_MAX_STOREYS 4

typedef struct dfx_field dfx_field;

typedef enum dfx_up {
    DFX_UP_Y = 0,
    DFX_UP_Z = 1,
    DFX_UP_X = 2,
    DFX_UP_MINUS_Y = 3,
    DFX_UP_MINUS_Z = 4,
    DFX_UP_MINUS_X = 5
} dfx_up;

typedef enum dfx_field_preset {
    DFX_FIELD_SNOW = 0, /* mostly packs down; steep walls, a low crumbly rim */
    DFX_FIELD_SAND = 1, /* hardly packs; walls and rim slide to a gentle slope */
    DFX_FIELD_MUD = 2   /* squeezes out into a high, smooth lip that stands */
} dfx_field_preset;

typedef struct dfx_field_settings {
    uint32_t size;
    uint32_t preset;      /* a dfx_field_preset */
    double cell_size;     /* 0 selects 2 cm */
    double ground_height; /* of the level plane that the layer lies on, until it is given another base */
    float depth;          /* of the untouched layer, 0.1 to 1000 cells; 0 selects 15 cells */
    float refill;         /* world units a second by which dents and rims shrink */
    /* Zero in these four selects the preset's value. For none, pass a tiny one. */
    float compaction;       /* the share of pressed volume that packs down instead of becoming rim, up to 1 */
    float repose_angle;     /* the steepest slope that stands, in degrees from the base, 10 to 90 */
    float softness;         /* how wide the edges of a dent are rounded, up to 1 */
    float roughness;        /* how uneven rims and edges are, up to 1 */
    uint64_t memory_budget; /* bytes for tracks, from 1 MiB; see field_memory.h. 0 selects 256 MiB */
    double units_per_meter; /* 100 for a game in centimetres; 0 selects 1 */
    uint32_t up;            /* a dfx_up */
    uint32_t storeys; /* surfaces over one place that take tracks, as a deck and a floor: the highest. 0 selects 1 */
} dfx_field_settings;

/* `settings` and `host` may be NULL. */
DFX_API dfx_result dfx_field_create(const dfx_field_settings *settings, const dfx_host *host, dfx_field **field);
DFX_API void dfx_field_destroy(dfx_field *field);

/* Keeps the base and every track, or changes nothing. Tracks are resampled if need be, which takes as long as there are
 * many. `up` and `storeys` must be as they were, and `ground_height` is unused. */
DFX_API dfx_result dfx_field_change_settings(dfx_field *field, const dfx_field_settings *settings);

/* ---- The base: the hard ground under the layer, in parts that the game numbers. Each call copies its input and
 * replaces the part with that number; a plane is part 0. Tracks stay. The field's first plane gives way to any part. */

typedef struct dfx_height_map {
    uint32_t size;
    uint32_t columns;     /* samples along X, from 2 */
    uint32_t rows;        /* samples along Z, from 2 */
    uint32_t stride;      /* bytes from one row to the next; 0 selects tightly packed */
    double position[3];   /* of the first sample; Y is added to every height */
    double spacing[2];    /* between samples, along X and Z */
    const float *heights; /* interpolated bilinearly */
    const uint8_t *holes; /* columns * rows, not 0 where there is no layer round a sample; may be NULL */
    uint64_t part;
} dfx_height_map;

/* Where surfaces overlap, the layer lies on as many of the highest as the field has storeys. */
typedef struct dfx_ground_mesh {
    uint32_t size;
    uint32_t vertex_count;
    uint32_t stride;         /* bytes from one vertex to the next; 0 selects 12 */
    uint32_t index_count;    /* three a triangle; unused without `indices` */
    double position[3];      /* added to every vertex, after `transform` */
    float transform[16];     /* all zero selects the identity */
    const float *vertices;   /* XYZ */
    const uint32_t *indices; /* NULL: every three vertices are a triangle */
    uint64_t part;
} dfx_ground_mesh;

DFX_API dfx_result dfx_field_set_plane(dfx_field *field, const double point[3], const float normal[3]);
DFX_API dfx_result dfx_field_set_height_map(dfx_field *field, const dfx_height_map *map);
DFX_API dfx_result dfx_field_set_mesh(dfx_field *field, const dfx_ground_mesh *mesh);

/* ---- Time and place */

/* Moves the field's clock on: snow falls and steep slopes slump. Call it once a tick, before that tick's presses. */
DFX_API dfx_result dfx_field_advance(dfx_field *field, double seconds);

/* World units a second, from now on. */
DFX_API dfx_result dfx_field_set_refill(dfx_field *field, float refill);

/* Builds the layer up or melts it, and is cheap enough for every tick. Tracks stay as deep as the layer lets them.
 * Under a quarter of the depth in the settings they melt too, and at 0 they are gone. */
DFX_API dfx_result dfx_field_set_depth(dfx_field *field, float depth);

/* For a game that has just subtracted `shift` from all its positions. Tracks, base and sweeps follow. */
DFX_API dfx_result dfx_field_shift_origin(dfx_field *field, const double shift[3]);

/* ---- Pressing. What lies wholly under the base, like a walker under a bridge, presses nothing. */

typedef enum dfx_shape_kind { DFX_SHAPE_SPHERE = 0, DFX_SHAPE_CAPSULE = 1, DFX_SHAPE_BOX = 2 } dfx_shape_kind;

typedef enum dfx_press_flag {
    DFX_PRESS_TELEPORT = 1, /* press here only, with no groove from the last place: a teleport, or one footfall */
    DFX_PRESS_RIGID = 2,    /* sweep a capture from its last place, as shapes always are; it would smear a walker */
    DFX_PRESS_SWEEP = 4     /* sweep even a jump that no motion explains, as of a bullet */
} dfx_press_flag;

/* Swept from where the same actor and part was last pressed, unless that was both over a second and more than one
 * dfx_field_advance ago. A jump that no motion explains, as at a respawn, is a teleport. */
typedef struct dfx_shape {
    uint32_t size;
    uint32_t kind;      /* a dfx_shape_kind */
    uint32_t actor;     /* the game's number for who presses; 0 is nobody, and is never swept */
    uint32_t part;      /* tells one actor's shapes apart, such as left and right foot */
    double position[3]; /* of the centre */
    float rotation[4];  /* quaternion XYZW; all zero selects none */
    float radius;       /* sphere and capsule */
    float half_length;  /* capsule: from the centre to each cap's centre, along its own Y */
    float half_size[3]; /* box */
    uint32_t flags;     /* dfx_press_flag bits */
} dfx_shape;

/* Presses in order of actor and part, whatever the order of the array. A shape that makes no sense is left
 * out, with an error that is logged once for its actor; the others press. */
DFX_API dfx_result dfx_field_press(dfx_field *field, const dfx_shape *shapes, uint32_t count);

/* What one press has moved, for a crunch or for spray. A long sweep is several presses. */
typedef struct dfx_displacement {
    uint32_t size;
    uint32_t actor;
    uint32_t part;      /* 0 for a capture */
    uint32_t preset;    /* of the layer there */
    double position[3]; /* of the middle of what was moved, at the untouched level */
    float velocity[3];  /* of what pressed, over the field. For what was not swept: `depth` downwards in `seconds` */
    float volume;       /* all that went down or aside, in world units cubed */
    float loose_volume; /* the part of it that went into rims */
    float depth;        /* the most by which the surface went down */
    float radius;       /* from `position`, to about the ends of what was moved */
    float seconds;      /* that it took: this piece of the sweep, or else the last dfx_field_advance */
    float age;          /* seconds since then; a capture is a few frames old */
    uint32_t reserved;
} dfx_displacement;

/* Runs on the thread that presses or updates the ground, in the order of the presses. It must not call the field. */
typedef void (*dfx_displacement_listener)(void *user, const dfx_displacement *displacement);

/* NULL for none. What stands still, or follows a track without deepening it, moves nothing and is not reported. */
DFX_API dfx_result dfx_field_set_listener(dfx_field *field, dfx_displacement_listener listener, void *user);

/* ---- Queries */

typedef struct dfx_field_sample {
    uint32_t size;
    uint32_t covered; /* 0 beyond the base's edge, where height and ground_height are 0 too */
    double height;    /* of the surface, with its dents and rims */
    double ground_height;
    double time;        /* on the field's clock, when `actor` last touched this place, to a quarter of a second */
    float normal[3];    /* of the surface */
    float dent;         /* how far the surface lies below its untouched level; negative on a rim */
    float packing;      /* 0 loose to 1 hard; fresh snow covers it */
    uint32_t actor;     /* who last touched this place; 0 for nobody, or once the dent has filled */
    double position[3]; /* of the surface, in the world */
    float thickness;    /* of the untouched layer here */
    float shares[3];    /* of snow, sand and mud in it, by dfx_field_preset */
    uint32_t preset;    /* the one with the largest share */
    uint32_t storey;    /* from 0 for the lowest over this place */
} dfx_field_sample;

/* Of the highest storey. Set sample->size first. */
DFX_API dfx_result dfx_field_query(dfx_field *field, double x, double z, dfx_field_sample *sample);

typedef struct dfx_field_info {
    uint32_t size;
    uint32_t preset;
    double cell_size;
    double depth;
    double height_step; /* the world units in one step of a tile's offsets, and of `snowfall` */
    /* The sum of all origin shifts. Cell (i, j) has its centre at x = (i + 0.5) * cell_size - origin[0],
     * z = (j + 0.5) * cell_size - origin[2]. Tile (0, 0) holds cells 0 to 31. */
    double origin[3];
    double time;             /* the field's clock: the sum of all advances */
    double compacted_volume; /* all that presses have packed down; the rest of what they moved is in rims */
    uint64_t snowfall;       /* all the refill so far, in height steps */
    uint64_t revision;       /* grows when a tile changes, other than by refill; never 0 */
    uint64_t base_revision;  /* grows with each change of base or cover, and each origin shift */
    uint64_t memory;         /* bytes allocated now */
    uint32_t tiles;
    uint32_t unsettled_tiles; /* that are still slumping */
    /* The field's own coordinates, in which Y is up, are axes[i] . (position - pivot) for a position in the world. The
     * axes may mirror. `origin`, tiles and captures are in these coordinates. */
    double axes[3][3];
    double pivot[3];
    uint32_t up;
    uint32_t storeys;
    uint32_t terrain_parts; /* grounds and cover maps */
    uint32_t varies;        /* not 0: thickness or material may differ from place to place */
    uint64_t lost_tiles;    /* that the memory_budget has taken and no keeper has kept */
    /* Grows when all tracks are replaced, as by a load or a restart. Drop captures that were taken before. */
    uint64_t generation;
    int32_t storey_tiles[DFX_MAX_STOREYS]; /* what to add to a tile's Z to name it on each storey */
    uint64_t packet_revision; /* the `since` of dfx_field_write_changes, for a receiver that loads a save made now */
} dfx_field_info;

/* Set info->size first. */
DFX_API dfx_result dfx_field_get_info(dfx_field *field, dfx_field_info *info);

/* ---- Saves hold the tracks, the clock, the depth, the origin and all else that later tracks depend on, so that a
 * loaded field goes on exactly as the saved one does. Settings, refill and base are the game's to restore. */

/* Sets *size to the save's length, and writes it unless `buffer` is NULL. Too small a capacity: DFX_ERROR_LIMIT. */
DFX_API dfx_result dfx_field_save(dfx_field *field, void *buffer, size_t capacity, size_t *size);

/* Keeps every track, or returns an error and leaves the field as it was. Tracks saved under another cell_size or depth
 * are resampled. The origin moves to the save's, as by dfx_field_shift_origin. */
DFX_API dfx_result dfx_field_load(dfx_field *field, const void *save, size_t size);

/* ---- For renderers, on any graphics API. depthfx/gl_ground.h does all of this for OpenGL. */

#define DFX_NO_HEIGHT 1e30f /* in a capture: nothing was drawn here. Any value from 1e29 up means the same. */

/* An actor's drawn shape, as an orthographic camera sees it from below. The image lies on the cell grid: it has
 * `columns * samples` values a row along +X, and `rows * samples` rows along +Z. */
typedef struct dfx_capture {
    uint32_t size;
    uint32_t actor;
    uint32_t flags;        /* dfx_press_flag bits */
    int32_t first_cell[2]; /* X and Z; see dfx_field_info.origin */
    uint32_t columns;      /* in cells */
    uint32_t rows;
    uint32_t samples;   /* along a cell's side, up to 4; 2 smooths slanted edges. 0 selects 1 */
    float top;          /* the actor's highest point, which tells whether it is under a bridge; 0 if unknown */
    float age;          /* seconds on the field's clock since it was taken */
    double level;       /* the world Y that `top`, `underside` and `ground` are measured up from */
    double position[3]; /* with DFX_PRESS_RIGID: any point fixed to the actor, from which its motion is taken */
    const float *underside;
    const float *ground; /* the hard ground, seen from above, laid out alike; NULL selects the field's base */
} dfx_capture;

/* Hand captures in oldest first, and those of one moment in order of actor. */
DFX_API dfx_result dfx_field_press_capture(dfx_field *field, const dfx_capture *capture);

/* A tile's cells, in rows along +X. A shader applies later refill itself:
 *     fallen = info.snowfall - tile.snowfall
 *     height = sign(offset) * max(abs(offset) - fallen, 0) * info.height_step
 *     packing = max(packing - fallen, 0) / 255 */
typedef struct dfx_tile {
    uint32_t size;
    uint32_t peak;     /* the largest abs(offset): the tile is flat once that much has fallen. 0 for untouched ground */
    uint64_t snowfall; /* the field's, when the tile was read */
    int16_t offsets[DFX_TILE_CELLS * DFX_TILE_CELLS]; /* from the untouched level; negative in a dent */
    uint8_t packing[DFX_TILE_CELLS * DFX_TILE_CELLS];
} dfx_tile;

/* Set tile->size first. Untouched ground reads as all zero. */
DFX_API dfx_result dfx_field_read_tile(dfx_field *field, int32_t x, int32_t z, dfx_tile *tile);

/* May read tiles and query, but must not change the field. */
typedef void (*dfx_tile_visitor)(void *user, int32_t x, int32_t z);

/* Visits tiles of `region`: {first X, first Z, last X, last Z}, up to 2048 tiles a side. With `since` 0, those that
 * hold tracks. With an earlier info.revision, those changed or erased since then; after a load or thousands of changes
 * that is the whole region. Tiles that refill flattens are not visited. The cost never follows the field's size. */
DFX_API dfx_result dfx_field_visit_tiles(dfx_field *field, const int32_t region[4], uint64_t since,
                                         dfx_tile_visitor visitor, void *user);

#ifdef __cplusplus
}
#endif
#endif
