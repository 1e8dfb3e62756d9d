/* All of depthfx. Each effect works alone. Together they share one dfx_gl and one dfx_gl_frame, in this order:
 *
 *     dfx_field_advance, presses and actors, dfx_gl_update_ground      gl_ground.h, field.h
 *     dfx_gl_update_cutouts                                            gl_cutout.h, cutout.h
 *     the game's opaque things and its ground, or dfx_gl_draw_ground
 *     dfx_gl_snapshot_depth, then water, shields and particles         gl_overlap.h, overlap.h
 *     dfx_gl_highlight, or dfx_gl_begin_frame to dfx_gl_end_frame      gl.h, highlight.h
 *
 * Vulkan has the same order, and headers of its own: vulkan.h, vulkan_cutout.h and so on. */
#ifndef DEPTHFX_DEPTHFX_H
#define DEPTHFX_DEPTHFX_H

#include "core.h"
#include "cutout.h"
#include "field.h"
#include "field_edit.h"
#include "field_memory.h"
#include "field_network.h"
#include "field_workers.h"
#include "gl.h"
#include "gl_cutout.h"
#include "gl_ground.h"
#include "gl_overlap.h"
#include "highlight.h"
#include "overlap.h"
#include "terrain.h"

#endif
