/* Meshes, materials, a node tree and clips, whether made in code or read from a file. No OpenGL here. */
#ifndef VIEWER_MODEL_H
#define VIEWER_MODEL_H

#include "base/color.h"
#include "base/geometry.h"

enum { MAX_JOINTS = 256 }; /* in one mesh: what the smallest uniform block holds */

typedef struct model_vertex {
    vec3s position;
    vec3s normal;   /* zero: the face's own */
    float uv[2];    /* from the image's top left */
    float color[4]; /* linear */
    float dye;      /* how far the object's colour tints it */
    float sway;     /* how far the wind moves it along each axis, at most */
    float weights[4];
    uint8_t joints[4];
} model_vertex;

typedef enum alpha_mode { ALPHA_OPAQUE, ALPHA_CUTOUT, ALPHA_BLENDED } alpha_mode;
typedef enum wrap_mode { WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR } wrap_mode;

typedef struct model_image {
    uint8_t *pixels; /* sRGB and alpha, top row first */
    int width, height;
} model_image;

typedef struct model_material {
    color color;
    color emission;
    int image; /* counted from 1; 0 for none */
    wrap_mode wrap[2];
    bool pixelated;
    alpha_mode alpha;
    float cutoff;
    bool two_sided;
    bool foliage; /* both sides share the normal, and light comes through */
    bool unlit;
    bool sprite; /* its XY plane turns to face the camera */
} model_material;

typedef struct model_joint {
    int node;
    mat4s inverse_bind;
    bounds reach; /* of the vertices that it moves, at rest */
} model_joint;

/* What one morph target adds to one vertex. */
typedef struct morph_offset {
    vec3s position, normal;
} morph_offset;

typedef struct model_mesh {
    model_vertex *vertices;
    uint32_t *indices;
    int vertex_count, index_count;
    model_material material;
    model_joint *joints;
    int joint_count;
    morph_offset *morphs; /* vertex_count for each target */
    float *rest_weights;
    int morph_count;
    bounds reach;       /* at rest, in any wind */
    vec3s *morph_reach; /* each target's largest offsets */
    unsigned revision;  /* the model's, when this mesh was last replaced */
} model_mesh;

/* Parents come before their children. */
typedef struct model_node {
    int parent; /* -1 for none */
    mat4s rest;
    vec3s translation, scale; /* `rest` in parts, for clips that move only some */
    versors rotation;
} model_node;

/* A mesh at a node. */
typedef struct model_part {
    int mesh, node;
} model_part;

typedef enum track_target { TRACK_TRANSLATION, TRACK_ROTATION, TRACK_SCALE, TRACK_WEIGHTS } track_target;
typedef enum track_curve { CURVE_LINEAR, CURVE_STEP, CURVE_CUBIC } track_curve;

typedef struct model_track {
    int node;
    track_target target;
    track_curve curve;
    int key_count;
    int width;     /* numbers in one value */
    float *times;  /* seconds */
    float *values; /* for each key a value; if cubic, a tangent in, a value and a tangent out */
} model_track;

typedef struct model_clip {
    char *name;
    float duration;
    model_track *tracks;
    int track_count;
} model_clip;

enum { MAX_FEET = 4 };

/* A capsule that hangs from a node, down its Y. */
typedef struct model_foot {
    int node;
    float radius, length;
} model_foot;

typedef struct model {
    model_mesh *meshes;
    model_image *images;
    model_node *nodes;
    model_part *parts;
    model_clip *clips;
    int mesh_count, image_count, node_count, part_count, clip_count;
    color dye;                 /* for objects with no colour; white unless given */
    vec3s size;                /* the extents that an object's size replaces */
    bool is_figure;            /* its nodes are the joints of support/figure.h */
    model_foot feet[MAX_FEET]; /* if there are any, they press in place of its drawn shape */
    int foot_count;
    unsigned revision; /* grows when a mesh is replaced */
} model;

static inline const model_mesh *model_part_mesh(const model *made, int part) {
    return &made->meshes[made->parts[part].mesh];
}

/* From its translation, rotation and scale. */
mat4s node_matrix(const model_node *node);

/* Works out the reach of meshes and joints, and `size` unless it is set. Call it once the model is complete. */
void model_measure(model *made);
void model_free(model *made);

#endif
