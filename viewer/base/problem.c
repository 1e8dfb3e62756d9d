#include "base/problem.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

bool fail(problem *why, const char *format, ...) {
    problem latest;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(latest.text, sizeof latest.text, format, arguments);
    va_end(arguments);
    *why = latest;
    return false;
}

void tell(const char *format, ...) {
    problem line;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line.text, sizeof line.text, format, arguments);
    va_end(arguments);
    for (char *letter = line.text; *letter; letter++) {
        *letter = iscntrl((unsigned char)*letter) ? ' ' : *letter;
    }
    fprintf(stderr, "depthfx: %s\n", line.text);
}
