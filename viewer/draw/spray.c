#include "draw/spray.h"

#include "base/memory.h"
#include "base/random.h"

enum { MOST_GRAINS = 4096, MOST_GRAINS_A_PRESS = 128 };

#define GRAVITY 9.8f
#define GRAINS_A_CUBIC_METRE 30000.0f /* at a metre a second */

typedef struct grain {
    vec3s start, velocity;
    double born;
    float life, radius;
    bool is_powder;
} grain;

/* The attributes of viewer/shaders/spray.glsl. */
typedef struct sprite {
    vec3s center;
    float radius;
    float opacity, softness;
} sprite;

struct spray_cloud {
    grain grains[MOST_GRAINS]; /* a ring */
    int next;
    float owed; /* the part of a grain that earlier presses left over */
    uint32_t seed;
};

struct spray {
    const stage *stage;
    spray_cloud cloud;
    sprite sprites[MOST_GRAINS];
    GLuint vertex_array, buffer;
};

static grain throw_grain(uint32_t *seed, const dfx_displacement *moved, float speed) {
    const float angle = random_between(seed, 0, 2 * GLM_PIf), away = moved->radius * random_between(seed, 0.5f, 1.1f);
    const float outwards = speed * random_between(seed, 0.1f, 0.5f), carried = random_between(seed, 0.3f, 1.2f);
    const float upwards = (1 + 0.6f * speed) * random_between(seed, 0.4f, 1.3f), size = random_between(seed, 0, 1);
    const bool is_powder = random_between(seed, 0, 1) < 0.2f && moved->preset != DFX_FIELD_MUD;
    return (grain){.start = VEC3((float)moved->position[0] + away * cosf(angle), (float)moved->position[1],
                                 (float)moved->position[2] + away * sinf(angle)),
                   .velocity = VEC3(carried * moved->velocity[0] + outwards * cosf(angle), upwards,
                                    carried * moved->velocity[2] + outwards * sinf(angle)),
                   .life = is_powder ? 0.7f : 2.3f * upwards / GRAVITY,
                   .radius = is_powder ? 0.04f + 0.05f * size : 0.004f + 0.011f * size * size * size,
                   .is_powder = is_powder};
}

static void throw_grains(void *user, const dfx_displacement *moved) {
    spray *thrown = user;
    const float speed = fminf(glms_vec3_norm(VEC3(moved->velocity[0], moved->velocity[1], moved->velocity[2])), 3);
    thrown->cloud.owed = fminf(thrown->cloud.owed + moved->volume * speed * GRAINS_A_CUBIC_METRE, MOST_GRAINS_A_PRESS);
    const int count = (int)thrown->cloud.owed;
    thrown->cloud.owed -= (float)count;
    for (int i = 0; i < count; i++) {
        grain *next = &thrown->cloud.grains[thrown->cloud.next];
        *next = throw_grain(&thrown->cloud.seed, moved, speed);
        next->born = thrown->stage->time - moved->age;
        thrown->cloud.next = (thrown->cloud.next + 1) % MOST_GRAINS;
    }
}

spray *spray_create(dfx_field *field, const stage *set) {
    spray *thrown = allocate(1, sizeof *thrown);
    thrown->stage = set;
    thrown->cloud.seed = 1;
    dfx_field_set_listener(field, throw_grains, thrown);
    glGenVertexArrays(1, &thrown->vertex_array);
    glBindVertexArray(thrown->vertex_array);
    glGenBuffers(1, &thrown->buffer);
    glBindBuffer(GL_ARRAY_BUFFER, thrown->buffer);
    for (GLuint i = 0; i < 2; i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribDivisor(i, 1);
        glVertexAttribPointer(i, i == 0 ? 4 : 2, GL_FLOAT, GL_FALSE, sizeof(sprite),
                              (const void *)(i * sizeof(float[4]))); /* NOLINT(performance-no-int-to-ptr): GL's way */
    }
    return thrown;
}

void spray_free(spray *thrown) {
    if (thrown) {
        glDeleteVertexArrays(1, &thrown->vertex_array);
        glDeleteBuffers(1, &thrown->buffer);
    }
    free(thrown);
}

spray_cloud *spray_copy_cloud(const spray *thrown) {
    spray_cloud *copy = allocate(1, sizeof *copy);
    *copy = thrown->cloud;
    return copy;
}

void spray_set_cloud(spray *thrown, const spray_cloud *cloud) {
    thrown->cloud = *cloud;
}

/* Crumbs fall back; the air stops powder, which spreads and thins. */
static sprite sprite_of(const grain *flying, float age, vec3s eye) {
    const float spent = age / flying->life;
    const float way = flying->is_powder ? (1 - expf(-9 * age)) / 9 : age;
    const vec3s moved = glms_vec3_add(glms_vec3_scale(flying->velocity, way),
                                      VEC3(0, flying->is_powder ? 0 : -GRAVITY / 2 * age * age, 0));
    const vec3s center = glms_vec3_add(glms_vec3_sub(flying->start, eye), moved);
    if (flying->is_powder) {
        return (sprite){center, flying->radius * (0.5f + spent), 0.22f * (1 - spent) * fminf(10 * spent, 1), 1};
    }
    return (sprite){center, flying->radius, fminf(5 * (1 - spent), 1), 0};
}

void spray_draw(spray *thrown, painter *brush, color albedo, int height) {
    int count = 0;
    for (const grain *flying = thrown->cloud.grains; flying < thrown->cloud.grains + MOST_GRAINS; flying++) {
        const float age = (float)(thrown->stage->time - flying->born);
        if (age > 0 && age < flying->life) {
            thrown->sprites[count++] = sprite_of(flying, age, brush->viewpoint.eye);
        }
    }
    if (count == 0) {
        return;
    }
    const GLuint program = painter_use(brush, "spray.glsl");
    glUniform3fv(glGetUniformLocation(program, "spray_color"), 1, albedo.rgba);
    glUniform1f(glGetUniformLocation(program, "pixel_size"), 2 / (brush->viewpoint.projection.m11 * (float)height));
    glBindVertexArray(thrown->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, thrown->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)((size_t)count * sizeof(sprite)), thrown->sprites, GL_STREAM_DRAW);
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(GL_FALSE);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}
