/* A scene as plain data: what a scene file says, or a demo. Metres, seconds and degrees. */
#ifndef VIEWER_SCENE_H
#define VIEWER_SCENE_H

#include "base/color.h"
#include "scene/path.h"
#include "scene/picture.h"

#include <depthfx/cutout.h>
#include <depthfx/field_edit.h>
#include <depthfx/highlight.h>
#include <depthfx/overlap.h>
#include <depthfx/terrain.h>

struct model;

typedef enum scene_shape {
    SHAPE_BOX,
    SHAPE_SPHERE,
    SHAPE_CAPSULE,
    SHAPE_PLANE,
    SHAPE_FIGURE,
    SHAPE_TREE,
    SHAPE_PUFF,
    SHAPE_LAND,  /* from the object's land */
    SHAPE_MODEL, /* from the object's model_file */
    SHAPE_PROP   /* made by the object's build_prop */
} scene_shape;

typedef struct scene_camera {
    vec3s position, target, up;
    float fov;          /* vertical */
    float ortho_height; /* not 0: orthographic */
    float near, far;
} scene_camera;

typedef struct scene_light {
    vec3s sun_direction; /* towards the sun */
    color sun;
    color ambient; /* the light of the sky */
} scene_light;

/* One copy of an instanced object, relative to the object's position. */
typedef struct scene_instance {
    vec3s offset;
    float turn; /* about Y */
    float scale;
} scene_instance;

/* Rising, sinking and rocking, as on waves. */
typedef struct scene_bob {
    float height; /* above and below its place */
    float tilt;   /* at most, about each level axis */
    float period; /* 0: it holds still */
} scene_bob;

/* Terrain that streams. The object's position is its middle, at height 0. */
typedef struct scene_land {
    vec3s size;
    float finest; /* the spacing of its samples, at most, where someone is near */
    float (*height)(const struct scene_land *source, float x, float z);
    color (*paint)(vec3s point, vec3s normal); /* NULL: the object's colour */
    scene_picture height_map;
} scene_land;

typedef struct scene_weather {
    float time;
    float depth;
} scene_weather;

typedef enum scene_tool { TOOL_DIG, TOOL_HEAP, TOOL_SMOOTH, TOOL_CLEAR } scene_tool;

typedef struct scene_edit {
    float time;
    scene_tool tool;
    dfx_brush brush;
    float depth;  /* to dig */
    float volume; /* to heap */
} scene_edit;

/* A layer of snow, sand or mud on an object. */
typedef struct scene_snow {
    dfx_field_settings settings;
    color color;
    dfx_cover_rules rules;
    scene_picture thickness_map;  /* white for the full depth */
    scene_picture material_map;   /* red for mud, green for sand, blue for snow */
    const scene_weather *weather; /* in order of time, as are the edits */
    int weather_count;
    const scene_edit *edits;
    int edit_count;
    bool sprays;
} scene_snow;

typedef struct scene_probe {
    double point[3];
} scene_probe;

/* Zero selects each default. */
typedef struct scene_object {
    const char *name;
    const char *source; /* its place in a scene file, for messages */
    const char *model_file;
    void (*build_prop)(struct model *model);
    scene_shape shape;
    vec3s size;
    float height;
    vec3s position;
    vec3s rotation;
    bool faces_path;
    bool fits_demo; /* a model that is centred, sized and given a clip whatever its file is like */
    bool presses;
    bool rolls;      /* turns along its path like a ball of its height */
    bool both_sides; /* of a surface with overlap */
    bool left_out;   /* no surface overlaps with it */
    bool dry;        /* unseen; no surface with overlap is drawn inside it */
    bool unlit;
    bool blocks;
    bool cuttable;
    path path;
    const char *animation;
    const scene_instance *instances;
    int instance_count;
    float stride; /* not 0: the clip plays once for each this many metres that the model walks */
    color color;
    scene_bob bob;
    const char *texture_file;
    float texture_repeat;
    float alpha_cutoff;
    float style_dimming;
    const dfx_style *style;
    dfx_cutout *cutout; /* its style's, read every frame; the box and the id are filled in */
    const char *group;
    dfx_overlap *overlap; /* read every frame */
    scene_snow *snow;
    scene_land *land;
} scene_object;

typedef struct scene {
    scene_camera camera;
    scene_light light;
    color background;
    color sky;  /* given: the background shades to this overhead */
    float haze; /* not 0: lit things are half lost in the background at this distance */
    float intensity;
    scene_picture patterns[DFX_MAX_PATTERN_TEXTURES]; /* of its styles */
    float units_per_meter;                            /* of its file, and so of its report */
    scene_object *objects;
    int object_count;
    const scene_probe *probes;
    int probe_count;
    float head_start;      /* seconds for which things have been pressing when the scene begins */
    int head_start_stride; /* ticks that pass at a time in those seconds; 0 selects 1 */
    void **kept;
    int kept_count;
} scene;

/* From the bottom of the picture to its top, at the target. */
float camera_height_seen(const scene_camera *camera);

/* An empty scene with every default. */
void scene_init(scene *world);
void scene_free(scene *world);

/* The pointer lasts until the next object is added. */
scene_object *scene_add(scene *world, scene_object object);

/* The object with a preset of overlap, and with the colour, light and sides that suit it. */
scene_object scene_with_overlap(scene *world, scene_object object, dfx_overlap_preset preset);

/* Copies that last as long as the scene. */
void *scene_keep(scene *world, const void *items, int count, size_t each);
const char *scene_keep_text(scene *world, const char *text);
path scene_keep_path(scene *world, const path_key *keys, int count, bool loops);

#endif
