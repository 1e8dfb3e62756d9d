/* Gives the painter its buffers and textures. */
#include "base/memory.h"
#include "draw/painter.h"

#include <stddef.h>

static GLuint make_buffer(GLenum target, const void *items, int count, size_t each, GLenum usage) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)((size_t)count * each), items, usage);
    return buffer;
}

static gpu_mesh upload_mesh(const model_mesh *mesh) {
    /* In the order of their locations in mesh.glsl. */
    static const struct {
        GLint count;
        GLenum type;
        size_t offset;
    } attributes[] = {{3, GL_FLOAT, offsetof(model_vertex, position)},
                      {3, GL_FLOAT, offsetof(model_vertex, normal)},
                      {2, GL_FLOAT, offsetof(model_vertex, uv)},
                      {4, GL_FLOAT, offsetof(model_vertex, color)},
                      {2, GL_FLOAT, offsetof(model_vertex, dye)},
                      {4, GL_FLOAT, offsetof(model_vertex, weights)},
                      {4, GL_UNSIGNED_BYTE, offsetof(model_vertex, joints)}};
    gpu_mesh made;
    glGenVertexArrays(1, &made.vertex_array);
    glBindVertexArray(made.vertex_array);
    made.vertices = make_buffer(GL_ARRAY_BUFFER, mesh->vertices, mesh->vertex_count, sizeof *mesh->vertices,
                                mesh->morph_count ? GL_DYNAMIC_DRAW : GL_STATIC_DRAW);
    made.indices =
        make_buffer(GL_ELEMENT_ARRAY_BUFFER, mesh->indices, mesh->index_count, sizeof *mesh->indices, GL_STATIC_DRAW);
    for (GLuint i = 0; i < COUNT_OF(attributes); i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribPointer(i, attributes[i].count, attributes[i].type, GL_FALSE, sizeof(model_vertex),
                              (const void *)attributes[i].offset); /* NOLINT(performance-no-int-to-ptr): GL's way */
    }
    glBindVertexArray(0);
    return made;
}

static GLuint upload_image(const model_image *image) {
    const GLuint texture = opengl_texture(GL_SRGB8_ALPHA8, image->width, image->height);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, image->width, image->height, GL_RGBA, GL_UNSIGNED_BYTE, image->pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return texture;
}

static GLuint upload_pattern(const scene_picture *picture) {
    const int count = 4 * picture->width * picture->height;
    const model_image image = {allocate(count, 1), picture->width, picture->height};
    for (int i = 0; i < count; i++) {
        image.pixels[i] = (uint8_t)(picture->pixels[i] >> 8);
    }
    const GLuint texture = upload_image(&image);
    opengl_filter_linearly();
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_REPEAT);
    free(image.pixels);
    return texture;
}

static gpu_model upload_model(const model *made) {
    gpu_model uploaded = {allocate(made->mesh_count, sizeof(gpu_mesh)), allocate(made->image_count, sizeof(GLuint)),
                          made->revision};
    for (int i = 0; i < made->mesh_count; i++) {
        uploaded.meshes[i] = upload_mesh(&made->meshes[i]);
    }
    for (int i = 0; i < made->image_count; i++) {
        uploaded.images[i] = upload_image(&made->images[i]);
    }
    return uploaded;
}

bool painter_init(painter *brush, const stage *set, problem *why) {
    *brush = (painter){.stage = set,
                       .models = allocate(set->model_count, sizeof *brush->models),
                       .instances = allocate(set->actor_count, sizeof *brush->instances)};
    programs_init(&brush->programs);
    glActiveTexture(GL_TEXTURE0 + UNIT_IMAGE);
    for (int i = 0; i < set->model_count; i++) {
        brush->models[i] = upload_model(set->models[i]);
    }
    for (int i = 0; i < set->actor_count; i++) {
        const scene_object *object = set->actors[i].object;
        if (object->instance_count) {
            brush->instances[i] = make_buffer(GL_ARRAY_BUFFER, object->instances, object->instance_count,
                                              sizeof *object->instances, GL_STATIC_DRAW);
        }
    }
    for (int i = 0; i < BLOCK_COUNT; i++) {
        const int matrices = i == BLOCK_JOINTS ? MAX_JOINTS : 4;
        brush->blocks[i] = make_buffer(GL_UNIFORM_BUFFER, NULL, matrices, sizeof(mat4s), GL_DYNAMIC_DRAW);
    }
    for (int i = 0; i < DFX_MAX_PATTERN_TEXTURES && set->scene->patterns[i].pixels; i++) {
        brush->patterns[i] = upload_pattern(&set->scene->patterns[i]);
    }
    brush->white = upload_image(&(model_image){(uint8_t[]){255, 255, 255, 255}, 1, 1});
    glGenVertexArrays(1, &brush->no_vertices);
    return glGetError() == GL_NO_ERROR ||
           fail(why, "the GPU could not hold the scene's meshes and textures. Use fewer or smaller ones.");
}

static void free_mesh(const gpu_mesh *mesh) {
    glDeleteVertexArrays(1, &mesh->vertex_array);
    glDeleteBuffers(1, &mesh->vertices);
    glDeleteBuffers(1, &mesh->indices);
}

void painter_refresh(painter *brush) {
    for (int i = 0; i < brush->stage->model_count; i++) {
        const model *made = brush->stage->models[i];
        gpu_model *uploaded = &brush->models[i];
        for (int mesh = 0; uploaded->revision != made->revision && mesh < made->mesh_count; mesh++) {
            if (made->meshes[mesh].revision > uploaded->revision) {
                free_mesh(&uploaded->meshes[mesh]);
                uploaded->meshes[mesh] = upload_mesh(&made->meshes[mesh]);
            }
        }
        uploaded->revision = made->revision;
    }
}

void painter_free(painter *brush) {
    if (!brush->stage) {
        return;
    }
    for (int i = 0; i < brush->stage->model_count; i++) {
        gpu_model *uploaded = &brush->models[i];
        for (int mesh = 0; mesh < brush->stage->models[i]->mesh_count; mesh++) {
            free_mesh(&uploaded->meshes[mesh]);
        }
        glDeleteTextures(brush->stage->models[i]->image_count, uploaded->images);
        free(uploaded->meshes);
        free(uploaded->images);
    }
    glDeleteBuffers(brush->stage->actor_count, brush->instances);
    glDeleteBuffers(BLOCK_COUNT, brush->blocks);
    glDeleteTextures(1, &brush->white);
    glDeleteTextures(DFX_MAX_PATTERN_TEXTURES, brush->patterns);
    glDeleteVertexArrays(1, &brush->no_vertices);
    programs_free(&brush->programs);
    free(brush->models);
    free(brush->instances);
    *brush = (painter){0};
}
