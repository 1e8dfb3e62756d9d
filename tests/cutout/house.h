/* What the cut-out tests share: a game of boxes, in which the subjects are green and all else may be cut. */
#ifndef TESTS_CUTOUT_HOUSE_H
#define TESTS_CUTOUT_HOUSE_H

#include "highlight/shots.h"

enum { MOST_BOXES = 24 };

typedef struct house {
    stage *s;
    GLuint plain, cuttable;
    solid people[DFX_MAX_CUTOUTS], parts[MOST_BOXES], fixed[MOST_BOXES];
    int person_count, part_count, fixed_count;
    dfx_cutout settings; /* of every person */
    float looseness;     /* by which their boxes are too large on every side */
    uint32_t view;
    bool is_highlighted; /* each frame ends with the people's highlights, which draw nothing */
    int cuttable_draws;  /* that the library has asked for */
} house;

house house_open(const stage_desc *desc);
void house_close(house *game);

/* 1.8 tall and 0.5 across, with its feet here. */
void house_add_person(house *game, float x, float y, float z);
/* A cuttable box between two corners. */
solid *house_add(house *game, uint32_t rgb, float x0, float y0, float z0, float x1, float y1, float z1);

dfx_cutouts house_list(house *game, dfx_cutout subjects[DFX_MAX_CUTOUTS], float seconds);
void house_draw_parts(house *game);
picture house_frame(house *game, float seconds);
/* After frames enough for every hole to be fully open or closed. */
picture house_settle(house *game);
/* With no hole. */
picture house_plain(house *game);

/* The pixel where the camera shows a point. */
uint32_t house_color_at(const house *game, picture shot, float x, float y, float z);

#endif
