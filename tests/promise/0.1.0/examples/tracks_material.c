/* A game's own ground material shows a groove, which an unseen ball presses on the CPU and snowfall fills in. */
#include "game/game.h"

#include <depthfx/depthfx.h>
#include <math.h>

int main(int count, char **arguments) {
    game *g = game_open(count, arguments);
    GLuint program = game_program("mesh.vert.glsl", "snow.frag.glsl", dfx_glsl_source("depthfx/ground.glsl"));

    dfx_gl *fx = NULL;
    dfx_field *snow = NULL;
    dfx_gl_ground *ground = NULL;
    /* The floor's mesh is at y = 0, so the hard ground lies one layer's depth under it. */
    const dfx_field_settings settings = {
        .size = sizeof settings, .depth = 0.2f, .ground_height = -0.2, .refill = 0.02f};
    dfx_gl_create(&(dfx_gl_desc){.size = sizeof(dfx_gl_desc), .loader = g->loader}, &fx);
    dfx_field_create(&settings, NULL, &snow);
    dfx_gl_create_ground(fx, snow, NULL, &ground);

    while (game_next_frame(g)) {
        const dfx_shape ball = {.size = sizeof ball,
                                .actor = 1,
                                .position = {3 * sin(1.3 * g->time), 0.25, 1 + 1.5 * sin(2.1 * g->time)},
                                .radius = 0.4f};
        dfx_field_advance(snow, g->time_step);
        dfx_field_press(snow, &ball, 1);
        dfx_gl_update_ground(ground, &(dfx_ground_view){.size = sizeof(dfx_ground_view)});

        glUseProgram(program);
        glUniform3fv(glGetUniformLocation(program, "u_camera"), 1, g->camera);
        dfx_gl_set_ground(ground, program);
        game_draw_box(g, (const float[]){0, -0.1f, 0}, (const float[]){14, 0.2f, 9}, (const float[]){0.8f, 0.8f, 0.8f});
    }
    dfx_gl_destroy_ground(ground);
    dfx_field_destroy(snow);
    dfx_gl_destroy(fx);
    return game_close(g);
}
