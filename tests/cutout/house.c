#include "cutout/house.h"

#include <stdio.h>

#include "house_shaders.h"

house house_open(const stage_desc *desc) {
    static char fragment[32768];
    house game = {.s = stage_open(desc), .settings = {sizeof(dfx_cutout), .cap_color = {1, 1, 0, 1}}};
    int length =
        snprintf(fragment, sizeof fragment, "%s\n%s", dfx_glsl_source("depthfx/cutout.glsl"), house_shaders[0].text);
    assert_between(length, 1, sizeof fragment - 1);
    game.plain = game.s->program;
    game.cuttable =
        stage_program(desc->depth == DEPTH_LOG ? "#define LOG_DEPTH\n" : "", house_shaders[1].text, fragment);
    return game;
}

void house_close(house *game) {
    stage_delete_program(game->cuttable);
    stage_close(game->s);
}

void house_add_person(house *game, float x, float y, float z) {
    game->people[game->person_count++] = (solid){SOLID_BOX, {x, y + 0.9f, z}, {0.5f, 1.8f, 0.5f}, .color = {0, 1, 0}};
}

solid *house_add(house *game, uint32_t rgb, float x0, float y0, float z0, float x1, float y1, float z1) {
    assert_true(game->part_count < MOST_BOXES);
    game->parts[game->part_count] =
        (solid){SOLID_BOX,
                {(x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2},
                {x1 - x0, y1 - y0, z1 - z0},
                .color = {(rgb >> 16) / 255.0f, (rgb >> 8 & 255) / 255.0f, (rgb & 255) / 255.0f}};
    return &game->parts[game->part_count++];
}

static void draw_person(void *user, uint32_t index) {
    house *game = user;
    stage_draw(game->s, &game->people[index], 1);
}

/* With the same shader and inputs wherever it is called, as a careless game would. */
void house_draw_parts(house *game) {
    game->s->program = game->cuttable;
    assert_ok(stage_set_cutouts(game->s, game->view));
    stage_draw(game->s, game->parts, game->part_count);
    game->s->program = game->plain;
}

static void draw_cuttable(void *user) {
    house *game = user;
    game->cuttable_draws++;
    house_draw_parts(game);
}

dfx_cutouts house_list(house *game, dfx_cutout subjects[DFX_MAX_CUTOUTS], float seconds) {
    for (int i = 0; i < game->person_count; i++) {
        const dfx_mark mark = mark_of(&game->people[i], NULL, 0);
        subjects[i] = game->settings;
        subjects[i].id = i + 1;
        for (int axis = 0; axis < 3; axis++) {
            subjects[i].min[axis] = mark.min[axis] - game->looseness;
            subjects[i].max[axis] = mark.max[axis] + game->looseness;
        }
    }
    return (dfx_cutouts){sizeof(dfx_cutouts), seconds,       subjects, game->person_count,
                         draw_person,         draw_cuttable, game,     game->view};
}

picture house_frame(house *game, float seconds) {
    stage *s = game->s;
    dfx_cutout subjects[DFX_MAX_CUTOUTS];
    const dfx_cutouts list = house_list(game, subjects, seconds);
    stage_clear(s);
    if (stage_update_cutouts(s, &list) != DFX_OK) {
        fail_msg("%s", stage_message(s));
    }
    stage_draw(s, game->people, game->person_count);
    stage_draw(s, game->fixed, game->fixed_count);
    house_draw_parts(game);
    stage_resolve(s);
    if (game->is_highlighted) {
        stage_begin_frame(s);
        for (int i = 0; i < game->person_count; i++) {
            stage_mark(s, &(dfx_style){sizeof(dfx_style)}, &game->people[i], 1, i + 1);
        }
        assert_ok(stage_end_frame(s));
    }
    return stage_read(s);
}

picture house_settle(house *game) {
    house_frame(game, 1);
    return house_frame(game, 1);
}

picture house_plain(house *game) {
    const uint32_t view = game->view;
    stage_clear(game->s);
    stage_draw(game->s, game->people, game->person_count);
    stage_draw(game->s, game->fixed, game->fixed_count);
    game->view = DFX_NO_HOLES;
    house_draw_parts(game);
    game->view = view;
    stage_resolve(game->s);
    return stage_read(game->s);
}

uint32_t house_color_at(const house *game, picture shot, float x, float y, float z) {
    const dfx_gl_frame *frame = &game->s->frame;
    mat4 view;
    mat4 projection;
    vec4 point = {x, y, z, 1};
    memcpy(view, frame->view, sizeof view);
    memcpy(projection, frame->projection, sizeof projection);
    glm_mat4_mulv(view, point, point);
    glm_mat4_mulv(projection, point, point);
    return picture_rgb(shot, (int)((point[0] / point[3] + 1) / 2 * shot.width),
                       (int)((point[1] / point[3] + 1) / 2 * shot.height));
}
