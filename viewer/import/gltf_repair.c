/* Assimp 5.2 finds joints by name, copies integer attributes as if they were floats, and trusts counts and links. */
#include "base/memory.h"
#include "import/gltf.h"

#include <string.h>

enum { MAX_NODE_DEPTH = 500 };

static void name_by_index(const gltf_list *list) {
    for (int i = 0; i < list->count; i++) {
        char *name = format_text("%d", i);
        gltf_set(list->items[i], "name", cJSON_CreateString(name));
        free(name);
    }
}

static bool find_parents(const gltf *asset, int *parents) {
    for (int i = 0; i < asset->nodes.count; i++) {
        const cJSON *child = NULL, *children = gltf_child(asset->nodes.items[i], "children");
        cJSON_ArrayForEach (child, children) {
            if (!gltf_item(&asset->nodes, child) || parents[child->valueint]) {
                return fail(asset->why, "it is damaged: a child of node %d is missing, or has two parents.", i);
            }
            parents[child->valueint] = i + 1;
        }
    }
    return true;
}

static bool check_tree(const gltf *asset) {
    int *parents = allocate(asset->nodes.count, sizeof *parents); /* counted from 1 */
    bool sound = find_parents(asset, parents);
    for (int i = 0; sound && i < asset->nodes.count; i++) {
        int depth = 0;
        for (int above = parents[i]; above && depth <= MAX_NODE_DEPTH; above = parents[above - 1]) {
            depth++;
        }
        sound = depth <= MAX_NODE_DEPTH ||
                fail(asset->why, "its nodes form a loop, or nest deeper than the limit of %d.", MAX_NODE_DEPTH);
    }
    free(parents);
    return sound;
}

/* A file may leave out its scenes, or which is the first. Assimp then shows nothing. */
static void choose_scene(const gltf *asset) {
    if (gltf_child(asset->root, "scenes") && !gltf_child(asset->root, "scene")) {
        gltf_set(asset->root, "scene", cJSON_CreateNumber(0));
    }
}

static void store_floats(gltf *asset, cJSON *accessor, gltf_numbers numbers) {
    const size_t bytes = (size_t)numbers.count * (size_t)numbers.width * sizeof(float);
    cJSON *view = cJSON_CreateObject();
    cJSON_AddNumberToObject(view, "buffer", 0);
    cJSON_AddNumberToObject(view, "byteOffset", (double)gltf_append(asset, numbers.values, bytes));
    cJSON_AddNumberToObject(view, "byteLength", (double)bytes);
    gltf_set(accessor, "bufferView", cJSON_CreateNumber(asset->views.count));
    gltf_set(accessor, "componentType", cJSON_CreateNumber(GLTF_FLOAT));
    cJSON_DeleteItemFromObjectCaseSensitive(accessor, "byteOffset");
    cJSON_DeleteItemFromObjectCaseSensitive(accessor, "normalized");
    cJSON_DeleteItemFromObjectCaseSensitive(accessor, "sparse");
    cJSON_AddItemToArray(gltf_child(asset->root, "bufferViews"), view);
    gltf_list_add(&asset->views, view);
}

/* The numbers in one element of an attribute that the viewer uses, 0 if that varies, or -1 for any other. */
static int attribute_width(const char *name) {
    static const struct {
        const char *prefix;
        int width;
    } used[] = {{"POSITION", 3}, {"NORMAL", 3}, {"TEXCOORD_", 2}, {"COLOR_0", 0}, {"JOINTS_", 4}, {"WEIGHTS_", 4}};
    for (int i = 0; name && i < COUNT_OF(used); i++) {
        if (strncmp(name, used[i].prefix, strlen(used[i].prefix)) == 0) {
            return used[i].width;
        }
    }
    return -1;
}

static bool repair_attribute(gltf *asset, const cJSON *attribute, size_t vertex_count) {
    cJSON *accessor = gltf_item(&asset->accessors, attribute);
    gltf_numbers numbers;
    bool sound = gltf_read(asset, attribute, attribute_width(attribute->string), &numbers);
    if (sound && (size_t)numbers.count != vertex_count) {
        sound = fail(asset->why, "it is damaged: a mesh has %zu vertices, but %d of %s.", vertex_count, numbers.count,
                     attribute->string);
    }
    const bool plain = gltf_size(accessor, "componentType", 0) == GLTF_FLOAT && gltf_child(accessor, "bufferView") &&
                       !gltf_child(accessor, "sparse");
    if (sound && !plain && strncmp(attribute->string, "JOINTS_", 7) != 0) {
        store_floats(asset, accessor, numbers);
    }
    free(numbers.values);
    return sound;
}

