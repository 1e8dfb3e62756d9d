/* What a rich subject has beyond its slot: an overlay, an inner glow, a gap, or patterns that move. Only the layer and
 * composite passes of a frame with such a subject read them. */
#ifndef DFX_HIGHLIGHT_EXTRAS_H
#define DFX_HIGHLIGHT_EXTRAS_H

#include "plan/view.h"

typedef struct dfx_laid_pattern {
    float turn[2], offset[2]; /* a pixel from the top left, as a complex number, times the first plus the second */
    float pattern, size, texture;
    float is_smoothed; /* its edges may fall inside pixels */
} dfx_laid_pattern;

/* As the shaders read it: DFX_SLOT_TEXELS texels of a table like that of the slots. */
typedef struct dfx_extras {
    float overlay_color[4];
    float inner_glow_color[4];
    float hidden_inner_glow_color[4];
    float gap, inner_glow_width, unused[2]; /* the second is 0 where neither colour shows */
    dfx_laid_pattern fill, overlay;
} dfx_extras;

/* An overlay or an inner glow. */
bool dfx_style_has_tint(const dfx_style *style);

/* Both take a style from dfx_style_read. `centre` is the subject's pixel, from the viewport's top left corner. */
bool dfx_style_needs_extras(const dfx_style *style);
dfx_extras dfx_extras_describe(const dfx_view *view, const dfx_style *style, const double centre[2]);

#endif
