/* Runs a test twice: with its subject by itself, and as a member of a crowd, which takes other shaders. */
#ifndef TESTS_HIGHLIGHT_WAYS_H
#define TESTS_HIGHLIGHT_WAYS_H

#include "highlight/shots.h"

#define ONE_WAY(test, suffix, way) ((struct CMUnitTest){.name = #test suffix, .test_func = (test), .setup_func = (way)})
#define BOTH_WAYS(test) ONE_WAY(test, "", mark_alone), ONE_WAY(test, "_in_a_crowd", mark_in_crowd)

int mark_alone(void **state);
int mark_in_crowd(void **state);

/* After the scene is drawn: a frame with the shapes as one subject, whose id is 1. No shape may have red or green in
 * it, which a crowd would take for the number of another member. */
picture highlight_either_way(stage *s, const dfx_style *style, const solid *shapes, int count);
/* As `shoot`. */
picture shoot_either_way(stage *s, const dfx_style *style, const solid *shapes, int marked, int count);

typedef enum way { ONE_BY_ONE, AS_A_CROWD, HALF_AND_HALF, WAYS } way;

/* A whole frame in the declared call, with a subject for each style: the first shapes, whose ids count from 1. */
picture shoot_declared(stage *s, way how, const dfx_style *styles, const solid *shapes, int marked, int count);

#endif
