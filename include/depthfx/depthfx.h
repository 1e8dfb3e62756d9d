/* All of depthfx. */
#ifndef DEPTHFX_DEPTHFX_H
#define DEPTHFX_DEPTHFX_H

#include "core.h"
#include "gl.h"
#include "highlight.h"

#endif
