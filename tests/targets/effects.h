/* Each way that the library draws to a game's target, over one small scene. */
#ifndef TESTS_EFFECTS_H
#define TESTS_EFFECTS_H

#include "ground/yard.h"

typedef enum effect { ONE_SUBJECT, CROSSING_SUBJECTS, READY_WATER, READY_GROUND, EFFECTS } effect;

/* Looks straight down at 3.2 by 2.4, in 80 by 60 pixels, with a stencil unless `desc` names a depth format. */
yard effects_open(stage_desc desc);
void effects_close(yard *y);

/* On OpenGL: replaces the instance and the ground with ones that get their functions from this loader. */
static inline void effects_reload(yard *y, dfx_gl_loader loader) {
    stage *s = y->stage;
    stage_close_ground(s);
    dfx_gl_destroy(s->fx);
    assert_ok(dfx_gl_create(&(dfx_gl_desc){sizeof(dfx_gl_desc), s->desc.state_mode, loader, &s->host.host}, &s->fx));
    stage_open_ground(s, y->field);
    y->ground = s->ground;
}

/* Clears, draws the scene, and makes the calls that come before the effect's own. */
void effect_prepare(yard *y, effect which);
/* Each changes most of the picture. */
dfx_result effect_draw(yard *y, effect which);
/* Both, which must succeed, and the picture. */
picture effect_shoot(yard *y, effect which);

#endif
