/* The built-in scenes. */
#ifndef VIEWER_DEMOS_H
#define VIEWER_DEMOS_H

#include "scene/scene.h"

typedef struct demo {
    const char *name;
    const char *summary;
    void (*build)(scene *world); /* adds to a scene fresh from scene_init */
} demo;

extern const demo demos[];
extern const int demo_count;

/* NULL for an unknown name. */
const demo *demo_find(const char *name);

/* The scene that a lone model file is shown in. */
void demo_show_model(scene *world, const char *model_file);

void demo_see_through(scene *world);
void demo_outline(scene *world);
void demo_cut_out(scene *world);
void demo_water(scene *world);
void demo_night_vision(scene *world);
void demo_shield(scene *world);
void demo_soft_particles(scene *world);
void demo_snow(scene *world);
void demo_sand(scene *world);
void demo_valley(scene *world);

#endif
