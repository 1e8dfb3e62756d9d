#ifndef DFX_THREE_INSTANCE_H
#define DFX_THREE_INSTANCE_H

#include <depthfx/core.h>

/* Hands the library's messages to JavaScript. */
extern const dfx_host page_host;

#endif
