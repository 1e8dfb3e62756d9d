/* Assimp gives a mesh one skin, so each other use of it gets a copy. */
#include "base/memory.h"
#include "import/job.h"

#include <string.h>

/* What a copy costs, counting a byte of its JSON as a vertex. */
static double weigh(const gltf *asset, const cJSON *mesh) {
    char *text = cJSON_PrintUnformatted(mesh);
    double weight = text ? (double)strlen(text) : INFINITY;
    free(text);
    const cJSON *primitive = NULL, *primitives = gltf_child(mesh, "primitives");
    cJSON_ArrayForEach (primitive, primitives) {
        const cJSON *position = gltf_child(gltf_child(primitive, "attributes"), "POSITION");
        const size_t vertices = gltf_size(gltf_item(&asset->accessors, position), "count", 0);
        const size_t corners = gltf_size(gltf_item(&asset->accessors, gltf_child(primitive, "indices")), "count", 0);
        const int targets = cJSON_GetArraySize(gltf_child(primitive, "targets"));
        weight += (double)vertices * (1 + targets / 4.0) + (double)corners / 16;
    }
    return weight;
}

bool gltf_separate_skins(gltf *asset) {
    cJSON *array = gltf_child(asset->root, "meshes");
    const gltf_list meshes = gltf_list_of(array);
    const cJSON **first_users = allocate(meshes.count, sizeof(const cJSON *));
    double weight = 0;
    for (int i = 0, count = meshes.count; i < asset->nodes.count && weight <= MAX_MODEL_VERTICES; i++) {
        cJSON *node = asset->nodes.items[i];
        const cJSON *index = gltf_child(node, "mesh"), *mesh = gltf_item(&meshes, index);
        if (!mesh) {
            continue;
        }
        if (!first_users[index->valueint]) {
            first_users[index->valueint] = node;
        }
        if (gltf_size(node, "skin", SIZE_MAX) != gltf_size(first_users[index->valueint], "skin", SIZE_MAX)) {
            weight += weigh(asset, mesh);
            cJSON_AddItemToArray(array, cJSON_Duplicate(mesh, true));
            gltf_set(node, "mesh", cJSON_CreateNumber(count++));
        }
    }
    free((void *)first_users);
    free(meshes.items);
    return weight <= MAX_MODEL_VERTICES ||
           fail(asset->why, "with a mesh for each skin, it has more than the limit of %d vertices.",
                MAX_MODEL_VERTICES);
}
