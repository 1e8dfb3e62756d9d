#include "stress/moves.h"
#include "stress/spoil.h"

static dfx_gl *fx_of(const game *g) {
    return g->yard.stage->fx;
}

static dfx_result result_of(bool opened) {
    return opened ? DFX_OK : NO_RESULT;
}

static void *or_null(dice *d, void *argument) {
    return dice_one_in(d, 50) ? NULL : argument;
}

/* A small wrong name may be an object of someone else's, which no library can tell. Without DFX_GL_STATE_RESTORE, names
 * are taken on trust. */
static uint32_t checkable_name(const game *g, uint32_t spoilt, uint32_t good) {
    return spoilt > 10000 && g->yard.stage->desc.state_mode == DFX_GL_STATE_RESTORE ? spoilt : good;
}

static dfx_gl_frame any_frame(game *g, dice *d) {
    const stage *s = g->yard.stage;
    dfx_gl_frame frame = s->frame;
    frame.flags = dice_one_in(d, 2) ? DFX_FRAME_MASKS : dice_one_in(d, 8) ? DFX_FRAME_DEBUG_VIEW : 0;
    if (dice_one_in(d, 4)) {
        for (int axis = 0; axis < 2; axis++) {
            frame.viewport[axis] = dice_below(d, frame.viewport[axis + 2]);
            frame.viewport[axis + 2] = 1 + dice_below(d, frame.viewport[axis + 2] - frame.viewport[axis]);
        }
    }
    spoil(d, &frame, sizeof frame);
    frame.target = checkable_name(g, frame.target, s->target);
    frame.scene_depth = frame.scene_depth ? checkable_name(g, frame.scene_depth, s->depth) : 0;
    for (int i = 0; i < DFX_MAX_PATTERN_TEXTURES; i++) {
        frame.pattern_textures[i] = checkable_name(g, frame.pattern_textures[i], s->frame.pattern_textures[i]);
    }
    return frame;
}

/* ---- Highlights */

static dfx_result copy_depth(game *g, dice *d) {
    dfx_gl_frame frame = any_frame(g, d);
    return dfx_gl_copy_depth(fx_of(g), dice_one_in(d, 4) ? 0 : g->yard.stage->target, or_null(d, &frame));
}

static dfx_result begin_frame(game *g, dice *d) {
    dfx_gl_frame frame = any_frame(g, d);
    return dfx_gl_begin_frame(fx_of(g), or_null(d, &frame));
}

static dfx_result draw_hero(game *g, bool opened) {
    if (opened) {
        stage_draw(g->yard.stage, (const solid[]){game_hero(g)}, 1);
    }
    return result_of(opened);
}

static dfx_result begin_blockers(game *g, dice *d) {
    const bool opened = dfx_gl_begin_blockers(fx_of(g));
    const dfx_result result = draw_hero(g, opened);
    if (opened != dice_one_in(d, 4)) {
        dfx_gl_end_blockers(fx_of(g));
    }
    return result;
}

static dfx_result begin_subject(game *g, dice *d) {
    dfx_style style = {sizeof style,
                       {1, 0, 0, 1},
                       dice_below(d, 5),
                       .outline_color = {1, 1, 0, dice_below(d, 2)},
                       .outline_width = spoil_number(d, 3),
                       .glow_width = dice_one_in(d, 4) ? dice_below(d, 129) : 0,
                       .flags = dice_below(d, 4),
                       .overlay_color = {1, 1, 1, dice_one_in(d, 4)},
                       .inner_glow_color = {1, 1, 1, dice_one_in(d, 8)}};
    dfx_subject subject = {sizeof subject, .id = dice_below(d, 9)};
    solid_bound((const solid[]){game_hero(g)}, &subject);
    spoil(d, &style, sizeof style);
    spoil(d, &subject, sizeof subject);
    const bool opened = dfx_gl_begin_subject(fx_of(g), or_null(d, &style), or_null(d, &subject));
    const dfx_result result = draw_hero(g, opened);
    if (opened != dice_one_in(d, 4)) {
        dfx_gl_end_subject(fx_of(g));
    }
    return result;
}

static dfx_result end_frame(game *g, dice *d) {
    (void)d;
    return dfx_gl_end_frame(fx_of(g));
}

static dfx_result get_visibility(game *g, dice *d) {
    dfx_visibility seen = {sizeof seen};
    if (dice_one_in(d, 4)) {
        assert_ok(dfx_gl_wait(fx_of(g)));
    }
    const dfx_result result = dfx_gl_get_visibility(fx_of(g), dice_below(d, 9), or_null(d, &seen));
    assert_between(seen.hidden, 0, 1);
    return result;
}

/* ---- Cut-outs */

static dfx_result update_cutouts(game *g, dice *d) {
    dfx_gl_frame frame = any_frame(g, d);
    dfx_cutout hero;
    dfx_cutouts all = game_cutouts(g, &hero);
    hero.id = dice_below(d, 20);
    spoil(d, &hero, sizeof hero);
    all.seconds = spoil_number(d, 0.1);
    all.view = dice_below(d, DFX_MAX_CUTOUT_VIEWS + 1);
    all.up[0] = spoil_number(d, 0);
    const dfx_result result = dfx_gl_update_cutouts(fx_of(g), or_null(d, &frame), or_null(d, &all));
    dfx_gl_is_cut(fx_of(g), all.view, or_null(d, (float[]){spoil_number(d, 0), 1, 1}));
    assert_in_range(dfx_gl_count_holes(fx_of(g), all.view), 0, DFX_MAX_CUTOUTS);
    return result;
}

/* ---- Overlap */

