#include "gltf_writer.h"

#include "program.h"

#include <stb/stb_image_write.h>
#include <stdio.h>

static struct {
    char accessors[4096], views[4096], buffer[4096];
    size_t bytes;
    int count;
} draft;

void add_accessor(const char *format, const void *content, size_t bytes) {
    const char *comma = draft.count ? "," : "";
    const size_t accessors = strlen(draft.accessors), views = strlen(draft.views);
    snprintf(draft.accessors + accessors, sizeof draft.accessors - accessors, "%s{'bufferView': %d, %s}", comma,
             draft.count++, format);
    snprintf(draft.views + views, sizeof draft.views - views, "%s{'buffer': 0, 'byteOffset': %zu, 'byteLength': %zu}",
             comma, draft.bytes, bytes);
    assert_true(draft.bytes + bytes < sizeof draft.buffer);
    memcpy(draft.buffer + draft.bytes, content, bytes);
    draft.bytes += (bytes + 3) / 4 * 4;
}

void add_floats(const char *type, int width, const float *values, size_t bytes) {
    char format[128];
    snprintf(format, sizeof format, "'componentType': 5126, 'type': '%s', 'count': %zu", type,
             bytes / sizeof *values / (size_t)width);
    add_accessor(format, values, bytes);
}

void begin_gltf(void) {
    memset(&draft, 0, sizeof draft);
    ADD_FLOATS("VEC3", 3, 0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0);
    add_accessor("'componentType': 5121, 'type': 'SCALAR', 'count': 6", (const uint8_t[]){0, 1, 2, 0, 2, 3}, 6);
    ADD_FLOATS("VEC2", 2, 0, 1, 1, 1, 1, 0, 0, 0);
}

static void write_json(const char *members, const char *uri) {
    write_scene("model.gltf",
                "{'asset': {'version': '2.0'}, %s, 'accessors': [%s], 'bufferViews': [%s],"
                "'buffers': [{%s'byteLength': %zu}]}",
                members, draft.accessors, draft.views, uri, draft.bytes);
}

void write_gltf(const char *members) {
    write_json(members, "'uri': 'a%20buffer.bin', ");
    write_bytes("a buffer.bin", draft.buffer, draft.bytes);
}

void write_glb(const char *members, size_t missing_bytes) {
    static char file[16384];
    write_json(members, "");
    const char *json = read_text("model.gltf");
    const uint32_t text = (strlen(json) + 3) / 4 * 4, whole = 28 + text + draft.bytes;
    memcpy(file, (const uint32_t[]){0x46546c67, 2, whole, text, 0x4e4f534a}, 20);
    snprintf(file + 20, sizeof file - 20, "%-*s", (int)text, json);
    memcpy(file + 20 + text, (const uint32_t[]){draft.bytes, 0x004e4942}, 8);
    memcpy(file + 28 + text, draft.buffer, draft.bytes);
    write_bytes("model.glb", file, whole - missing_bytes);
}

void write_swatch(const char *file) {
    static const uint8_t pixels[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 0};
    assert_true(stbi_write_png(file, 2, 2, 4, pixels, 0));
}
