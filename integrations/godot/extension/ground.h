/* An instance of the extension's class: the library's field, and its GPU cache for each camera. Each method is
 * documented in internal/ground/field.gd. */
#ifndef GODOT_GROUND_H
#define GODOT_GROUND_H

#include "engine.h"
#include "ground/cache.h"
#include "shared.h"

#include <depthfx/terrain.h>

/* Floats that lie on the ground. */
typedef struct ground_map {
    float *samples; /* NULL: there is none */
    size_t columns, rows;
    double border;        /* in samples, past the outer ones */
    double to_grid[2][3]; /* from X, Z and 1 to a column and a row */
    double scale, level;  /* from a sample to a height */
} ground_map;

/* Vertex colours are kept as a second base, which lies over the first by this much where the share is 1. */
#define GROUND_SHARE_RISE 0.0625f

/* The pages of a layer map that were read at another depth, and wait to be read again. */
typedef struct ground_doubt {
    int32_t left, turn;
} ground_doubt;

typedef struct ground {
    dfx_field *field;
    dfx_services services;
    dfx_cache *caches[DFX_GROUND_VIEWS]; /* NULL until they are first updated */
    ground_doubt doubts[DFX_GROUND_VIEWS];
    float *faces;        /* of the next part of the base: nine numbers each */
    float *raised_faces; /* the same for `raised` */
    size_t face_count;
    bool has_colors;   /* those faces' colours count */
    dfx_field *raised; /* NULL until a part has vertex colours */
    ground_map heights, shares;
    dfx_cover_rules rules;
} ground;

int64_t ground_whole(double number, double least, double most);

/* base.c. A call's first bytes are a surface's vertices and its indices, which may be none. `matrix` has a basis's
 * three columns, then the origin. A face with a bad index is not read. */
size_t ground_count_faces(const engine_call *call);
bool ground_read_face(const engine_call *call, size_t index, const double *matrix, uint32_t vertices[3], float face[9]);
bool ground_looks_up(const float *face, double handedness);
void ground_add_faces(void *instance, engine_call *call);
void ground_set_part(void *instance, engine_call *call);
void ground_set_pose(void *instance, engine_call *call);
void ground_find_level(void *instance, engine_call *call);

/* refine.c */
void ground_refine(void *instance, engine_call *call);

/* maps.c */
void ground_apply_rules(ground *self);
void ground_set_cover(void *instance, engine_call *call);
void ground_set_heights(void *instance, engine_call *call);
void ground_set_shares(void *instance, engine_call *call);

/* tracks.c */
void ground_save(void *instance, engine_call *call);
void ground_load(void *instance, engine_call *call);
void ground_clear(void *instance, engine_call *call);
void ground_restart(void *instance, engine_call *call);
void ground_write_changes(void *instance, engine_call *call);
void ground_apply_changes(void *instance, engine_call *call);

/* presses.c */
void ground_press_capture(void *instance, engine_call *call);
void ground_press_shape(void *instance, engine_call *call);

/* coat.c. For the pages that are marked as changed. */
void ground_write_coat(ground *self, const dfx_cache *cache);
/* For a change of the base's revision that leaves the maps nearly right. They are then read one place an update. */
void ground_doubt_coat(ground *self, uint64_t revision, uint64_t new_revision);
void ground_doubt_a_page(dfx_cache *cache, ground_doubt *doubt);

/* caches.c */
void ground_drop_caches(ground *self);
void ground_update_cache(void *instance, engine_call *call);
void ground_take_changes(void *instance, engine_call *call);
void ground_read_table(void *instance, engine_call *call);
void ground_read_layer(void *instance, engine_call *call);

#endif