static dfx_result snapshot_depth(game *g, dice *d) {
    dfx_gl_frame frame = any_frame(g, d);
    return dice_one_in(d, 4) ? dfx_gl_snapshot_left_out(fx_of(g)) : dfx_gl_snapshot_depth(fx_of(g), or_null(d, &frame));
}

static dfx_overlap any_overlap(dice *d) {
    dfx_overlap overlap = {sizeof overlap};
    assert_ok(dfx_overlap_set_preset(&overlap, dice_below(d, 4)));
    static dfx_volume volumes[2];
    for (uint32_t i = 0; i < 2; i++) {
        volumes[i] = (dfx_volume){i, (uint32_t)dice_below(d, 3), {2, [5] = 2, [10] = 2, [15] = 1}};
    }
    spoil(d, volumes, sizeof volumes);
    spoil(d, &overlap, sizeof overlap);
    overlap.volumes = or_null(d, volumes);
    overlap.volume_count = dice_one_in(d, 20) ? UINT32_MAX : (uint32_t)dice_below(d, 3);
    return overlap;
}

static dfx_result set_overlap(game *g, dice *d) {
    dfx_overlap overlap = any_overlap(d);
    return dfx_gl_set_overlap(fx_of(g), dice_one_in(d, 8) ? g->snow_program : g->water_program, or_null(d, &overlap));
}

static dfx_result begin_surface(game *g, dice *d) {
    dfx_overlap overlap = any_overlap(d);
    dfx_gl_surface surface = {sizeof surface};
    spoil(d, &surface, sizeof surface);
    surface.texture = checkable_name(g, surface.texture, 0);
    const bool opened = dfx_gl_begin_surface(fx_of(g), or_null(d, &overlap), or_null(d, &surface));
    if (opened) {
        game_draw_quad(g);
    }
    if (opened != dice_one_in(d, 4)) {
        dfx_gl_end_surface(fx_of(g));
    }
    return result_of(opened);
}

/* ---- Ground */

static dfx_result draw_from(game *g, const dfx_capture_camera *camera, bool opened) {
    if (opened) {
        yard_draw_from(&g->yard, camera, (const solid[]){game_hero(g)}, 1);
    }
    return result_of(opened);
}

static dfx_result begin_actor(game *g, dice *d) {
    dfx_actor actor = {sizeof actor,         dice_below(d, 3),   dice_below(d, 4),
                       {-0.4f, 0.1f, -0.4f}, {0.4f, 1.2f, 0.4f}, .origin = {spoil_number(d, dice_between(d, -2, 2))}};
    dfx_capture_camera camera = {sizeof camera};
    spoil(d, &actor, sizeof actor);
    const bool opened = dfx_gl_begin_actor(g->yard.ground, or_null(d, &actor), or_null(d, &camera));
    const dfx_result result = draw_from(g, &camera, opened);
    if (opened != dice_one_in(d, 4)) {
        dfx_gl_end_actor(g->yard.ground);
    }
    return result;
}

static dfx_result begin_base(game *g, dice *d) {
    dfx_capture_camera camera = {sizeof camera};
    const bool opened = dfx_gl_begin_base(g->yard.ground, or_null(d, &camera));
    const dfx_result result = draw_from(g, &camera, opened);
    if (opened != dice_one_in(d, 4)) {
        dfx_gl_end_base(g->yard.ground);
    }
    return result;
}

static dfx_result update_ground(game *g, dice *d) {
    dfx_ground_view view = {sizeof view, dice_below(d, 2), {spoil_number(d, 0)}};
    spoil(d, &view, sizeof view);
    return dfx_gl_update_ground(g->yard.ground, or_null(d, &view));
}

static dfx_result set_ground(game *g, dice *d) {
    return dfx_gl_set_ground(g->yard.ground, dice_one_in(d, 8) ? g->water_program : g->snow_program);
}

static dfx_result draw_ground(game *g, dice *d) {
    dfx_gl_frame frame = any_frame(g, d);
    if (dice_one_in(d, 4)) {
        return dfx_gl_draw_ground_debug(g->yard.ground, or_null(d, &frame));
    }
    dfx_ground_look look = {sizeof look, DFX_GROUND_CHEAP, {-2, -2, spoil_number(d, 2), 2}};
    spoil(d, &look, sizeof look);
    look.texture = checkable_name(g, look.texture, 0);
    return dfx_gl_draw_ground(g->yard.ground, or_null(d, &frame), &look);
}

static dfx_result end_anything(game *g, dice *d) {
    void (*const of_instance[])(dfx_gl *) = {dfx_gl_end_blockers, dfx_gl_end_subject, dfx_gl_end_surface};
    of_instance[dice_below(d, COUNT_OF(of_instance))](fx_of(g));
    (dice_one_in(d, 2) ? dfx_gl_end_actor : dfx_gl_end_base)(g->yard.ground);
    return NO_RESULT;
}

const move gl_moves[] = {MOVE(copy_depth, 2),
                         MOVE(begin_frame, 5),
                         MOVE(begin_blockers, 3),
                         MOVE(begin_subject, 16),
                         MOVE(end_frame, 5),
                         MOVE(get_visibility, 2),
                         MOVE(snapshot_depth, 4),
                         MOVE(set_overlap, 3),
                         MOVE(begin_surface, 5),
                         MOVE(begin_actor, 6),
                         MOVE(begin_base, 3),
                         MOVE(update_ground, 4),
                         MOVE(set_ground, 1),
                         MOVE(draw_ground, 1),
                         MOVE(end_anything, 8),
                         MOVE(update_cutouts, 3),
                         {0}};
