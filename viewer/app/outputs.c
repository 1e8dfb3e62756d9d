#include "app/outputs.h"

#include "base/file.h"
#include "base/memory.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool refuse(const char *path, problem *why) {
    return fail(why, "cannot write %s: %s.", path, strerror(errno));
}

bool outputs_check(const char *path, problem *why) {
    struct stat facts;
    if (stat(path, &facts) == 0) {
        return S_ISDIR(facts.st_mode) ? fail(why, "cannot write %s: it is a folder.", path)
                                      : access(path, W_OK) == 0 || refuse(path, why);
    }
    if (errno != ENOENT || !*path) {
        return refuse(path, why);
    }
    char *folder = path_beside(path, ".");
    const bool writable = access(folder, W_OK) == 0 || refuse(path, why);
    free(folder);
    return writable;
}

static bool write_and_close(FILE *file, const void *content, size_t bytes) {
    const bool written = file && fwrite(content, 1, bytes, file) == bytes;
    return file && fclose(file) == 0 && written;
}

bool outputs_write(outputs *all, const char *path, const void *content, size_t bytes, problem *why) {
    struct stat facts;
    if (!outputs_check(path, why)) {
        return false;
    }
    /* A pipe or a device, such as /dev/stdout, must be written to and not replaced. */
    if (stat(path, &facts) == 0 && !S_ISREG(facts.st_mode)) {
        return write_and_close(fopen(path, "wb"), content, bytes) || refuse(path, why);
    }
    draft_file file = {.path = realpath(path, NULL)};
    file.path = file.path ? file.path : format_text("%s", path);
    char *name = format_text(".depthfx-%ld-%d.part", (long)getpid(), all->count);
    file.draft = path_beside(file.path, name);
    free(name);
    APPEND(all->files, all->count, file);
    return write_and_close(fopen(file.draft, "wbx"), content, bytes) || refuse(path, why);
}

bool outputs_commit(outputs *all, problem *why) {
    for (int i = 0; i < all->count; i++) {
        if (rename(all->files[i].draft, all->files[i].path) != 0) {
            return refuse(all->files[i].path, why);
        }
    }
    return true;
}

void outputs_free(outputs *all) {
    for (int i = 0; i < all->count; i++) {
        remove(all->files[i].draft);
        free(all->files[i].draft);
        free(all->files[i].path);
    }
    free(all->files);
    *all = (outputs){0};
}
