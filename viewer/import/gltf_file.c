/* The container: JSON and buffers, wherever they are stored. */
#include "base/file.h"
#include "base/memory.h"
#include "import/gltf.h"

#include <ctype.h>
#include <string.h>

enum { GLB_MAGIC = 0x46546c67, GLB_JSON = 0x4e4f534a, GLB_BINARY = 0x004e4942, GLB_HEADER = 12, CHUNK_HEADER = 8 };

typedef struct span {
    const char *start;
    size_t bytes;
} span;

static uint32_t word_at(const char *place) {
    uint32_t word = 0;
    memcpy(&word, place, sizeof word);
    return word;
}

static size_t padded(size_t bytes) {
    return (bytes + 3) / 4 * 4;
}

/* Empty if the file ends before the chunk does. */
static span chunk_at(span file, size_t offset) {
    if (offset + CHUNK_HEADER > file.bytes || word_at(file.start + offset) > file.bytes - offset - CHUNK_HEADER) {
        return (span){file.start, 0};
    }
    return (span){file.start + offset + CHUNK_HEADER, word_at(file.start + offset)};
}

char *gltf_uri_path(const char *file, const char *uri) {
    char *decoded = format_text("%s", uri), *to = decoded;
    for (const char *from = uri; *from; from++) {
        if (from[0] == '%' && isxdigit((unsigned char)from[1]) && isxdigit((unsigned char)from[2])) {
            *to++ = (char)strtol((const char[]){from[1], from[2], 0}, NULL, 16);
            from += 2;
        } else {
            *to++ = *from;
        }
    }
    *to = 0;
    char *path = path_beside(file, decoded);
    free(decoded);
    return path;
}

static char *decode_base64(const char *text, size_t *bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *decoded = allocate((int)strlen(text), 1);
    uint32_t bits = 0;
    int held = 0;
    *bytes = 0;
    for (const char *digit; *text && (digit = strchr(digits, *text)); text++) {
        bits = bits << 6 | (uint32_t)(digit - digits);
        held += 6;
        if (held >= 8) {
            held -= 8;
            decoded[(*bytes)++] = (char)(bits >> held);
        }
    }
    return decoded;
}

size_t gltf_append(gltf *asset, const void *content, size_t bytes) {
    const size_t start = asset->bytes;
    asset->bytes += padded(bytes);
    asset->binary = realloc(asset->binary, asset->bytes + 1);
    if (!asset->binary) {
        out_of_memory();
    }
    memcpy(asset->binary + start, content, bytes);
    memset(asset->binary + start + bytes, 0, padded(bytes) - bytes);
    return start;
}

/* Gives the buffer a "byteOffset" into the asset's binary. */
static bool load_buffer(gltf *asset, cJSON *buffer, const char *file, span content) {
    const char *uri = gltf_text(buffer, "uri", NULL);
    const size_t wanted = gltf_size(buffer, "byteLength", 0);
    char *loaded = NULL, *path = NULL;
    if (asset->bytes + wanted > (size_t)MAX_MODEL_MEGABYTES << 20) {
        return fail(asset->why, "its buffers are larger than the limit of %d MB.", MAX_MODEL_MEGABYTES);
    }
    if (uri && strncmp(uri, "data:", 5) == 0) {
        content.start = loaded = decode_base64(strchr(uri, ',') ? strchr(uri, ',') + 1 : "", &content.bytes);
    } else if (uri) {
        path = gltf_uri_path(file, uri);
        content.start = loaded = file_read(path, MAX_MODEL_MEGABYTES, &content.bytes, asset->why);
    }
    const bool whole = content.start && content.bytes >= wanted;
    if (whole) {
        gltf_set(buffer, "byteOffset", cJSON_CreateNumber((double)gltf_append(asset, content.start, wanted)));
    } else if (content.start) {
        fail(asset->why, "%s is cut short: it lacks some of its %zu bytes.", path ? path : "its buffer", wanted);
    }
    free(loaded);
    free(path);
    return whole;
}

static bool move_view(gltf *asset, cJSON *view, const gltf_list *buffers) {
    const cJSON *buffer = gltf_item(buffers, gltf_child(view, "buffer"));
    const size_t offset = gltf_size(view, "byteOffset", 0);
    if (!buffer || offset + gltf_size(view, "byteLength", 0) > gltf_size(buffer, "byteLength", 0)) {
        return fail(asset->why, "it is damaged: a buffer view lies outside its buffer.");
    }
    gltf_set(view, "buffer", cJSON_CreateNumber(0));
    gltf_set(view, "byteOffset", cJSON_CreateNumber((double)(gltf_size(buffer, "byteOffset", 0) + offset)));
    return true;
}

