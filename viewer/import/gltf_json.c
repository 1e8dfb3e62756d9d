/* Looking things up in a glTF file's JSON, which may be anything. */
#include "base/memory.h"
#include "import/gltf.h"

#include <limits.h>

cJSON *gltf_child(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

cJSON *gltf_extension(const cJSON *object, const char *name) {
    return gltf_child(gltf_child(object, "extensions"), name);
}

cJSON *gltf_item(const gltf_list *list, const cJSON *index) {
    return cJSON_IsNumber(index) && index->valueint >= 0 && index->valueint < list->count ? list->items[index->valueint]
                                                                                          : NULL;
}

const char *gltf_text(const cJSON *object, const char *key, const char *otherwise) {
    const char *text = cJSON_GetStringValue(gltf_child(object, key));
    return text ? text : otherwise;
}

size_t gltf_size(const cJSON *object, const char *key, size_t otherwise) {
    const cJSON *item = gltf_child(object, key);
    if (!cJSON_IsNumber(item)) {
        return otherwise;
    }
    return item->valueint < 0 ? INT_MAX : (size_t)item->valueint;
}

void gltf_floats(const cJSON *object, const char *key, float *values, int count) {
    const cJSON *list = gltf_child(object, key);
    if (cJSON_GetArraySize(list) != count) {
        return;
    }
    for (const cJSON *item = list->child; item; item = item->next) {
        *values++ = (float)item->valuedouble;
    }
}

void gltf_set(cJSON *object, const char *key, cJSON *value) {
    cJSON_DeleteItemFromObjectCaseSensitive(object, key);
    if (!cJSON_IsObject(object) || !cJSON_AddItemToObject(object, key, value)) {
        cJSON_Delete(value);
    }
}

void gltf_list_add(gltf_list *list, cJSON *item) {
    list->items = grow(list->items, list->count, sizeof(cJSON *));
    list->items[list->count++] = item;
}

gltf_list gltf_list_of(const cJSON *array) {
    gltf_list list = {0};
    for (cJSON *item = cJSON_IsArray(array) ? array->child : NULL; item; item = item->next) {
        gltf_list_add(&list, item);
    }
    return list;
}
