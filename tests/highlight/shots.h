/* What the highlight tests share: styles in pure colours, and whole frames in one call. */
#ifndef TESTS_HIGHLIGHT_SHOTS_H
#define TESTS_HIGHLIGHT_SHOTS_H

#include "support/stage.h"

#define EACH_PIXEL(shot)                                                                                               \
    for (int y = 0; y < (shot).height; y++)                                                                            \
        for (int x = 0; x < (shot).width; x++)

extern const dfx_style red_fill;
/* Green beside visible parts and red beside hidden ones. */
dfx_style outline_style(float width);

/* Orthographic, with one unit to a pixel and the world's origin at the centre of a picture this tall. */
lens pixel_lens(int height);
/* A box that faces that camera and covers exactly these pixels of the stage. */
solid pixel_box(const stage *s, int x, int y, int width, int height, float z);

/* Clears, draws the shapes, and reads the picture, with no effect. */
picture shoot_plain(stage *s, const solid *shapes, int count);
/* The same, with the first `marked` shapes as one subject, whose id is 1. */
picture shoot(stage *s, const dfx_style *style, const solid *shapes, int marked, int count);
/* The same, with a subject for each style: the first shapes, whose ids count from 1. */
picture shoot_each(stage *s, const dfx_style *styles, const solid *shapes, int marked, int count);

dfx_mark mark_of(const solid *shape, const dfx_style *style, uint32_t id);

dfx_visibility measure(stage *s, uint32_t id);

/* How many pixels' worth of one channel the picture has. */
double sum_channel(picture shot, int channel);

/* The pixels that are not black in the square that reaches this far round one. */
int count_around(picture shot, int x, int y, int reach);

/* Checks that the picture is red exactly where rays meet another shape before the first `marked`. Pixels beside an edge
 * of that area may go either way, and the next are then on a soft edge. Returns how many were checked to be red. */
int assert_filled_where_hidden(const stage *s, picture shot, const solid *shapes, int marked, int count);

/* By brute force, from each pixel's centre to that of the nearest pixel of this colour. To be freed. */
double *distances_to(picture shot, uint32_t rgb);

/* The edge of a shape on whole pixels lies half a pixel from its last centre. Any other lies between that centre and
 * the next, and is found to a sixteenth of a pixel. */
#define ON_WHOLE_PIXELS 0.0
#define AT_ANY_ANGLE (0.5 + 1 / 16.0)

/* Checks that one channel of `shot` is a line of this width round the pixels of `plain` that have this colour. `doubt`
 * is one of those two. */
void assert_outlined(picture shot, picture plain, uint32_t rgb, double width, int channel, double doubt);

#endif
