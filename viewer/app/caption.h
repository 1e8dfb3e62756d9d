/* Text over a window's picture. */
#ifndef VIEWER_CAPTION_H
#define VIEWER_CAPTION_H

#include "draw/renderer.h"

typedef enum caption_place { CAPTION_TOP, CAPTION_BOTTOM } caption_place;

/* White on a panel, in the bound framebuffer. Long lines wrap, and whatever is not ASCII shows as "?". */
void caption_draw(renderer *drawer, const char *text, caption_place place, color panel);

#endif
