/* The readers of a scene file's parts. */
#ifndef VIEWER_SECTIONS_H
#define VIEWER_SECTIONS_H

#include "reader/keys.h"
#include "reader/reader.h"

typedef struct style_table {
    const char **names;  /* the document's; the caller frees the array */
    dfx_style *styles;   /* the scene's */
    dfx_cutout *cutouts; /* the same; one with no size stands for none */
    int count;
} style_table;

style_table read_styles(keys *top, scene *world);
void read_objects(keys *top, const style_table *styles, scene *world);
/* An object's "overlap" and "left_out". Call it once its colour is read. */
void read_overlap(keys *of, scene *world, scene_object *object);
/* An object's "snow" and "presses". */
void read_snow(keys *of, scene *world, scene_object *object);
/* A layer's "weather" and "edits". Call it once its settings are read. */
void read_weather(keys *of, scene *world, scene_snow *layer);
/* An object's "height_map". Call it once its shape and size are read. */
void read_land(keys *of, scene *world, scene_object *object);
/* A key that names an image file. */
scene_picture read_picture(keys *of, const char *key, scene *world);
/* The top level's "up" and "units_per_meter". Call it before reading any other key. */
void read_axes(keys *top, scene *world);
void read_probes(keys *top, scene *world);

#endif
