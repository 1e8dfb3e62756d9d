#include "stress/game.h"

#include "overlap/pool.h"
#include "stress/driver.h"

#include <stdlib.h>

enum { HERO_ID = 7 };

static const solid wall = {SOLID_BOX, {0.35f, 0.7f, 0.7f}, {0.7f, 1, 0.1f}, .color = {0.4f, 0.4f, 0.4f}};
static const solid hill = {SOLID_BOX, {-1.1f, 0.5f, 0.3f}, {0.3f, 0.8f, 0.1f}, .color = {0.2f, 0.5f, 0.2f}};
static const solid crate = {SOLID_BOX, {-1, 0.5f, -0.4f}, {0.6f, 0.4f, 0.4f}, .color = {0.6f, 0.4f, 0.1f}};
static const solid fish = {SOLID_BOX, {1.2f, 0.36f, 0.2f}, {0.3f, 0.1f, 0.2f}, .color = {1, 0.5f, 0}};
static const solid bedrock = {SOLID_BOX, {0, -0.05f, 0}, {8, 0.2f, 8}};

static void note_message(void *user, dfx_result result, const char *message) {
    game *g = user;
    /* Its random state comes back before each end, which is the mistake that this message is for. */
    if (g->watch.is_hostile && strstr(message, "switched on the culling of front faces")) {
        return;
    }
    g->logged |= 1u << result;
    strncpy(g->memory.message, message, sizeof g->memory.message - 1);
}

static dfx_result note_result(game *g, const char *call, dfx_result result) {
    g->returned |= result > DFX_NOT_READY ? 1u << result : 0;
    watch_after(&g->watch, call);
    return result;
}

static bool note_begin(game *g, const char *call, bool opened) {
    g->refusals += !opened;
    if (opened) {
        watch_opened(&g->watch);
    } else {
        watch_after(&g->watch, call);
    }
    return opened;
}

#define CALL(g, kind, call) (watch_before(&(g)->watch, kind), note_result(g, #call, call))
#define BEGIN(g, kind, call) (watch_before(&(g)->watch, kind), note_begin(g, #call, call))
#define END(g, call) (watch_closing(&(g)->watch), call, watch_after(&(g)->watch, #call))

