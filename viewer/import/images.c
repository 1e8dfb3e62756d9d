/* A model's images, inside its file or beside it. */
#include "base/file.h"
#include "base/memory.h"
#include "import/import.h"
#include "import/job.h"

#include <stb/stb_image.h>
#include <string.h>
#include <unistd.h>

enum { MAX_IMAGE_SIDE = 8192 };

typedef struct image_use {
    char *name, *mask;
    int image;
} image_use;

typedef struct decoded_image {
    model_image image; /* no pixels: it could not be read */
    bool has_alpha;
} decoded_image;

static const char *last_part(const char *name) {
    const char *backslash = strrchr(path_name(name), '\\');
    return backslash ? backslash + 1 : path_name(name);
}

/* Assimp names a glTF file's own images "*0", "*1"..., and an FBX file's by their old paths. */
static const struct aiTexture *find_embedded(const import_job *job, const char *name) {
    for (unsigned i = 0; i < job->source->mNumTextures; i++) {
        const struct aiTexture *texture = job->source->mTextures[i];
        if (name[0] == '*' ? strtoul(name + 1, NULL, 10) == i
                           : !job->asset && strcmp(last_part(texture->mFilename.data), last_part(name)) == 0) {
            return texture;
        }
    }
    return NULL;
}

/* FBX and OBJ files often hold a path on their author's disk, with the image shipped beside them. */
static char *find_file(const import_job *job, const char *name) {
    char *path = job->asset ? gltf_uri_path(job->file, name) : path_beside(job->file, name);
    char *beside = path_beside(job->file, last_part(name));
    const bool moved = access(path, F_OK) != 0 && access(beside, F_OK) == 0;
    free(moved ? path : beside);
    return moved ? beside : path;
}

static decoded_image decode(const void *content, size_t bytes, const char *name, problem *why) {
    decoded_image found = {0};
    model_image *image = &found.image;
    int channels = 0;
    stbi_info_from_memory(content, (int)bytes, &image->width, &image->height, &channels);
    if (image->width > MAX_IMAGE_SIDE || image->height > MAX_IMAGE_SIDE) {
        fail(why, "%s is %dx%d, and the limit is %d pixels a side.", name, image->width, image->height, MAX_IMAGE_SIDE);
        return found;
    }
    image->pixels = stbi_load_from_memory(content, (int)bytes, &image->width, &image->height, &channels, 4);
    found.has_alpha = channels % 2 == 0;
    if (!image->pixels) {
        fail(why, "%s is damaged, or is not PNG, JPEG, TGA or BMP.", name);
    }
    return found;
}

static decoded_image decode_file(const char *file, problem *why) {
    size_t bytes = 0;
    char *content = file_read(file, MAX_MODEL_MEGABYTES, &bytes, why);
    const decoded_image found = content ? decode(content, bytes, file, why) : (decoded_image){0};
    free(content);
    return found;
}

bool import_image_file(model_image *image, const char *file, problem *why) {
    *image = decode_file(file, why).image;
    return image->pixels != NULL;
}

static decoded_image load(const import_job *job, const char *name) {
    const struct aiTexture *embedded = find_embedded(job, name);
    decoded_image found = {0};
    problem why;
    if (embedded) {
        found = decode(embedded->pcData, embedded->mWidth, "an image inside it", &why);
    } else {
        char *path = find_file(job, name);
        found = decode_file(path, &why);
        free(path);
    }
    if (!found.image.pixels) {
        tell("warning: %s: %s The model is drawn without that texture.", job->file, why.text);
    }
    return found;
}

static void apply_mask(model_image *image, decoded_image mask) {
    for (int y = 0; mask.image.pixels && y < image->height; y++) {
        const uint8_t *row = &mask.image.pixels[4 * (y * mask.image.height / image->height) * mask.image.width];
        for (int x = 0; x < image->width; x++) {
            const uint8_t *pixel = &row[4 * (x * mask.image.width / image->width)];
            image->pixels[4 * (y * image->width + x) + 3] = pixel[mask.has_alpha ? 3 : 0];
        }
    }
    free(mask.image.pixels);
}

int import_image(import_job *job, const char *name, const char *mask) {
    for (int i = 0; i < job->image_count; i++) {
        if (strcmp(job->images[i].name, name) == 0 && strcmp(job->images[i].mask, mask) == 0) {
            return job->images[i].image;
        }
    }
    image_use use = {format_text("%s", name), format_text("%s", mask), 0};
    model_image image = load(job, name).image;
    if (image.pixels) {
        if (*mask && strcmp(mask, name) != 0) {
            apply_mask(&image, load(job, mask));
        }
        use.image = APPEND(job->made->images, job->made->image_count, image) + 1;
    }
    APPEND(job->images, job->image_count, use);
    return use.image;
}

void forget_images(import_job *job) {
    for (int i = 0; i < job->image_count; i++) {
        free(job->images[i].name);
        free(job->images[i].mask);
    }
    free(job->images);
}
