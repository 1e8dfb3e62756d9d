/* depthfx for raylib 6, in raylib's idiom. It builds as C99 and as C++. In one file of the game:
 *
 *     #define DFX_RAYLIB_IMPLEMENTATION
 *     #include <depthfx/raylib.h>
 *
 * Colours are raylib's: sRGB with straight alpha. Errors go to TraceLog as warnings, and draw nothing. Like raylib, the
 * adapter keeps one global state, for the thread that opened the window. */
#ifndef DEPTHFX_RAYLIB_H
#define DEPTHFX_RAYLIB_H

#include <depthfx/depthfx.h>
#include <raylib.h>

#ifdef __cplusplus
extern "C" {
#endif

/* After InitWindow. False: raylib was built for less than OpenGL 3.3 or ES 3.0. The game then runs without effects. */
bool DfxInit(void);

/* Before CloseWindow. */
void DfxClose(void);

/* ---- See-through and outlines */

/* A colour left out draws nothing. Pixels are those of GetScreenWidth, or of the render texture. */
typedef struct DfxStyle {
    Color fill;          /* the hidden parts */
    Color outline;       /* the line beside visible parts */
    Color hiddenOutline; /* the line beside hidden parts */
    float outlineWidth;  /* pixels, 0.5 to 128; 0 selects 2 */
    float glowWidth;     /* pixels over which the line fades out beyond that, 0 to 128 */
    int pattern;         /* of the fill: a dfx_pattern */
    float patternSize;   /* side of one cell, in pixels; 0 selects 4 */
    float minGap;        /* a surface nearer to the subject than this does not hide it; 0 selects 0.1 */
    unsigned int flags;  /* dfx_style_flag bits */
    unsigned int id;     /* not 0: measure the subject, for DfxGetHidden */
} DfxStyle;

/* Inside BeginMode3D, once all that can hide something has been drawn: to the screen, or to any render texture. The
 * highlights appear at the end. */
void DfxBeginHighlights(void);
void DfxEndHighlights(void);

/* One subject: a model in its current pose, placed as by DrawModel or DrawModelEx. */
void DfxHighlightModel(Model model, Vector3 position, float scale, DfxStyle style);
void DfxHighlightModelEx(Model model, Vector3 position, Vector3 rotationAxis, float rotationAngle, Vector3 scale,
                         DfxStyle style);

/* One subject: whatever is drawn between these two, which does not reach the screen. What sticks out of `bounds` is cut
 * off. An all-zero box means unknown, and costs the whole screen. */
void DfxBeginSubject(BoundingBox bounds, DfxStyle style);
void DfxEndSubject(void);

/* No highlight shows through what is drawn between these two. Once, right after DfxBeginHighlights. */
void DfxBeginBlockers(void);
void DfxEndBlockers(void);

/* How much of the subject with this style.id was hidden two or three frames ago, 0 to 1. Negative: not known yet, or
 * off screen. */
float DfxGetHidden(unsigned int id);

/* Makes DfxEndHighlights also draw the scene's depth and each subject as the library received them. */
void DfxSetDebugView(bool enabled);

/* Like GetModelBoundingBox, but of the current pose, and right for a rotated model.transform. All zero if a mesh has
 * no vertices on the CPU. */
BoundingBox DfxGetPoseBoundingBox(Model model);

#ifdef __cplusplus
}
#endif
#endif

#ifdef DFX_RAYLIB_IMPLEMENTATION
#include "raylib/bounds.h"
#include "raylib/context.h"
#include "raylib/highlights.h"
#endif
