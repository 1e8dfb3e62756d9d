/* Solids with holes a pixel wide. */
#ifndef TESTS_HIGHLIGHT_DITHER_H
#define TESTS_HIGHLIGHT_DITHER_H

#include "support/stage.h"

typedef enum holes { BAYER_4 = 1, BAYER_8, WHITE_NOISE, GRADIENT_NOISE, BARS, NET } holes;

stage *open_with_holes(stage_desc desc);
/* `kept` is the share of its pixels that are drawn. It has no red or green. */
solid with_holes(solid shape, holes pattern, float kept);

#endif
