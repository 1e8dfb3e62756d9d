/* Foam, added to a water shader that the game already had: shaders/water.frag.glsl gains one line. */
#include "game/game.h"

#include <depthfx/depthfx.h>
#include <string.h>

static void draw_water(const game *g, GLuint program) {
    glUseProgram(program);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDepthMask(GL_FALSE);
    game_draw_box(g, (const float[]){0, 0.45f, 0}, (const float[]){13.9f, 0.001f, 8.9f},
                  (const float[]){0.01f, 0.16f, 0.4f});
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

int main(int count, char **arguments) {
    game *g = game_open(count, arguments);
    GLuint lit = game_program("mesh.vert.glsl", "lit.frag.glsl", NULL);
    GLuint water = game_program("mesh.vert.glsl", "water.frag.glsl", dfx_glsl_source("depthfx/overlap.glsl"));

    dfx_gl *fx = NULL;
    dfx_gl_create(&(dfx_gl_desc){.size = sizeof(dfx_gl_desc), .loader = g->loader}, &fx);

    dfx_overlap foam = {.size = sizeof foam};
    dfx_overlap_set_preset(&foam, DFX_OVERLAP_WATER);
    foam.distance = 0.42f; /* this pool is knee-deep */
    foam.pattern_size = 0.22f;
    foam.clarity = 2;

    while (game_next_frame(g)) {
        glUseProgram(lit);
        game_draw_floor(g);
        game_draw_props(g);
        game_draw_hero(g);

        dfx_gl_frame frame = {.size = sizeof frame, .viewport = {0, 0, g->width, g->height}};
        memcpy(frame.view, g->view, sizeof frame.view);
        memcpy(frame.projection, g->projection, sizeof frame.projection);
        dfx_gl_snapshot_depth(fx, &frame);

        foam.time = g->time;
        dfx_gl_set_overlap(fx, water, &foam);
        draw_water(g, water);
    }
    dfx_gl_destroy(fx);
    return game_close(g);
}
