#include "draw/sunlight.h"

enum { SHADOW_MAP_SIZE = 2048 };

/* Follows the block of light.glsl. */
typedef struct light_block {
    mat4s shadow_transform;
    vec3s sun_direction;
    float shadow_texel;
    float sun[4], ambient[4], background[4], sky[4];
    float haze_density, unused[3];
} light_block;

void sunlight_init(sunlight *light, const scene *world) {
    light->size = 1;
    for (int i = 0; i < world->object_count; i++) {
        light->size = world->objects[i].unlit ? light->size : SHADOW_MAP_SIZE;
    }
    light->shadow_map = opengl_texture(GL_DEPTH_COMPONENT24, light->size, light->size);
    opengl_filter_linearly();
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    light->framebuffer = opengl_framebuffer(0, light->shadow_map);
}

void sunlight_free(sunlight *light) {
    glDeleteFramebuffers(1, &light->framebuffer);
    glDeleteTextures(1, &light->shadow_map);
    *light = (sunlight){0};
}

/* In steps, so that shadows hold still while the camera zooms. */
static float shadow_radius(const scene_camera *camera, float aspect) {
    const float radius = fmaxf(1.2f * camera_height_seen(camera) * fmaxf(aspect, 1), 6);
    return exp2f(ceilf(4 * log2f(radius)) / 4);
}

/* Looks down the sun's rays at the camera's target, from the camera's eye, moving in whole texels. */
static viewpoint from_the_sun(const scene_camera *camera, vec3s sun, float radius, float texel) {
    const vec3s up = fabsf(sun.y) > 0.99f ? VEC3(0, 0, -1) : VEC3(0, 1, 0);
    viewpoint made = {.eye = camera->position, .view = glms_look(VEC3(0, 0, 0), glms_vec3_negate(sun), up)};
    vec3s center = glms_mat4_mulv3(made.view, camera->target, 1);
    center = VEC3(texel * roundf(center.x / texel), texel * roundf(center.y / texel), center.z);
    center = glms_vec3_sub(center, glms_mat4_mulv3(made.view, camera->position, 1));
    made.projection = glms_ortho(center.x - radius, center.x + radius, center.y - radius, center.y + radius,
                                 -center.z - 4 * radius, -center.z + 4 * radius);
    return made;
}

static void draw_shadows(const sunlight *light, painter *brush) {
    glBindFramebuffer(GL_FRAMEBUFFER, light->framebuffer);
    glViewport(0, 0, light->size, light->size);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    glClearBufferfv(GL_DEPTH, 0, &(const float){1});
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(2, 2);
    painter_use(brush, "depth.glsl");
    for (int i = 0; light->size > 1 && i < brush->stage->actor_count; i++) {
        painter_draw(brush, &brush->stage->actors[i], PAINT_SOLID | PAINT_BOTH_SIDES);
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
}

void sunlight_prepare(sunlight *light, painter *brush, const scene_camera *camera, float aspect) {
    const scene *world = brush->stage->scene;
    const float radius = shadow_radius(camera, aspect);
    light_block block = {.sun_direction = glms_vec3_normalize(world->light.sun_direction),
                         .shadow_texel = 2 * radius / SHADOW_MAP_SIZE,
                         .haze_density = world->haze > 0 ? 1 / world->haze : 0};
    const viewpoint sun = from_the_sun(camera, block.sun_direction, radius, block.shadow_texel);
    block.shadow_transform = glms_mat4_mul(sun.projection, sun.view);
    color_copy(world->light.sun, block.sun);
    color_copy(world->light.ambient, block.ambient);
    color_copy(world->background, block.background);
    color_copy(color_or(world->sky, world->background), block.sky);
    painter_fill_block(brush, BLOCK_LIGHT, &block, sizeof block);
    painter_look_from(brush, &sun);
    draw_shadows(light, brush);
    glActiveTexture(GL_TEXTURE0 + UNIT_SHADOW);
    glBindTexture(GL_TEXTURE_2D, light->shadow_map);
}
