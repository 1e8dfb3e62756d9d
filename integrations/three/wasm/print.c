/* Stands in for C's printf, which would be a tenth of a module. src/core/format.js does the work. */
#include "layout.h"

#include <stdarg.h>
#include <stdio.h>

IMPORT(page, format) int page_format(char *to, size_t room, const char *format, va_list arguments);

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
int vsnprintf(char *restrict to, size_t room, const char *restrict format, va_list arguments) {
    return page_format(to, room, format, arguments);
}

int snprintf(char *restrict to, size_t room, const char *restrict format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = page_format(to, room, format, arguments);
    va_end(arguments);
    return length;
}

/* The library prints only for a host with no log, and the page has one. */
int fprintf(FILE *restrict file, const char *restrict format, ...) {
    (void)file;
    (void)format;
    return 0;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
