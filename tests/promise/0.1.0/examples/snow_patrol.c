/* A small game with all four effects in one frame. Gather the gold with the arrow keys or WASD; until one is pressed,
 * it plays by itself. */
#include "game/game.h"

#include <cglm/cglm.h>
#include <depthfx/depthfx.h>
#include <stdio.h>
#include <string.h>

enum { WALLS = 5, GOLD = 6, MAP_SIDE = 161 };

typedef struct box {
    vec3 center, size, color;
} box;

static const box walls[WALLS] = {{{0.6f, 0.9f, 0.2f}, {3, 1.8f, 0.4f}, {0.2f, 0.19f, 0.2f}},
                                 {{-3.4f, 0.7f, -2.6f}, {2.4f, 1.4f, 0.4f}, {0.2f, 0.19f, 0.2f}},
                                 {{-1.1f, 0.3f, 2.8f}, {0.8f, 0.8f, 0.8f}, {0.3f, 0.13f, 0.05f}},
                                 {{3.6f, -0.3f, 2.2f}, {0.6f, 1.2f, 0.6f}, {0.3f, 0.13f, 0.05f}},
                                 {{4, 0.5f, -3.2f}, {1, 1, 1}, {0.3f, 0.13f, 0.05f}}};
/* In an order that can be walked in straight lines. */
static const float gold_places[GOLD][2] = {{-2.9f, 0.2f}, {-0.9f, -1.3f}, {1.9f, -1.1f},
                                           {4.6f, -1},    {0.6f, 3.4f},   {-4.2f, -1.4f}};
static const float pond[3] = {3.1f, -0.08f, 2.4f}; /* the middle of its surface */
static const dfx_light sunlight = {{-0.48f, 0.64f, 0.6f}, {0.85f, 0.74f, 0.58f}, {0.24f, 0.33f, 0.52f}};

static game *g;
static dfx_gl *fx;
static dfx_field *snow;
static dfx_gl_ground *ground;
static bool gathered[GOLD];
static int next_gold; /* for playing by itself */
static float round_began;

/* ---- The rules */

/* Of the hard ground: level, but for the pond's hollow and a bank all round. */
static float height_at(float x, float z) {
    const float from_pond = hypotf(0.75f * (x - pond[0]), z - pond[2]) + 0.12f * sinf(2 * x + z);
    return 0.9f * (glm_smoothstep(0.2f, 2.2f, from_pond) - 1) + 2.5f * glm_smoothstep(7, 14, hypotf(x, 1.2f * z));
}

static box gold_box(int i) {
    const float x = gold_places[i][0];
    const float z = gold_places[i][1];
    const float y = height_at(x, z) + 0.75f + 0.08f * sinf(3 * g->time + (float)i);
    return (box){{x, y, z}, {0.3f, 0.3f, 0.3f}, {0.9f, 0.55f, 0.05f}};
}

static bool touches(box thing, const float place[3]) {
    return fabsf(place[0] - thing.center[0]) < thing.size[0] / 2 + 0.3f &&
           fabsf(place[2] - thing.center[2]) < thing.size[2] / 2 + 0.3f;
}

static bool is_free(const float place[3]) {
    bool clear = height_at(place[0], place[2]) < 0.2f;
    for (int i = 0; i < WALLS; i++) {
        clear = clear && !touches(walls[i], place);
    }
    return clear;
}

static void walk(void) {
    vec3 way;
    if (!game_read_keys(way)) {
        glm_vec3_sub(gold_box(next_gold).center, g->hero, way);
        way[1] = 0;
    }
    glm_vec3_scale_as(way, 2 * fminf(g->time_step, 0.1f), way);
    vec3 to = {g->hero[0], 0, g->hero[2]};
    for (int axis = 0; axis <= 2; axis += 2) { /* one at a time, to slide along walls */
        to[axis] += way[axis];
        to[axis] = is_free(to) ? to[axis] : g->hero[axis];
    }
    to[1] = height_at(to[0], to[2]);
    game_move_hero(g, to);
}

/* With the last piece a new round begins, and all the others are back. */
static void gather(void) {
    int left = 0;
    for (int i = 0; i < GOLD; i++) {
        left += !gathered[i];
    }
    for (int i = 0; i < GOLD; i++) {
        if (gathered[i] || !touches(gold_box(i), g->hero)) {
            continue;
        }
        if (left == 1) {
            printf("All the gold in %.1f seconds\n", (double)(g->time - round_began));
            round_began = g->time;
            memset(gathered, 0, sizeof gathered);
        }
        gathered[i] = true;
    }
    while (gathered[next_gold]) {
        next_gold = (next_gold + 1) % GOLD;
    }
}

/* ---- The effects */

static bool make_snow(void) {
    static float heights[MAP_SIDE][MAP_SIDE];
    for (int row = 0; row < MAP_SIDE; row++) {
        for (int column = 0; column < MAP_SIDE; column++) {
            heights[row][column] = height_at(0.2f * (float)column - 16, 0.2f * (float)row - 16);
        }
    }
    const dfx_height_map map = {.size = sizeof map,
                                .columns = MAP_SIDE,
                                .rows = MAP_SIDE,
                                .position = {-16, 0, -16},
                                .spacing = {0.2, 0.2},
                                .heights = heights[0]};
    const dfx_field_settings settings = {.size = sizeof settings, .depth = 0.18f, .refill = 0.003f};
    return dfx_field_create(&settings, NULL, &snow) == DFX_OK && dfx_field_set_height_map(snow, &map) == DFX_OK &&
           dfx_gl_create_ground(fx, snow, NULL, &ground) == DFX_OK;
}

