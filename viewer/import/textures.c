#include "import/textures.h"

#include "base/memory.h"
#include "import/import.h"
#include "model/shapes.h"

/* A ball gets the image once round, as a globe does. */
static void map_round(model_vertex *vertex, int index) {
    vertex->uv[0] = (float)(index % (ROUND_SIDES + 1)) / ROUND_SIDES;
    vertex->uv[1] = acosf(glm_clamp(vertex->normal.y, -1, 1)) / GLM_PIf;
}

/* Each face gets it whole, upright as seen from outside; a top has it upright as seen from +Z. */
static void map_flat(model_vertex *vertex) {
    const vec3s normal = vertex->normal;
    const vec3s down = fabsf(normal.y) > 0.5f ? VEC3(0, 0, normal.y) : VEC3(0, -1, 0);
    vertex->uv[0] = 0.5f + glms_vec3_dot(vertex->position, glms_vec3_cross(normal, down));
    vertex->uv[1] = 0.5f + glms_vec3_dot(vertex->position, down);
}

static bool has_clear_pixels(const model_image *image) {
    for (int i = 0; i < image->width * image->height; i++) {
        if (image->pixels[4 * i + 3] < 255) {
            return true;
        }
    }
    return false;
}

static void lay_image(model *made, const scene_object *object, model_image image) {
    model_mesh *mesh = &made->meshes[0];
    mesh->material.image = APPEND(made->images, made->image_count, image) + 1;
    mesh->material.alpha = has_clear_pixels(&image) ? ALPHA_BLENDED : ALPHA_OPAQUE;
    mesh->material.wrap[0] = mesh->material.wrap[1] = object->texture_repeat > 1 ? WRAP_REPEAT : WRAP_CLAMP;
    made->dye = rgb(0xffffff);
    for (int i = 0; i < mesh->vertex_count; i++) {
        model_vertex *vertex = &mesh->vertices[i];
        if (object->shape == SHAPE_SPHERE) {
            map_round(vertex, i);
        } else {
            map_flat(vertex);
        }
        vertex->uv[0] *= fmaxf(object->texture_repeat, 1);
        vertex->uv[1] *= fmaxf(object->texture_repeat, 1);
    }
}

bool import_textures(stage *set, problem *why) {
    /* Objects share a model only if they share its texture, and models are numbered in order of first use. */
    int seen = 0;
    for (int i = 0; i < set->actor_count; i++) {
        const scene_object *object = set->actors[i].object;
        if (set->actors[i].model < seen) {
            continue;
        }
        seen++;
        model_image image = {0};
        if (object->texture_file && !import_image_file(&image, object->texture_file, why)) {
            return fail(why, "%s.texture: %s", object->source, why->text);
        }
        if (image.pixels) {
            lay_image(set->models[set->actors[i].model], object, image);
        }
    }
    return true;
}
