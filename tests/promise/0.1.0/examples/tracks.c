/* A hero who leaves footprints in the library's ready snow. */
#include "game/game.h"

#include <depthfx/depthfx.h>
#include <string.h>

int main(int count, char **arguments) {
    game *g = game_open(count, arguments);
    glUseProgram(game_program("mesh.vert.glsl", "lit.frag.glsl", NULL));

    dfx_gl *fx = NULL;
    dfx_field *snow = NULL;
    dfx_gl_ground *ground = NULL;
    dfx_gl_create(&(dfx_gl_desc){.size = sizeof(dfx_gl_desc), .loader = g->loader}, &fx);
    dfx_field_create(&(dfx_field_settings){.size = sizeof(dfx_field_settings), .depth = 0.1f}, NULL, &snow);
    dfx_gl_create_ground(fx, snow, NULL, &ground);

    while (game_next_frame(g)) {
        dfx_field_advance(snow, g->time_step);
        dfx_actor hero = {.size = sizeof hero, .id = 1};
        memcpy(hero.min, g->hero_min, sizeof hero.min);
        memcpy(hero.max, g->hero_max, sizeof hero.max);
        dfx_capture_camera below = {.size = sizeof below};
        if (dfx_gl_begin_actor(ground, &hero, &below)) {
            game_draw_hero_from(g, below.view, below.projection); /* as for a shadow map */
            dfx_gl_end_actor(ground);
        }
        dfx_ground_view view = {.size = sizeof view, .center = {g->camera[0], g->camera[1], g->camera[2]}};
        dfx_gl_update_ground(ground, &view);

        game_draw_hero(g);
        dfx_gl_frame frame = {.size = sizeof frame, .viewport = {0, 0, g->width, g->height}};
        memcpy(frame.view, g->view, sizeof frame.view);
        memcpy(frame.projection, g->projection, sizeof frame.projection);
        dfx_gl_draw_ground(ground, &frame, NULL);
    }
    dfx_gl_destroy_ground(ground);
    dfx_field_destroy(snow);
    dfx_gl_destroy(fx);
    return game_close(g);
}
