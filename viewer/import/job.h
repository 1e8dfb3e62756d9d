/* One import under way, and its steps. */
#ifndef VIEWER_JOB_H
#define VIEWER_JOB_H

#include "import/gltf.h"
#include "model/model.h"

#include <assimp/scene.h>

enum { MAX_MODEL_VERTICES = 10000000, MAX_MODEL_PARTS = 100000 };

typedef struct named_node {
    const char *name;
    int node;
} named_node;

typedef struct import_job {
    const char *file;
    const struct aiScene *source;
    gltf *asset; /* NULL for other formats */
    model *made;
    problem *why;
    named_node *names; /* sorted */
    int name_count;
    struct image_use *images; /* each that was asked for, whether or not it loaded */
    int image_count;
} import_job;

/* A material, with the way to its image from a mesh's texture coordinates. */
typedef struct imported_material {
    model_material material;
    unsigned uv_set;
    mat3s uv_transform;
} imported_material;

/* An FBX or OBJ file, for aiReleaseImport. NULL on failure. */
const struct aiScene *read_classic_file(const char *name, problem *why);

/* In this order. */
bool import_nodes(import_job *job);
bool import_meshes(import_job *job);
void import_clips(import_job *job);
bool import_gltf_instances(import_job *job);
bool import_gltf_clips(import_job *job);

/* -1 if there is none. */
int find_node(const import_job *job, const char *name);
int find_gltf_node(const import_job *job, int index);

mat4s matrix_from_assimp(const struct aiMatrix4x4 *matrix);

/* One of the file's own notes, such as its units, if it has this type. */
const void *find_metadata(const import_job *job, const char *key, aiMetadataType type);

imported_material import_material(import_job *job, const struct aiMaterial *source);

/* Returns the image counted from 1, or 0 after a warning. `mask`, unless it is "", names the image of its alpha. */
int import_image(import_job *job, const char *name, const char *mask);
void forget_images(import_job *job);

#endif
