#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

_Noreturn void out_of_memory(void) {
    fputs("depthfx: out of memory.\n", stderr);
    exit(1);
}

static void *checked(void *memory) {
    if (!memory) {
        out_of_memory();
    }
    return memory;
}

void *allocate(int count, size_t each) {
    return checked(calloc(count > 0 ? (size_t)count : 1, each));
}

void *duplicate(const void *items, int count, size_t each) {
    void *copy = allocate(count, each);
    return count > 0 ? memcpy(copy, items, (size_t)count * each) : copy;
}

char *format_text(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int bytes = vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = allocate(bytes, 1);
    va_start(arguments, format);
    vsnprintf(text, (size_t)bytes, format, arguments);
    va_end(arguments);
    return text;
}

void *grow(void *items, int count, size_t each) {
    const int full = (count & (count - 1)) == 0; /* the capacity is the next power of two */
    return full ? checked(realloc(items, (count ? 2 * (size_t)count : 1) * each)) : items;
}
