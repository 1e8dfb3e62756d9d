/* A hero who shows through walls, with an outline, in a forward renderer that draws straight to its window. */
#include "game/game.h"

#include <depthfx/depthfx.h>
#include <string.h>

static const dfx_style hero_style = {.size = sizeof(dfx_style),
                                     .fill_color = {1, 0.3f, 0, 1},
                                     .pattern = DFX_PATTERN_CHECKER,
                                     .outline_color = {1, 1, 1, 1},
                                     .hidden_outline_color = {1, 0.3f, 0, 1}};

int main(int count, char **arguments) {
    game *g = game_open(count, arguments);
    glUseProgram(game_program("mesh.vert.glsl", "lit.frag.glsl", NULL));

    dfx_gl *fx = NULL;
    dfx_gl_create(&(dfx_gl_desc){.size = sizeof(dfx_gl_desc), .loader = g->loader}, &fx);

    while (game_next_frame(g)) {
        game_draw_floor(g);
        game_draw_props(g);
        game_draw_hero(g);

        dfx_gl_frame frame = {.size = sizeof frame, .viewport = {0, 0, g->width, g->height}};
        memcpy(frame.view, g->view, sizeof frame.view);
        memcpy(frame.projection, g->projection, sizeof frame.projection);

        dfx_subject hero = {.size = sizeof hero};
        memcpy(hero.min, g->hero_min, sizeof hero.min);
        memcpy(hero.max, g->hero_max, sizeof hero.max);

        dfx_gl_begin_frame(fx, &frame);
        if (dfx_gl_begin_subject(fx, &hero_style, &hero)) {
            game_draw_hero(g); /* the game's own draw calls, unchanged */
            dfx_gl_end_subject(fx);
        }
        dfx_gl_end_frame(fx);
    }
    dfx_gl_destroy(fx);
    return game_close(g);
}
