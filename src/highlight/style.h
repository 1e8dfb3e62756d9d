/* Checks a game's style and subject, and fills in their defaults. */
#ifndef DFX_HIGHLIGHT_STYLE_H
#define DFX_HIGHLIGHT_STYLE_H

#include "core/services.h"

#include <depthfx/highlight.h>

/* In device pixels, of outline and glow together: the most that the row search's integer keys hold. */
enum { DFX_MAX_REACH = 480 };

/* `style` comes out in device pixels, with its alphas multiplied by `intensity`. */
dfx_result dfx_style_read(dfx_services *services, dfx_style *style, const dfx_style *given, float display_scale,
                          float intensity);

/* `given` may be NULL. */
dfx_result dfx_subject_read(dfx_services *services, dfx_subject *subject, const dfx_subject *given);
/* The same for a mark, but for its style. */
dfx_result dfx_mark_read(dfx_services *services, dfx_subject *subject, const dfx_style **style, const void *given);
bool dfx_subject_has_bounds(const dfx_subject *subject);

#endif