static bool join_buffers(gltf *asset, const char *file, span binary_chunk) {
    const gltf_list buffers = gltf_list_of(gltf_child(asset->root, "buffers"));
    bool sound = true;
    for (int i = 0; sound && i < buffers.count; i++) {
        sound = load_buffer(asset, buffers.items[i], file, binary_chunk);
    }
    for (int i = 0; sound && i < asset->views.count; i++) {
        sound = move_view(asset, asset->views.items[i], &buffers);
    }
    free(buffers.items);
    return sound;
}

static bool is_understood(const cJSON *extension) {
    static const char *const names[] = {
        "EXT_mesh_gpu_instancing", "KHR_draco_mesh_compression", "KHR_materials_pbrSpecularGlossiness",
        "KHR_materials_unlit",     "KHR_mesh_quantization",      "KHR_texture_transform"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(extension->valuestring, names[i]) == 0) {
            return true;
        }
    }
    return false;
}

/* Assimp reports success for extensions that it cannot read. */
static bool check_extensions(gltf *asset, const char *file) {
    const cJSON *name = NULL, *required = gltf_child(asset->root, "extensionsRequired");
    cJSON_ArrayForEach (name, required) {
        if (cJSON_IsString(name) && !is_understood(name)) {
            return fail(asset->why, "it needs the glTF extension %s, which the viewer cannot read. Export it without.",
                        name->valuestring);
        }
    }
    const cJSON *used = gltf_child(asset->root, "extensionsUsed");
    cJSON_ArrayForEach (name, used) {
        if (cJSON_IsString(name) && !is_understood(name)) {
            tell("warning: %s: it is shown without the glTF extension %s, which the viewer cannot read.", file,
                 name->valuestring);
        }
    }
    return true;
}

bool gltf_open(gltf *asset, const char *file, const char *content, size_t bytes, problem *why) {
    *asset = (gltf){.why = why};
    span json = {content, bytes}, binary = {content, 0};
    if (bytes >= GLB_HEADER && word_at(content) == GLB_MAGIC) {
        json = chunk_at((span){content, bytes}, GLB_HEADER);
        binary = chunk_at((span){content, bytes}, GLB_HEADER + CHUNK_HEADER + json.bytes);
    }
    asset->root = cJSON_ParseWithLength(json.start, json.bytes);
    if (!cJSON_IsObject(asset->root)) {
        return fail(why, "it is not glTF, or is cut short: its JSON cannot be read.");
    }
    if (gltf_text(gltf_child(asset->root, "asset"), "version", "")[0] != '2') {
        return fail(why, "it is not glTF 2. Export it again as glTF 2.0.");
    }
    asset->animations = cJSON_DetachItemFromObjectCaseSensitive(asset->root, "animations");
    asset->accessors = gltf_list_of(gltf_child(asset->root, "accessors"));
    asset->views = gltf_list_of(gltf_child(asset->root, "bufferViews"));
    asset->nodes = gltf_list_of(gltf_child(asset->root, "nodes"));
    asset->materials = gltf_list_of(gltf_child(asset->root, "materials"));
    return check_extensions(asset, file) && join_buffers(asset, file, binary);
}

void gltf_close(gltf *asset) {
    cJSON_Delete(asset->root);
    cJSON_Delete(asset->animations);
    free(asset->accessors.items);
    free(asset->views.items);
    free(asset->nodes.items);
    free(asset->materials.items);
    free(asset->binary);
    *asset = (gltf){0};
}

char *gltf_pack(const gltf *asset, size_t *bytes) {
    cJSON *buffer = cJSON_CreateObject(), *buffers = cJSON_CreateArray();
    cJSON_AddNumberToObject(buffer, "byteLength", (double)asset->bytes);
    cJSON_AddItemToArray(buffers, buffer);
    gltf_set(asset->root, "buffers", buffers);
    char *json = cJSON_PrintUnformatted(asset->root);
    if (!json) {
        out_of_memory();
    }
    const size_t text = strlen(json), second_chunk = GLB_HEADER + CHUNK_HEADER + padded(text);
    *bytes = second_chunk + CHUNK_HEADER + asset->bytes;
    const uint32_t header[] = {GLB_MAGIC, 2, (uint32_t)*bytes, (uint32_t)padded(text), GLB_JSON};
    const uint32_t binary_header[] = {(uint32_t)asset->bytes, GLB_BINARY};
    char *packed = allocate(1, *bytes);
    memset(packed, ' ', second_chunk);
    memcpy(packed, header, sizeof header);
    memcpy(packed + sizeof header, json, text); /* NOLINT(bugprone-not-null-terminated-result): a chunk has no zero */
    memcpy(packed + second_chunk, binary_header, sizeof binary_header);
    if (asset->binary) {
        memcpy(packed + second_chunk + CHUNK_HEADER, asset->binary, asset->bytes);
    }
    cJSON_free(json);
    return packed;
}
