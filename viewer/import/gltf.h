/* A glTF or GLB file's own JSON and numbers, for the parts of it that Assimp loses or misreads. */
#ifndef VIEWER_GLTF_H
#define VIEWER_GLTF_H

#include "base/problem.h"

#include <cjson/cJSON.h>
#include <stdint.h>

enum { MAX_MODEL_MEGABYTES = 512 };

enum { GLTF_BYTE = 5120, GLTF_UNSIGNED_BYTE = 5121, GLTF_SHORT = 5122, GLTF_UNSIGNED_SHORT = 5123, GLTF_FLOAT = 5126 };

typedef struct gltf_list {
    cJSON **items;
    int count;
} gltf_list;

typedef struct gltf {
    cJSON *root;
    cJSON *animations; /* taken out of `root` */
    gltf_list accessors, views, nodes, materials;
    uint8_t *binary; /* every buffer, end to end; the views are changed to match */
    size_t bytes;
    size_t numbers_read;
    problem *why;
} gltf;

/* An accessor's content. The caller frees `values`. */
typedef struct gltf_numbers {
    float *values;
    int count, width;
} gltf_numbers;

/* `content` is the file's. Close it whatever the answer. */
bool gltf_open(gltf *asset, const char *file, const char *content, size_t bytes, problem *why);
void gltf_close(gltf *asset);

/* One GLB file with all of the buffers, for the caller to free. */
char *gltf_pack(const gltf *asset, size_t *bytes);

/* Adds to `binary`, and returns where. */
size_t gltf_append(gltf *asset, const void *content, size_t bytes);

/* Changes the asset so that Assimp reads it rightly, or refuses it. Nodes and materials get their index as name. */
bool gltf_repair(gltf *asset);

/* For gltf_repair: afterwards no mesh is used with two skins, or both with one and without. */
bool gltf_separate_skins(gltf *asset);

/* `index` is the JSON number that names an accessor. Its elements must have `width` numbers, or any if that is 0. */
bool gltf_read(gltf *asset, const cJSON *index, int width, gltf_numbers *numbers);

/* The file that a URI leads to from `file`, for the caller to free. */
char *gltf_uri_path(const char *file, const char *uri);

/* These take NULL, and give NULL or `otherwise` for what is absent or of another type. */
cJSON *gltf_child(const cJSON *object, const char *key);
cJSON *gltf_extension(const cJSON *object, const char *name);
cJSON *gltf_item(const gltf_list *list, const cJSON *index);
const char *gltf_text(const cJSON *object, const char *key, const char *otherwise);
size_t gltf_size(const cJSON *object, const char *key, size_t otherwise);

/* Leaves `values` as they are unless the key holds `count` numbers. */
void gltf_floats(const cJSON *object, const char *key, float *values, int count);

/* Adds or replaces. The object takes `value` over. */
void gltf_set(cJSON *object, const char *key, cJSON *value);

/* The caller frees its `items`. */
gltf_list gltf_list_of(const cJSON *array);
void gltf_list_add(gltf_list *list, cJSON *item);

#endif
