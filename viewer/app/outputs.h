/* Files that replace their old selves together, once a whole run has succeeded. */
#ifndef VIEWER_OUTPUTS_H
#define VIEWER_OUTPUTS_H

#include "base/problem.h"

#include <stddef.h>

typedef struct draft_file {
    char *path;
    char *draft; /* beside it */
} draft_file;

typedef struct outputs {
    draft_file *files;
    int count;
} outputs;

/* Whether a write is likely to succeed, so that a long run can fail at its start. */
bool outputs_check(const char *path, problem *why);

bool outputs_write(outputs *all, const char *path, const void *content, size_t bytes, problem *why);
bool outputs_commit(outputs *all, problem *why);

/* Removes what was not committed. */
void outputs_free(outputs *all);

#endif
