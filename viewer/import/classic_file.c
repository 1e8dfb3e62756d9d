/* FBX and OBJ files, which Assimp opens through here: it misreads a byte-order mark, and keeps quiet about a material
 * file that is missing. */
#include "base/file.h"
#include "base/memory.h"
#include "import/job.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <string.h>

typedef struct open_file {
    struct aiFile calls; /* first, so that Assimp's pointer to it is one to the whole */
    char *content;
    size_t bytes, place;
} open_file;

typedef struct file_system {
    struct aiFileIO calls; /* first, likewise */
    bool found_materials;
    problem lost_materials;
} file_system;

static size_t read_items(struct aiFile *calls, char *to, size_t each, size_t count) {
    open_file *file = (open_file *)calls;
    const size_t left = each ? (file->bytes - file->place) / each : 0, taken = count < left ? count : left;
    memcpy(to, file->content + file->place, taken * each);
    file->place += taken * each;
    return taken;
}

static size_t place_in(struct aiFile *calls) {
    return ((open_file *)calls)->place;
}

static size_t size_of(struct aiFile *calls) {
    return ((open_file *)calls)->bytes;
}

static enum aiReturn seek(struct aiFile *calls, size_t offset, enum aiOrigin origin) {
    open_file *file = (open_file *)calls;
    const size_t place = offset + (origin == aiOrigin_CUR ? file->place : origin == aiOrigin_END ? file->bytes : 0);
    if (place > file->bytes) {
        return aiReturn_FAILURE;
    }
    file->place = place;
    return aiReturn_SUCCESS;
}

static struct aiFile *open_for_reading(struct aiFileIO *calls, const char *name, const char *mode) {
    (void)mode;
    file_system *files = (file_system *)calls;
    open_file file = {
        .calls = {.ReadProc = read_items, .TellProc = place_in, .FileSizeProc = size_of, .SeekProc = seek}};
    problem why = {""};
    file.content = file_read(name, MAX_MODEL_MEGABYTES, &file.bytes, &why);
    if (path_has_extension(name, ".mtl")) {
        files->found_materials |= file.content != NULL;
        files->lost_materials = files->lost_materials.text[0] ? files->lost_materials : why;
    }
    if (!file.content) {
        return NULL;
    }
    const size_t mark = byte_order_mark(file.content, file.bytes);
    file.bytes -= mark;
    memmove(file.content, file.content + mark, file.bytes);
    return duplicate(&file, 1, sizeof file);
}

static void close_file(struct aiFileIO *files, struct aiFile *calls) {
    (void)files;
    free(((open_file *)calls)->content);
    free(calls);
}

const struct aiScene *read_classic_file(const char *name, problem *why) {
    file_system files = {.calls = {.OpenProc = open_for_reading, .CloseProc = close_file}};
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
    const struct aiScene *source = aiImportFileExWithProperties(name, aiProcess_Triangulate, &files.calls, settings);
    aiReleasePropertyStore(settings);
    if (!source) {
        fail(why, "Assimp cannot read it: %s", aiGetErrorString());
    } else if (files.lost_materials.text[0] && !files.found_materials) {
        tell("warning: %s: %s The model is drawn without its materials.", name, files.lost_materials.text);
    }
    return source;
}
