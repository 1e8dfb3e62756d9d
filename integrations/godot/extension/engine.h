/* The little of Godot's extension interface that the add-on needs: one class, whose methods take and return numbers
 * and PackedByteArrays. Everything else is done in GDScript. */
#ifndef DFX_GODOT_ENGINE_H
#define DFX_GODOT_ENGINE_H

#include <stddef.h>
#include <stdint.h>

enum { ENGINE_MOST_NUMBERS = 16, ENGINE_MOST_BYTE_ARRAYS = 3 };

typedef struct engine_bytes {
    const uint8_t *data;
    size_t count;
} engine_bytes;

/* One call of a method. It returns null unless it sets a result. */
typedef struct engine_call {
    double numbers[ENGINE_MOST_NUMBERS];
    engine_bytes bytes[ENGINE_MOST_BYTE_ARRAYS];
    void *result;
} engine_call;

/* Its arguments are `byte_arrays` PackedByteArrays, then `numbers` finite numbers. */
typedef struct engine_method {
    const char *name;
    void (*run)(void *instance, engine_call *call);
    int byte_arrays;
    int numbers;
} engine_method;

/* A RefCounted. Its instances start as zeroed memory. */
typedef struct engine_class {
    const char *name;
    size_t instance_size;
    void (*release)(void *instance);
    engine_method *methods;
    size_t method_count;
} engine_class;

/* The class that the extension registers. */
extern const engine_class field_class;

void engine_return_number(engine_call *call, double number);

/* Returns room for the result, zeroed, or NULL when there is none. */
void *engine_return_bytes(engine_call *call, size_t count);
void engine_return_copy(engine_call *call, const void *memory, size_t count);

void engine_log_error(const char *message);

#endif