static void press_snow(void) {
    dfx_field_advance(snow, g->time_step);
    dfx_actor hero = {.size = sizeof hero, .id = 1};
    glm_vec3_copy(g->hero_min, hero.min);
    glm_vec3_copy(g->hero_max, hero.max);
    dfx_capture_camera camera = {.size = sizeof camera};
    if (dfx_gl_begin_actor(ground, &hero, &camera)) {
        game_draw_hero_from(g, camera.view, camera.projection);
        dfx_gl_end_actor(ground);
    }
    dfx_gl_update_ground(ground, &(dfx_ground_view){.size = sizeof(dfx_ground_view)});
}

static void draw_box(box thing) {
    game_draw_box(g, thing.center, thing.size, thing.color);
}

static void draw_solids(const dfx_gl_frame *frame) {
    game_draw_hero(g);
    for (int i = 0; i < WALLS; i++) {
        draw_box(walls[i]);
    }
    for (int i = 0; i < GOLD; i++) {
        if (!gathered[i]) {
            draw_box(gold_box(i));
        }
    }
    const dfx_ground_look look = {.size = sizeof look, .area = {-16, -16, 16, 16}, .light = sunlight};
    dfx_gl_draw_ground(ground, frame, &look);
}

static void draw_pond(const dfx_gl_frame *frame) {
    dfx_overlap water = {.size = sizeof water};
    dfx_overlap_set_preset(&water, DFX_OVERLAP_WATER);
    water.distance = 0.25f;
    water.clarity = 0.6f;
    water.pattern_size = 0.25f;
    water.time = g->time;
    const dfx_gl_surface surface = {.size = sizeof surface,
                                    .model = {6, [5] = 1, [10] = 5, [12] = pond[0], pond[1], pond[2], 1},
                                    .light = sunlight};
    dfx_gl_snapshot_depth(fx, frame);
    if (dfx_gl_begin_surface(fx, &water, &surface)) {
        game_draw_square();
        dfx_gl_end_surface(fx);
    }
}

static void draw_highlights(const dfx_gl_frame *frame) {
    /* The gap keeps the snow round the hero's boots from counting as a wall. */
    const dfx_style hero_style = {.size = sizeof hero_style, .fill_color = {0.02f, 0.6f, 1, 1}, .min_gap = 0.3f};
    const dfx_style gold_style = {.size = sizeof gold_style,
                                  .outline_color = {1, 0.2f, 0, 1},
                                  .hidden_outline_color = {1, 0.8f, 0.1f, 1},
                                  .glow_width = 6};
    dfx_gl_begin_frame(fx, frame);
    dfx_subject subject = {.size = sizeof subject};
    glm_vec3_copy(g->hero_min, subject.min);
    glm_vec3_copy(g->hero_max, subject.max);
    if (dfx_gl_begin_subject(fx, &hero_style, &subject)) {
        game_draw_hero(g);
        dfx_gl_end_subject(fx);
    }
    for (int i = 0; i < GOLD; i++) {
        box gold = gold_box(i);
        glm_vec3_subs(gold.center, gold.size[0] / 2, subject.min);
        glm_vec3_adds(gold.center, gold.size[0] / 2, subject.max);
        if (!gathered[i] && dfx_gl_begin_subject(fx, &gold_style, &subject)) {
            draw_box(gold);
            dfx_gl_end_subject(fx);
        }
    }
    dfx_gl_end_frame(fx);
}

int main(int count, char **arguments) {
    g = game_open(count, arguments);
    g->steered = true;
    glm_vec3_copy((vec3){-3.6f, 0, 2.6f}, g->hero);
    glm_vec3_copy((vec3){0, 5.8f, 10.6f}, g->camera);
    glm_vec3_copy((vec3){0, 0.2f, 0.6f}, g->target);
    glUseProgram(game_program("mesh.vert.glsl", "lit.frag.glsl", NULL));
    if (dfx_gl_create(&(dfx_gl_desc){.size = sizeof(dfx_gl_desc), .loader = g->loader}, &fx) != DFX_OK ||
        !make_snow()) {
        return 1;
    }
    while (game_next_frame(g)) {
        walk();
        gather();

        /* One description of the frame serves every effect. */
        dfx_gl_frame frame = {.size = sizeof frame, .viewport = {0, 0, g->width, g->height}};
        memcpy(frame.view, g->view, sizeof frame.view);
        memcpy(frame.projection, g->projection, sizeof frame.projection);
        press_snow();
        draw_solids(&frame);
        dfx_gl_copy_depth(fx, 0, &frame); /* once, instead of once for each of the next two */
        draw_pond(&frame);
        draw_highlights(&frame);
    }
    dfx_gl_destroy_ground(ground);
    dfx_field_destroy(snow);
    dfx_gl_destroy(fx);
    return game_close(g);
}