static bool repair_attributes(gltf *asset, cJSON *attributes, size_t vertex_count) {
    for (cJSON *attribute = attributes ? attributes->child : NULL, *next = NULL; attribute; attribute = next) {
        next = attribute->next;
        if (attribute_width(attribute->string) < 0) {
            cJSON_Delete(cJSON_DetachItemViaPointer(attributes, attribute));
        } else if (!repair_attribute(asset, attribute, vertex_count)) {
            return false;
        }
    }
    return true;
}

static bool repair_primitive(gltf *asset, const cJSON *primitive) {
    cJSON *attributes = gltf_child(primitive, "attributes"), *target = NULL;
    const cJSON *positions = gltf_item(&asset->accessors, gltf_child(attributes, "POSITION"));
    const cJSON *indices = gltf_child(primitive, "indices"), *targets = gltf_child(primitive, "targets");
    const size_t vertex_count = gltf_size(positions, "count", 0);
    if (!positions) {
        return fail(asset->why, "it is damaged: a mesh has no POSITION.");
    }
    bool sound = true;
    if (!gltf_extension(primitive, "KHR_draco_mesh_compression")) {
        gltf_numbers numbers = {0};
        sound =
            repair_attributes(asset, attributes, vertex_count) && (!indices || gltf_read(asset, indices, 1, &numbers));
        for (int i = 0; sound && i < numbers.count; i++) {
            sound = numbers.values[i] < (float)vertex_count ||
                    fail(asset->why, "it is damaged: a triangle uses a vertex that its mesh lacks.");
        }
        free(numbers.values);
    }
    cJSON_ArrayForEach (target, targets) {
        sound = sound && repair_attributes(asset, target, vertex_count);
    }
    return sound;
}

static void add_identity_bind(gltf *asset, cJSON *skin, int joints) {
    const gltf_numbers matrices = {allocate(joints, 16 * sizeof(float)), joints, 16};
    for (int i = 0; i < 16 * joints; i++) {
        matrices.values[i] = i % 16 % 5 == 0;
    }
    cJSON *accessor = cJSON_CreateObject();
    cJSON_AddNumberToObject(accessor, "count", joints);
    cJSON_AddStringToObject(accessor, "type", "MAT4");
    store_floats(asset, accessor, matrices);
    gltf_set(skin, "inverseBindMatrices", cJSON_CreateNumber(asset->accessors.count));
    cJSON_AddItemToArray(gltf_child(asset->root, "accessors"), accessor);
    gltf_list_add(&asset->accessors, accessor);
    free(matrices.values);
}

static bool repair_skin(gltf *asset, cJSON *skin) {
    const int joints = cJSON_GetArraySize(gltf_child(skin, "joints"));
    if (!gltf_child(skin, "inverseBindMatrices")) {
        add_identity_bind(asset, skin, joints);
    }
    gltf_numbers matrices;
    const bool read = gltf_read(asset, gltf_child(skin, "inverseBindMatrices"), 16, &matrices);
    free(matrices.values);
    return read && (matrices.count >= joints || fail(asset->why, "it is damaged: a skin lacks some bind matrices."));
}

bool gltf_repair(gltf *asset) {
    if (asset->accessors.count == 0 || asset->views.count == 0) {
        return fail(asset->why, "it has no triangles to draw.");
    }
    name_by_index(&asset->nodes);
    name_by_index(&asset->materials);
    choose_scene(asset);
    bool sound = check_tree(asset);
    cJSON *item = NULL, *meshes = gltf_child(asset->root, "meshes"), *skins = gltf_child(asset->root, "skins");
    cJSON_ArrayForEach (item, meshes) {
        const cJSON *primitive = NULL, *primitives = gltf_child(item, "primitives");
        cJSON_ArrayForEach (primitive, primitives) {
            sound = sound && repair_primitive(asset, primitive);
        }
    }
    cJSON_ArrayForEach (item, skins) {
        sound = sound && repair_skin(asset, item);
    }
    return sound && gltf_separate_skins(asset);
}
