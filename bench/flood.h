/* The outline baselines: a mask of depth, a jump flood from it, and a pass that paints. */
#ifndef BENCH_FLOOD_H
#define BENCH_FLOOD_H

#include "trial.h"

typedef enum flood_kind {
    FLOOD_SCREEN, /* one mask and one flood, over the whole screen; it merges figures that overlap */
    FLOOD_GROUP,  /* the same, scissored to a box round all figures */
    FLOOD_EACH    /* a mask for each figure in an atlas, and a flood scissored to each */
} flood_kind;

/* Times it as a baseline of the trial. The line is yellow beside visible parts, and red beside hidden ones. */
void flood_time(trial *test, flood_kind kind, int width);

#endif
