/* The viewer's memory. Running out of it ends the program with a message, so nothing here returns NULL. */
#ifndef VIEWER_MEMORY_H
#define VIEWER_MEMORY_H

#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

/* Zeroed. Release it with free. */
void *allocate(int count, size_t each) __attribute__((returns_nonnull));
void *duplicate(const void *items, int count, size_t each) __attribute__((returns_nonnull));
char *format_text(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));

_Noreturn void out_of_memory(void);

/* Makes room for one more item in an array that began as NULL and has only grown this way. */
void *grow(void *items, int count, size_t each) __attribute__((returns_nonnull));

/* Appends one item, given as an expression that does not read `array`. */
#define APPEND(array, count, ...)                                                                                      \
    ((array) = grow(array, count, sizeof *(array)), (array)[count] = (__VA_ARGS__), (count)++)

#endif
