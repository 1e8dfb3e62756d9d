#include "base/file.h"

#include "base/memory.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

char *file_read(const char *path, int max_megabytes, size_t *bytes, problem *why) {
    struct stat facts;
    const bool found = stat(path, &facts) == 0;
    if (found && !S_ISREG(facts.st_mode)) {
        fail(why, "%s is not a regular file.", path);
        return NULL;
    }
    if (found && facts.st_size > (off_t)max_megabytes << 20) {
        fail(why, "%s is larger than the limit of %d MB.", path, max_megabytes);
        return NULL;
    }
    FILE *file = found ? fopen(path, "rb") : NULL;
    if (!file) {
        fail(why, "cannot read %s: %s.", path, strerror(errno));
        return NULL;
    }
    char *content = allocate((int)facts.st_size + 1, 1);
    *bytes = fread(content, 1, (size_t)facts.st_size, file);
    fclose(file);
    return content;
}

size_t byte_order_mark(const char *text, size_t bytes) {
    return bytes >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_beside(const char *file, const char *path) {
    const int folder = path[0] == '/' ? 0 : (int)(path_name(file) - file);
    char *joined = format_text("%.*s%s", folder, file, path);
    /* Files written on Windows name their neighbours with backslashes. */
    for (char *slash = strchr(joined + folder, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    return joined;
}

bool path_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}
