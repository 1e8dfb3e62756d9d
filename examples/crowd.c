/* A hero and two armies in one call. The armies are one instanced draw, and each unit has its own line and fill. */
#include "game/game.h"

#include <depthfx/depthfx.h>
#include <math.h>
#include <string.h>

enum { ACROSS = 20, UNITS = 6 * ACROSS };

static const dfx_style hero_style = {.size = sizeof(dfx_style),
                                     .fill_color = {1, 1, 1, 0.6f},
                                     .outline_color = {1, 1, 1, 1},
                                     .hidden_outline_color = {1, 1, 1, 1}};
static const dfx_style team_styles[] = {{.size = sizeof(dfx_style),
                                         .fill_color = {0, 0.3f, 1, 0.6f},
                                         .outline_color = {0, 1, 1, 1},
                                         .hidden_outline_color = {0, 0.1f, 0.5f, 1}},
                                        {.size = sizeof(dfx_style),
                                         .fill_color = {1, 0.3f, 0, 0.6f},
                                         .outline_color = {1, 1, 0, 1},
                                         .hidden_outline_color = {0.5f, 0.1f, 0, 1}}};

typedef struct world {
    game *g;
    GLuint lit, lit_units, unit_members;
    float places[UNITS][3];
} world;

static void draw_units(const world *w, GLuint program) {
    glUseProgram(program);
    glUniform3fv(glGetUniformLocation(program, "u_places"), UNITS, w->places[0]);
    game_draw_instances(w->g, UNITS);
}

static void draw_subject(void *user, uint32_t index) {
    const world *w = user;
    (void)index;
    glUseProgram(w->lit);
    game_draw_hero(w->g);
}

static void draw_crowd(void *user, uint32_t index) {
    const world *w = user;
    (void)index;
    draw_units(w, w->unit_members);
}

static void march(world *w, dfx_mark members[UNITS]) {
    for (int i = 0; i < UNITS; i++) {
        const int rank = i / ACROSS;
        const float x = 0.5f * (float)(i % ACROSS) - 4.75f + 0.2f * sinf(w->g->time + (float)rank);
        const float z = -1.4f - 0.5f * (float)rank;
        memcpy(w->places[i], (const float[]){x, 0, z}, sizeof w->places[i]);
        members[i] = (dfx_mark){.size = sizeof(dfx_mark),
                                .min = {x - 0.25f, 0, z - 0.25f},
                                .max = {x + 0.25f, 1, z + 0.25f},
                                .style = &team_styles[i % ACROSS >= ACROSS / 2]};
    }
}

int main(int count, char **arguments) {
    game *g = game_open(count, arguments);
    g->camera[1] = 5;
    const char *crowd_glsl = dfx_glsl_source("depthfx/crowd.glsl");
    world w = {.g = g,
               .lit = game_program("mesh.vert.glsl", "lit.frag.glsl", NULL),
               .lit_units = game_program_with("unit.vert.glsl", crowd_glsl, "lit.frag.glsl", NULL),
               .unit_members =
                   game_program_with("unit.vert.glsl", crowd_glsl, "", dfx_glsl_source("depthfx/crowd.frag.glsl"))};

    dfx_gl *fx = NULL;
    dfx_gl_create(&(dfx_gl_desc){.size = sizeof(dfx_gl_desc), .loader = g->loader}, &fx);

    while (game_next_frame(g)) {
        if (!g->is_shown) {
            continue;
        }
        dfx_mark members[UNITS];
        march(&w, members);
        draw_units(&w, w.lit_units);
        draw_subject(&w, 0);
        game_draw_floor(g);
        game_draw_props(g);

        dfx_gl_frame frame = {.size = sizeof frame, .viewport = {0, 0, g->width, g->height}};
        memcpy(frame.view, g->view, sizeof frame.view);
        memcpy(frame.projection, g->projection, sizeof frame.projection);

        dfx_mark hero = {.size = sizeof hero, .style = &hero_style};
        memcpy(hero.min, g->hero_min, sizeof hero.min);
        memcpy(hero.max, g->hero_max, sizeof hero.max);
        const dfx_crowd armies = {.size = sizeof armies, .count = UNITS, .members = members};
        const dfx_highlights all = {.size = sizeof all,
                                    .subjects = &hero,
                                    .subject_count = 1,
                                    .draw_subject = draw_subject,
                                    .crowds = &armies,
                                    .crowd_count = 1,
                                    .draw_crowd = draw_crowd,
                                    .user = &w};
        dfx_gl_highlight(fx, &frame, &all);
    }
    dfx_gl_destroy(fx);
    return game_close(g);
}
