/* All of depthfx. */
#ifndef DEPTHFX_DEPTHFX_H
#define DEPTHFX_DEPTHFX_H

#include "core.h"
#include "field.h"
#include "gl.h"
#include "gl_ground.h"
#include "gl_overlap.h"
#include "highlight.h"
#include "overlap.h"

#endif
