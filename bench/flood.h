/* The outline baselines: the jump flood, over the whole screen or scissored to each subject. */
#ifndef BENCH_FLOOD_H
#define BENCH_FLOOD_H

#include "crowd.h"

typedef struct flood flood;

/* Draws the masks, which are not timed. */
flood *flood_make(const crowd *scene, const dfx_style *style, bool each);
void flood_free(flood *baseline);

/* A bench_step for a flood: from the finished masks to the finished picture. */
void flood_draw(void *user);

#endif
