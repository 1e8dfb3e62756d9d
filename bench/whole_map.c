#include "whole_map.h"

#include "opengl.h"

#include <cglm/cglm.h>

enum { MAP_SIDE = 1024 };

#define MAP_REACH 10.24f /* so that the map's texels are the field's 2 cm */

typedef struct whole_map {
    bench_draw_actors draw;
    void *user;
    bench_target actors, terrain, heights[2];
    GLuint terrain_program, press_program, blur_program;
} whole_map;

static void capture_maps(const whole_map *scene) {
    mat4 view, world_to_clip;
    glm_lookat((vec3){0, -BENCH_CAPTURE_HEIGHT, 0}, (vec3){0, 0, 0}, (vec3){0, 0, 1}, view);
    glm_ortho(-MAP_REACH, MAP_REACH, -MAP_REACH, MAP_REACH, 0, 2 * BENCH_CAPTURE_HEIGHT, world_to_clip);
    glm_mat4_mul(world_to_clip, view, world_to_clip);
    glEnable(GL_DEPTH_TEST);
    bench_target_bind(&scene->actors);
    glClear(GL_DEPTH_BUFFER_BIT);
    scene->draw(scene->user, world_to_clip[0]);
    /* The ground is one quad, the cheapest that it could be. */
    bench_target_bind(&scene->terrain);
    glClear(GL_DEPTH_BUFFER_BIT);
    glUseProgram(scene->terrain_program);
    bench_draw_screen();
    glDisable(GL_DEPTH_TEST);
}

static void update_map(void *user) {
    whole_map *scene = user;
    capture_maps(scene);
    const GLuint inputs[] = {scene->actors.depth, scene->terrain.depth, scene->heights[0].color};
    for (GLuint unit = 0; unit < 3; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, inputs[unit]);
    }
    bench_target_bind(&scene->heights[1]);
    glUseProgram(scene->press_program);
    bench_draw_screen();
    glBindTexture(GL_TEXTURE_2D, scene->heights[1].color);
    bench_target_bind(&scene->heights[0]);
    glUseProgram(scene->blur_program);
    bench_draw_screen();
    glActiveTexture(GL_TEXTURE0);
}

static GLuint map_program(const char *fragment) {
    static const char *const samplers[] = {"u_actors", "u_terrain", "u_heights"};
    const GLuint program = bench_program("screen.vert.glsl", fragment, NULL);
    for (int unit = 0; unit < 3; unit++) {
        glUniform1i(glGetUniformLocation(program, samplers[unit]), unit);
    }
    return program;
}

bench_time bench_time_whole_map(bench *run, bench_draw_actors draw, void *user) {
    whole_map *scene = &(whole_map){.draw = draw, .user = user};
    scene->actors = bench_target_make(MAP_SIDE, MAP_SIDE, 0, GL_DEPTH_COMPONENT16);
    scene->terrain = bench_target_make(MAP_SIDE, MAP_SIDE, 0, GL_DEPTH_COMPONENT16);
    for (int i = 0; i < 2; i++) {
        scene->heights[i] = bench_target_make(MAP_SIDE, MAP_SIDE, GL_R16, 0);
    }
    scene->terrain_program = map_program("nothing.frag.glsl");
    scene->press_program = map_program("map_press.frag.glsl");
    scene->blur_program = map_program("map_blur.frag.glsl");
    const bench_time taken = bench_time_gl(run, update_map, scene);
    glDeleteProgram(scene->terrain_program);
    glDeleteProgram(scene->press_program);
    glDeleteProgram(scene->blur_program);
    bench_target_free(&scene->actors);
    bench_target_free(&scene->terrain);
    bench_target_free(&scene->heights[0]);
    bench_target_free(&scene->heights[1]);
    return taken;
}
