#include "import/import.h"

#include "base/file.h"
#include "base/memory.h"
#include "import/job.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <string.h>

static bool is_gltf(const char *file) {
    return path_has_extension(file, ".gltf") || path_has_extension(file, ".glb");
}

bool import_knows(const char *file) {
    return is_gltf(file) || path_has_extension(file, ".fbx") || path_has_extension(file, ".obj");
}

static const struct aiScene *read_gltf(import_job *job, const char *content, size_t bytes) {
    if (!gltf_open(job->asset, job->file, content, bytes, job->why) || !gltf_repair(job->asset)) {
        return NULL;
    }
    char *packed = gltf_pack(job->asset, &bytes);
    const struct aiScene *source = aiImportFileFromMemory(packed, (unsigned)bytes, aiProcess_Triangulate, "glb");
    free(packed);
    if (!source) {
        fail(job->why, "Assimp cannot read it: %s", aiGetErrorString());
    }
    return source;
}

static bool convert(import_job *job) {
    if (!job->source->mRootNode) {
        return fail(job->why, "it has no triangles to draw.");
    }
    if (!import_nodes(job) || !import_meshes(job)) {
        return false;
    }
    if (job->asset) {
        return import_gltf_instances(job) && import_gltf_clips(job);
    }
    import_clips(job);
    return true;
}

static bool check_content(const char *content, size_t bytes, problem *why) {
    static const char lfs_pointer[] = "version https://git-lfs";
    if (strncmp(content, lfs_pointer, strlen(lfs_pointer)) == 0) {
        return fail(why, "it is only a Git LFS pointer. Run \"git lfs pull\" to get the model.");
    }
    if (strncmp(content, "\xff\xfe", 2) == 0 || strncmp(content, "\xfe\xff", 2) == 0) {
        return fail(why, "it is UTF-16 text. Save it as UTF-8.");
    }
    return bytes > 0 || fail(why, "the file is empty.");
}

bool import_model(model *made, const char *file, problem *why) {
    if (!import_knows(file)) {
        return fail(why, "%s: a model's name ends in .gltf, .glb, .fbx or .obj.", file);
    }
    size_t bytes = 0;
    char *content = file_read(file, MAX_MODEL_MEGABYTES, &bytes, why);
    if (!content) {
        return false;
    }
    gltf asset = {0};
    import_job job = {.file = file, .asset = is_gltf(file) ? &asset : NULL, .made = made, .why = why};
    if (check_content(content, bytes, why)) {
        job.source = job.asset ? read_gltf(&job, content, bytes) : read_classic_file(file, why);
    }
    free(content);
    const bool sound = job.source && convert(&job);
    aiReleaseImport(job.source);
    gltf_close(&asset);
    forget_images(&job);
    free(job.names);
    if (!sound) {
        return fail(why, "%s: %s", file, why->text);
    }
    model_measure(made);
    return true;
}
