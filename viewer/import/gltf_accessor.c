/* Accessors of any component type, strided or sparse, as floats. */
#include "base/memory.h"
#include "import/gltf.h"

#include <math.h>
#include <string.h>

enum { MAX_NUMBERS = 1 << 27 }; /* read from one file */

typedef struct elements {
    const uint8_t *start; /* NULL: they lie outside their view */
    size_t stride;
    size_t type;
    bool normalized;
} elements;

static size_t component_bytes(size_t type) {
    return type <= GLTF_UNSIGNED_BYTE ? 1 : type <= GLTF_UNSIGNED_SHORT ? 2 : 4;
}

/* `place` has a "bufferView" and perhaps a "byteOffset"; `format` has the "componentType". */
static elements locate(const gltf *asset, const cJSON *place, const cJSON *format, size_t count, int width) {
    const cJSON *view = gltf_item(&asset->views, gltf_child(place, "bufferView"));
    elements found = {.type = gltf_size(format, "componentType", 0),
                      .normalized = cJSON_IsTrue(gltf_child(format, "normalized"))};
    const size_t each = component_bytes(found.type) * (size_t)width, offset = gltf_size(place, "byteOffset", 0);
    found.stride = gltf_size(view, "byteStride", 0) ? gltf_size(view, "byteStride", 0) : each;
    if (view && count > 0 && found.type >= GLTF_BYTE && found.type <= GLTF_FLOAT &&
        offset + (count - 1) * found.stride + each <= gltf_size(view, "byteLength", 0)) {
        found.start = asset->binary + gltf_size(view, "byteOffset", 0) + offset;
    }
    return found;
}

static double component(elements from, size_t element, int index) {
    union {
        int8_t byte;
        int16_t half;
        uint32_t whole;
        float real;
    } bits = {.whole = 0};
    const size_t bytes = component_bytes(from.type);
    memcpy(&bits, from.start + element * from.stride + (size_t)index * bytes, bytes);
    switch (from.type) {
    case GLTF_FLOAT:
        return bits.real;
    case GLTF_BYTE:
        return from.normalized ? fmax(bits.byte / 127.0, -1) : bits.byte;
    case GLTF_SHORT:
        return from.normalized ? fmax(bits.half / 32767.0, -1) : bits.half;
    default:
        return from.normalized ? bits.whole / (ldexp(1, 8 * (int)bytes) - 1) : bits.whole;
    }
}

static void copy_element(elements from, size_t element, gltf_numbers *numbers, size_t to) {
    for (int i = 0; i < numbers->width; i++) {
        numbers->values[to * (size_t)numbers->width + (size_t)i] = (float)component(from, element, i);
    }
}

static bool read_dense(const gltf *asset, const cJSON *accessor, gltf_numbers *numbers) {
    const elements all = locate(asset, accessor, accessor, (size_t)numbers->count, numbers->width);
    for (size_t i = 0; all.start && i < (size_t)numbers->count; i++) {
        copy_element(all, i, numbers, i);
    }
    return all.start || !gltf_child(accessor, "bufferView");
}

static bool read_sparse(const gltf *asset, const cJSON *accessor, gltf_numbers *numbers) {
    const cJSON *sparse = gltf_child(accessor, "sparse"), *places = gltf_child(sparse, "indices");
    const size_t count = gltf_size(sparse, "count", 0);
    const elements indices = locate(asset, places, places, count, 1);
    const elements values = locate(asset, gltf_child(sparse, "values"), accessor, count, numbers->width);
    for (size_t i = 0; i < count; i++) {
        const double index = indices.start && values.start ? component(indices, i, 0) : -1;
        if (!(index >= 0 && index < numbers->count)) {
            return false;
        }
        copy_element(values, i, numbers, (size_t)index);
    }
    return true;
}

static int element_width(const cJSON *accessor) {
    static const char *const types[] = {[1] = "SCALAR", [2] = "VEC2", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
    for (int width = 0; width < COUNT_OF(types); width++) {
        if (types[width] && strcmp(gltf_text(accessor, "type", ""), types[width]) == 0) {
            return width;
        }
    }
    return 0;
}

static bool all_finite(const gltf_numbers *numbers) {
    for (int i = 0; i < numbers->count * numbers->width; i++) {
        if (!isfinite(numbers->values[i])) {
            return false;
        }
    }
    return true;
}

bool gltf_read(gltf *asset, const cJSON *index, int width, gltf_numbers *numbers) {
    const cJSON *accessor = gltf_item(&asset->accessors, index);
    *numbers = (gltf_numbers){.count = (int)gltf_size(accessor, "count", 0), .width = element_width(accessor)};
    if (numbers->count == 0 || numbers->width == 0 || (width && numbers->width != width)) {
        return fail(asset->why, "it is damaged: an accessor is missing, empty or of the wrong type.");
    }
    asset->numbers_read += (size_t)numbers->count * (size_t)numbers->width;
    if (asset->numbers_read > MAX_NUMBERS) {
        return fail(asset->why, "its meshes and clips hold more than the limit of %d numbers.", MAX_NUMBERS);
    }
    numbers->values = allocate(numbers->count * numbers->width, sizeof(float));
    if (!read_dense(asset, accessor, numbers) || !read_sparse(asset, accessor, numbers)) {
        return fail(asset->why, "it is damaged: accessor %d lies outside its buffer view.", index->valueint);
    }
    return all_finite(numbers) ||
           fail(asset->why, "it is damaged: accessor %d holds a number that is not finite.", index->valueint);
}