game *game_open(uint32_t state_mode, dfx_gl_loader loader) {
    game *g = calloc(1, sizeof *g);
    test_host_init(&g->memory);
    g->memory.host.log = note_message;
    g->loader = loader ? loader : driver_load;
    if (!loader) {
        driver_reset(stage_context()->loader);
    }
    stage *s = stage_open(&(stage_desc){96,
                                        72,
                                        {.position = {0, 2, 3}, .target = {0, 0.4f, 0}},
                                        .state_mode = state_mode,
                                        .background = {0.1f, 0.2f, 0.4f, 1}});
    dfx_gl_destroy(s->fx);
    s->fx = NULL;
    /* It states its range and a plane that cuts nothing, so that those left over in GL mean nothing. */
    s->frame.depth_range[1] = 1;
    s->frame.clipping.clip_planes[0][3] = 1;
    g->yard.stage = s;
    g->watch.things = clutter_make(s);
    g->water_program = pool_program(s, "dfx_overlap(u_color)");
    g->snow_program = yard_height_program("#define DFX_GROUND_CHEAP\n");
    g->pattern = stage_texture(s, 2, 1, (const uint8_t[]){255, 255, 255, 255, 0, 0, 255, 128});
    s->frame.pattern_textures[0] = g->pattern;
    const float corners[] = {-1, 0, -1, 1, 0, -1, -1, 0, 1, 1, 0, 1};
    glGenVertexArrays(1, &g->quad);
    glBindVertexArray(g->quad);
    glGenBuffers(1, &g->quad_buffer);
    glBindBuffer(GL_ARRAY_BUFFER, g->quad_buffer);
    glBufferData(GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(0);
    clutter_set(&g->watch.things, STATE_ALL, 0);
    return g;
}

bool game_start(game *g) {
    yard *y = &g->yard;
    const dfx_gl_desc desc = {sizeof desc, y->stage->desc.state_mode, g->loader, &g->memory.host};
    if (!y->field) {
        CALL(g, CALL_PLAIN, dfx_field_create(&(dfx_field_settings)GAME_SETTINGS, &g->memory.host, &y->field));
    }
    if (!y->stage->fx) {
        CALL(g, CALL_PLAIN, dfx_gl_create(&desc, &y->stage->fx));
    }
    if (y->field && y->stage->fx && !y->ground) {
        CALL(g, CALL_PLAIN, dfx_gl_create_ground(y->stage->fx, y->field, NULL, &y->ground));
    }
    y->stage->ground = y->ground;
    return y->ground != NULL;
}

void game_stop(game *g) {
    watch_before(&g->watch, CALL_PLAIN);
    dfx_gl_destroy_ground(g->yard.ground);
    dfx_gl_destroy(g->yard.stage->fx);
    watch_after(&g->watch, "dfx_gl_destroy");
    g->yard.ground = g->yard.stage->ground = NULL;
    g->yard.stage->fx = NULL;
}

void game_close(game *g) {
    game_stop(g);
    dfx_field_destroy(g->yard.field);
    clutter_delete(&g->watch.things);
    stage_delete_texture(g->yard.stage, g->pattern);
    glDeleteProgram(g->water_program);
    glDeleteProgram(g->snow_program);
    glDeleteBuffers(1, &g->quad_buffer);
    glDeleteVertexArrays(1, &g->quad);
    stage_close(g->yard.stage);
    assert_int_equal(g->memory.live, 0);
    if (g->loader == driver_load) {
        assert_int_equal(driver.objects, 0);
        assert_int_equal(driver.stray_deletes, 0);
    }
    free(g);
}

solid game_hero(const game *g) {
    return (solid){SOLID_BOX,
                   {0.8f * sinf(g->stride * g->tick), 0.65f, 0},
                   {0.4f, 0.9f, 0.3f},
                   {0, 30, 0},
                   .color = {0.1f, 0.3f, 0.9f}};
}

void game_draw_quad(const game *g) {
    glBindVertexArray(g->quad);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

static void capture(game *g, uint32_t id, const solid *shape) {
    dfx_gl_ground *ground = g->yard.ground;
    dfx_subject box = {0};
    solid_bound(shape, &box);
    const dfx_actor actor = {sizeof actor, id, .min = {box.min[0], box.min[1], box.min[2]},
                             .max = {box.max[0], box.max[1], box.max[2]}};
    dfx_capture_camera camera = {sizeof camera};
    if (!BEGIN(g, CALL_GROUND_CAPTURE, dfx_gl_begin_actor(ground, &actor, &camera))) {
        return;
    }
    yard_draw_from(&g->yard, &camera, shape, 1);
    END(g, dfx_gl_end_actor(ground));
    if (BEGIN(g, CALL_GROUND_CAPTURE, dfx_gl_begin_base(ground, &camera))) {
        yard_draw_from(&g->yard, &camera, &bedrock, 1);
        END(g, dfx_gl_end_base(ground));
    }
}

static void press_snow(game *g) {
    const solid hero = game_hero(g);
    const dfx_shape ball = {sizeof ball, .actor = 2, .position = {hero.position[0] - 0.4, 0.4, 1.1}, .radius = 0.25f};
    CALL(g, CALL_PLAIN, dfx_field_advance(g->yard.field, 1.0 / 60));
    CALL(g, CALL_PLAIN, dfx_field_press(g->yard.field, &ball, 1));
}

static void draw_own_snow(const game *g) {
    const dfx_gl_frame *frame = &g->yard.stage->frame;
    glUseProgram(g->snow_program);
    glUniformMatrix4fv(glGetUniformLocation(g->snow_program, "u_view"), 1, GL_FALSE, frame->view);
    glUniformMatrix4fv(glGetUniformLocation(g->snow_program, "u_projection"), 1, GL_FALSE, frame->projection);
    glUniform1i(glGetUniformLocation(g->snow_program, "u_quads"), 1);
    glBindVertexArray(g->quad);
    glDepthFunc(GL_ALWAYS);
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 36, 24);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    clutter_set(&g->watch.things, STATE_ALL, 0);
}

static void draw_snow(game *g) {
    stage *s = g->yard.stage;
    dfx_gl_ground *ground = g->yard.ground;
    const solid hero = game_hero(g);
    const dfx_ground_look look = {sizeof look, DFX_GROUND_CHEAP, .area = {-2, -2, 2, 2}};
    capture(g, 1, &hero);
    CALL(g, CALL_WITHOUT_FRAME, dfx_gl_update_ground(ground, &(dfx_ground_view){sizeof(dfx_ground_view)}));
    stage_clear(s);
    CALL(g, CALL_PLAIN, dfx_gl_draw_ground(ground, &s->frame, &look));
    if (CALL(g, CALL_WITH_PROGRAM, dfx_gl_set_ground(ground, g->snow_program)) == DFX_OK) {
        draw_own_snow(g);
    }
}

static void draw_water(game *g) {
    stage *s = g->yard.stage;
    const dfx_overlap glow = white_within(0.5f, DFX_MEASURE_RAY);
    const dfx_overlap foam = {sizeof foam, {0, 0.3f, 0.6f, 0.6f}, {1, 1, 1, 1}, 0.3f, DFX_MEASURE_VERTICAL};
    const dfx_gl_surface pond = {sizeof pond, {0.4f, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0.6f, 0, 1.1f, 0.45f, 0.2f, 1}};
    const solid pane = {SOLID_QUAD, {-0.9f, 0.6f, -0.1f}, {0.5f, 0.5f}, .color = {0.5f, 0, 0.5f, 0.8f}};
    CALL(g, CALL_PLAIN, dfx_gl_snapshot_depth(s->fx, &s->frame));
    stage_draw(s, &fish, 1);
    CALL(g, CALL_PLAIN, dfx_gl_snapshot_left_out(s->fx));
    CALL(g, CALL_WITH_PROGRAM, dfx_gl_set_overlap(s->fx, g->water_program, &glow));
    stage with_overlap = *s;
    with_overlap.program = g->water_program;
    stage_draw(&with_overlap, &pane, 1);
    if (BEGIN(g, CALL_SURFACE, dfx_gl_begin_surface(s->fx, &foam, &pond))) {
        game_draw_quad(g);
        END(g, dfx_gl_end_surface(s->fx));
    }
}

static void mark(game *g, const solid *shape, const dfx_style *style, const dfx_subject *subject) {
    stage *s = g->yard.stage;
    if (BEGIN(g, CALL_SUBJECT, dfx_gl_begin_subject(s->fx, style, subject))) {
        stage_draw(s, shape, 1);
        END(g, dfx_gl_end_subject(s->fx));
    }
}

static void draw_highlights(game *g) {
    stage *s = g->yard.stage;
    const solid hero = game_hero(g);
    const dfx_style thin = {sizeof thin,
                            {1, 0, 0, 0.8f},
                            DFX_PATTERN_CHECKER,
                            .outline_color = {1, 1, 0, 1},
                            .hidden_outline_color = {0, 1, 1, 1}};
    const dfx_style wide = {sizeof wide,
                            {0, 1, 0, 1},
                            .outline_color = {1, 0, 1, 0.5f},
                            .glow_width = 20,
                            .overlay_color = {1, 1, 1, 1},
                            .overlay_pattern = DFX_PATTERN_TEXTURE,
                            .overlay_pattern_size = 4,
                            .inner_glow_color = {0, 1, 1, 1},
                            .inner_glow_width = 2};
    dfx_subject bounds = {sizeof bounds, .id = HERO_ID};
    solid_bound(&hero, &bounds);
    dfx_gl_frame frame = s->frame;
    frame.flags = DFX_FRAME_MASKS | (g->shows_debug ? DFX_FRAME_DEBUG_VIEW : 0);
    if (CALL(g, CALL_PLAIN, dfx_gl_copy_depth(s->fx, s->target, &frame)) != DFX_OK) {
        return;
    }
    CALL(g, CALL_PLAIN, dfx_gl_begin_frame(s->fx, &frame));
    if (BEGIN(g, CALL_BLOCKERS, dfx_gl_begin_blockers(s->fx))) {
        stage_draw(s, &hill, 1);
        END(g, dfx_gl_end_blockers(s->fx));
    }
    mark(g, &hero, &thin, &bounds);
    mark(g, &crate, &wide, NULL); /* takes the whole atlas, which is flushed for it */
    CALL(g, CALL_PLAIN, dfx_gl_end_frame(s->fx));
    g->hero.size = sizeof g->hero;
    CALL(g, CALL_PLAIN, dfx_gl_get_visibility(s->fx, HERO_ID, &g->hero));
}

static void draw_for_probe(game *g, solid shape) {
    watch_opened(&g->watch);
    stage_draw(g->yard.stage, &shape, 1);
    watch_closing(&g->watch);
}

static void draw_cut_hero(void *user, uint32_t index) {
    (void)index;
    draw_for_probe(user, game_hero(user));
}

static void draw_screen(void *user) {
    draw_for_probe(user, (solid){SOLID_BOX, {0, 1.5f, 1.5f}, {6, 3, 0.1f}});
}

dfx_cutouts game_cutouts(game *g, dfx_cutout *hero) {
    dfx_subject box = {0};
    solid_bound((const solid[]){game_hero(g)}, &box);
    *hero = (dfx_cutout){sizeof *hero, HERO_ID + 1};
    memcpy(hero->min, box.min, sizeof box.min);
    memcpy(hero->max, box.max, sizeof box.max);
    return (dfx_cutouts){sizeof(dfx_cutouts), 1, hero, 1, draw_cut_hero, draw_screen, .user = g};
}

/* A lamp shows in the picture that the hole is open. */
static void cut_out(game *g) {
    stage *s = g->yard.stage;
    dfx_cutout hero;
    const dfx_cutouts all = game_cutouts(g, &hero);
    CALL(g, CALL_PLAIN, dfx_gl_update_cutouts(s->fx, &s->frame, &all));
    if (dfx_gl_is_cut(s->fx, 0, (const float[]){hero.min[0], 1.6f, 1.5f})) {
        stage_draw(s, &(solid){SOLID_BOX, {1.3f, 1.2f, 0}, {0.2f, 0.2f, 0.2f}, .color = {1, 1, 1}}, 1);
    }
}

void game_frame(game *g) {
    stage *s = g->yard.stage;
    press_snow(g);
    draw_snow(g);
    stage_draw(s, (const solid[]){wall, hill, crate, game_hero(g)}, 4);
    cut_out(g);
    draw_water(g);
    draw_highlights(g);
    if (g->shows_debug) {
        CALL(g, CALL_PLAIN, dfx_gl_draw_ground_debug(g->yard.ground, &s->frame));
    }
    glFinish();
    g->tick++;
}

picture game_settle(game *g) {
    game_frame(g);
    CALL(g, CALL_WITHOUT_FRAME,
         dfx_gl_update_ground(g->yard.ground, &(dfx_ground_view){sizeof(dfx_ground_view), DFX_GROUND_WAIT}));
    game_frame(g);
    return stage_read(g->yard.stage);
}

dents game_dents(const game *g) {
    dents found;
    for (int row = 0; row < DENT_GRID; row++) {
        for (int column = 0; column < DENT_GRID; column++) {
            found.depths[row * DENT_GRID + column] = (float)yard_dent(&g->yard, column * 0.04 - 1.2, row * 0.04 - 0.8);
        }
    }
    return found;
}
