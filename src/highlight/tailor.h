/* Fits a style to one subject: to its opacity, its distance and its place on the screen. */
#ifndef DFX_HIGHLIGHT_TAILOR_H
#define DFX_HIGHLIGHT_TAILOR_H

#include "highlight/passes.h"

/* `style` is from dfx_style_read. Sets all of the slot that follows from it, and adds its extras if it needs any. */
dfx_result dfx_tailor(dfx_passes *passes, dfx_style style, const dfx_subject *subject, dfx_slot *slot);

#endif
