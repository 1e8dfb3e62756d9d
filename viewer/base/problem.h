/* What went wrong, in words for the user. */
#ifndef VIEWER_PROBLEM_H
#define VIEWER_PROBLEM_H

#include <stdbool.h>

typedef struct problem {
    char text[2048];
} problem;

/* Sets the text, which may quote the old one, and returns false. */
bool fail(problem *why, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Prints "depthfx: ..." on standard error, with control characters from users' files made harmless. */
void tell(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
