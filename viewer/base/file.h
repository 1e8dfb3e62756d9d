/* Reading files, and paths. */
#ifndef VIEWER_FILE_H
#define VIEWER_FILE_H

#include "base/problem.h"

#include <stddef.h>

/* The whole file with a zero after it, for the caller to free. NULL if it is unreadable or past `max_megabytes`. */
char *file_read(const char *path, int max_megabytes, size_t *bytes, problem *why);

/* The length of the one that UTF-8 text starts with, or 0. */
size_t byte_order_mark(const char *text, size_t bytes);

/* Where `path` leads from the folder that holds `file`. The caller frees it. */
char *path_beside(const char *file, const char *path);

const char *path_name(const char *path);

/* Ignores case. `extension` includes its dot. */
bool path_has_extension(const char *path, const char *extension);

#endif
