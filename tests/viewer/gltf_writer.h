/* Writes tiny glTF files for tests. JSON is written with ' for ". */
#ifndef TESTS_GLTF_WRITER_H
#define TESTS_GLTF_WRITER_H

#include <stddef.h>

/* Every file begins with a square from (0, 0, 0) to (1, 1, 0) that faces +Z, as accessors 0 (positions), 1 (indices)
 * and 2 (texture coordinates, upright). */
#define SQUARE_WITH(attributes, more) "{'attributes': {'POSITION': 0" attributes "}, 'indices': 1" more "}"
#define SQUARE_MESH "'meshes': [{'primitives': [" SQUARE_WITH("", "") "]}]"
#define ROOT_NODE "'scenes': [{'nodes': [0]}]"

void begin_gltf(void);

/* Accessors are numbered on from 3, in the order of these calls. Accessor N has buffer view N to itself. `format` is
 * the rest of its JSON. */
void add_accessor(const char *format, const void *content, size_t bytes);
void add_floats(const char *type, int width, const float *values, size_t bytes);

#define ADD_FLOATS(type, width, ...)                                                                                   \
    add_floats(type, width, (const float[]){__VA_ARGS__}, sizeof(const float[]){__VA_ARGS__})

/* `members` is the top level but for accessors and buffers. The buffer of model.gltf is the file "a buffer.bin". */
void write_gltf(const char *members);

/* As model.glb, with the last `missing_bytes` cut off. */
void write_glb(const char *members, size_t missing_bytes);

/* Two pixels square: red and green above, blue and clear below. */
void write_swatch(const char *file);

#endif
