/* The readers of a scene file's parts. */
#ifndef VIEWER_SECTIONS_H
#define VIEWER_SECTIONS_H

#include "reader/keys.h"
#include "reader/reader.h"

typedef struct style_table {
    const char **names; /* the document's; the caller frees the array */
    dfx_style *styles;  /* the scene's */
    int count;
} style_table;

style_table read_styles(keys *top, scene *world);
void read_objects(keys *top, const style_table *styles, scene *world);
/* An object's "overlap" and "left_out". Call it once its colour is read. */
void read_overlap(keys *of, scene *world, scene_object *object);
/* An object's "snow" and "presses". */
void read_snow(keys *of, scene *world, scene_object *object);
void read_probes(keys *top, scene *world);

#endif
