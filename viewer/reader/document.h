/* A parsed JSON file. Its first mistake is kept, with the file, line, column and key. */
#ifndef VIEWER_DOCUMENT_H
#define VIEWER_DOCUMENT_H

#include "base/problem.h"

#include <cjson/cJSON.h>

typedef struct document {
    const char *file;
    const char *text;
    size_t bytes;
    cJSON *root;
    problem *why;
    bool failed;
} document;

/* Close it whatever the answer. */
bool document_open(document *json, const char *file, const char *text, size_t bytes, problem *why);
void document_close(document *json);

/* Records a mistake at `item`, and returns false. */
bool document_refuse(document *json, const cJSON *item, const char *format, ...) __attribute__((format(printf, 3, 4)));

#endif
