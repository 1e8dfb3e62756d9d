/* Checks a game's style and subject, and fills in their defaults. */
#ifndef DFX_HIGHLIGHT_STYLE_H
#define DFX_HIGHLIGHT_STYLE_H

#include "plan/view.h"

/* In device pixels, of gap, outline and glow together: the most that the row search's integer keys hold. */
enum { DFX_MAX_REACH = 480 };

/* Of the inner glow, whose distances are bytes. */
enum { DFX_MAX_INNER_REACH = 254 };

/* Most styles have only zeros from fill_layout on, and pay for nothing there. */
bool dfx_style_is_basic(const dfx_style *style);

/* `style` comes out in device pixels, with its defaults and the view's dimming. */
dfx_result dfx_style_read(dfx_services *services, const dfx_view *view, dfx_style *style, const dfx_style *given);

/* Multiply the alphas of all its colours, or of those that show through walls. */
void dfx_style_dim(dfx_style *style, float intensity);
void dfx_style_dim_hidden(dfx_style *style, float intensity);

/* `given` may be NULL. */
dfx_result dfx_subject_read(dfx_services *services, dfx_subject *subject, const dfx_subject *given);
/* The same for a mark, but for its style. */
dfx_result dfx_mark_read(dfx_services *services, dfx_subject *subject, const dfx_style **style, const void *given);
bool dfx_subject_has_bounds(const dfx_subject *subject);

#endif
