/* An instance of the extension's class: the library's field, and its GPU cache for each camera. Each method is
 * documented in internal/ground/field.gd. */
#ifndef GODOT_GROUND_H
#define GODOT_GROUND_H

#include "engine.h"
#include "ground/cache.h"
#include "shared.h"

typedef struct ground {
    dfx_field *field;
    dfx_services services;
    dfx_cache *caches[DFX_GROUND_VIEWS]; /* NULL until they are first updated */
    float *faces;                        /* of the next part of the base: nine numbers each */
    size_t face_count;
} ground;

int64_t ground_whole(double number, double least, double most);

/* base.c */
void ground_add_faces(void *instance, engine_call *call);
void ground_set_part(void *instance, engine_call *call);
void ground_set_cover(void *instance, engine_call *call);
void ground_set_pose(void *instance, engine_call *call);
void ground_find_level(void *instance, engine_call *call);

/* presses.c */
void ground_press_capture(void *instance, engine_call *call);
void ground_press_shape(void *instance, engine_call *call);

/* caches.c */
void ground_drop_caches(ground *self);
void ground_update_cache(void *instance, engine_call *call);
void ground_take_changes(void *instance, engine_call *call);
void ground_read_table(void *instance, engine_call *call);
void ground_read_layer(void *instance, engine_call *call);

#endif
