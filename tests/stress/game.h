/* A small game with all four effects in each frame. It carries on after any error, as a shipped one would. */
#ifndef TESTS_GAME_H
#define TESTS_GAME_H

#include "ground/yard.h"
#include "stress/watch.h"

#include <depthfx/depthfx.h>

typedef struct game {
    test_host memory; /* first, so that the host's user is the game too */
    yard yard;
    watch watch;
    dfx_gl_loader loader;
    GLuint water_program, snow_program, quad_buffer, quad, pattern;
    int tick;
    /* How far the hero walks in a tick. At 0 each frame presses the same crisp prints, so one that is dropped is made
     * good by the next. */
    float stride;
    bool shows_debug;
    unsigned logged, returned; /* a bit for each dfx_result that is an error */
    int refusals;              /* begins that returned false */
    dfx_visibility hero;
} game;

#define GAME_SETTINGS                                                                                                  \
    { sizeof(dfx_field_settings), CRISP, .memory_budget = 4 << 20 }

/* Makes the game's own objects. With no loader the library goes through stress/driver.h. */
game *game_open(uint32_t state_mode, dfx_gl_loader loader);
/* Makes whichever of the field, the instance and the ground are missing. False: one could not be made. */
bool game_start(game *g);
/* Destroys the ground and the instance, but not the field. */
void game_stop(game *g);
/* Fails the test if the library kept memory or GL objects, or GL has an error. */
void game_close(game *g);

/* Ends as a swap of buffers does, with the GPU caught up. */
void game_frame(game *g);
/* Plays two frames, with a wait for captures between them, and reads the second. */
picture game_settle(game *g);

solid game_hero(const game *g);
/* The hero's cut-out, behind a screen that only the measurement draws. */
dfx_cutouts game_cutouts(game *g, dfx_cutout *hero);
/* A level square 2 across, with its positions in attribute 0. */
void game_draw_quad(const game *g);

/* Dents on a grid over the place where the game presses. */
enum { DENT_GRID = 60 };
typedef struct dents {
    float depths[DENT_GRID * DENT_GRID];
} dents;

dents game_dents(const game *g);

#endif
