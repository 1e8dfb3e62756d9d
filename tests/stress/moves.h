/* Every public call, as a move that a confused game makes at any time and with any arguments. */
#ifndef TESTS_MOVES_H
#define TESTS_MOVES_H

#include "stress/game.h"

/* Stands for the result of a call that returns none. */
#define NO_RESULT DFX_NOT_READY

typedef struct move {
    const char *name;
    dfx_result (*make)(game *g, dice *d);
    int weight;
} move;

#define MOVE(function, weight)                                                                                         \
    { #function, function, weight }

/* Each list ends with an empty move. */
extern const move gl_moves[], field_moves[];

#endif
