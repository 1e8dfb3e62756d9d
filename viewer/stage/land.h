/* Terrain that streams, as an open world's does: a quadtree of chunks, finest round whoever needs it. Each chunk is one
 * mesh of the land's model, and one part of the base of any layer on it. No OpenGL here. */
#ifndef VIEWER_LAND_H
#define VIEWER_LAND_H

#include "model/model.h"
#include "scene/scene.h"

enum { LAND_QUADS = 32, LAND_SAMPLES = LAND_QUADS + 1, MAX_LAND_CHUNKS = 192 };

/* One of the 2^level by 2^level that the land divides into. */
typedef struct land_square {
    int level, column, row;
} land_square;

typedef struct land_chunk {
    land_square square;
    bool is_loaded;
    float heights[LAND_SAMPLES][LAND_SAMPLES];
} land_chunk;

typedef struct land {
    const scene_land *source;
    model *model;
    land_chunk chunks[MAX_LAND_CHUNKS];
} land;

/* Someone who needs the ground under them, relative to the land's middle. */
typedef struct land_visitor {
    vec3s position;
    bool looks_round; /* detail falls off gently with distance, as for a camera */
} land_visitor;

/* Makes an empty model the land's, with no chunk loaded. Release the result with free. */
land *land_create(const scene_land *source, model *made);

/* Loads and drops chunks. Those that change get the model's new revision. */
void land_stream(land *terrain, const land_visitor *visitors, int count);

/* Brings the field's base up to date with the chunks that changed after revision `since`. */
bool land_lay(const land *terrain, vec3s position, unsigned since, dfx_field *field);

#endif
