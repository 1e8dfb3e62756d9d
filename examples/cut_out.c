/* A wall that opens round the hero: shaders/wall.frag.glsl gains one line. */
#include "game/game.h"

#include <depthfx/depthfx.h>
#include <string.h>

static void draw_hero(void *user, uint32_t index) {
    (void)index;
    game_draw_hero(user);
}

static void draw_wall(void *user) {
    game_draw_box(user, (const float[]){0, 1.75f, 1.4f}, (const float[]){7, 3.5f, 0.35f},
                  (const float[]){0.42f, 0.4f, 0.37f});
}

/* The back faces, a little nearer than they are, so that they cover the floor where the wall stands on it. */
static void draw_caps(game *g) {
    glCullFace(GL_FRONT);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(-0.01f, -4);
    draw_wall(g);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glCullFace(GL_BACK);
}

int main(int count, char **arguments) {
    game *g = game_open(count, arguments);
    GLuint lit = game_program("mesh.vert.glsl", "lit.frag.glsl", NULL);
    GLuint wall = game_program("mesh.vert.glsl", "wall.frag.glsl", dfx_glsl_source("depthfx/cutout.glsl"));
    glEnable(GL_CULL_FACE);

    dfx_gl *fx = NULL;
    dfx_gl_create(&(dfx_gl_desc){.size = sizeof(dfx_gl_desc), .loader = g->loader}, &fx);

    while (game_next_frame(g)) {
        dfx_gl_frame frame = {.size = sizeof frame, .viewport = {0, 0, g->width, g->height}};
        memcpy(frame.view, g->view, sizeof frame.view);
        memcpy(frame.projection, g->projection, sizeof frame.projection);
        glUseProgram(lit);

        dfx_cutout hero = {.size = sizeof hero, .id = 1, .radius = 1.5f};
        memcpy(hero.min, g->hero_min, sizeof hero.min);
        memcpy(hero.max, g->hero_max, sizeof hero.max);
        const dfx_cutouts all = {sizeof all, g->time_step, &hero, 1, draw_hero, draw_wall, .user = g};
        dfx_gl_update_cutouts(fx, &frame, &all);
        dfx_gl_set_cutouts(fx, wall, 0);

        game_draw_floor(g);
        game_draw_hero(g);
        glUseProgram(wall);
        draw_wall(g);
        if (dfx_gl_count_holes(fx, 0) > 0) {
            draw_caps(g);
        }
    }
    dfx_gl_destroy(fx);
    return game_close(g);
}
