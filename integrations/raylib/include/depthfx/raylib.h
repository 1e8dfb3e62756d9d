/* depthfx for raylib 6, in raylib's idiom. It builds as C99 and as C++. In one file of the game:
 *
 *     #define DFX_RAYLIB_IMPLEMENTATION
 *     #include <depthfx/raylib.h>
 *
 * Colours are raylib's: sRGB with straight alpha. Errors go to TraceLog as warnings, and draw nothing. Like raylib, the
 * adapter keeps one global state, for the thread that opened the window. */
#include <raylib.h>

#if !defined(RAYLIB_VERSION_MAJOR) || RAYLIB_VERSION_MAJOR < 6
#error "depthfx/raylib.h needs raylib 6.0 or later, and this raylib.h is older."
#undef DFX_RAYLIB_IMPLEMENTATION /* whose errors would bury that one */
#endif

#ifndef DEPTHFX_RAYLIB_H
#define DEPTHFX_RAYLIB_H

#include <depthfx/depthfx.h>

#ifdef __cplusplus
extern "C" {
#endif

/* After InitWindow. False: raylib was built for less than OpenGL 3.3 or ES 3.0. The game then runs without effects, and
 * grounds and overlap models are drawn plainly. */
bool DfxInit(void);

/* Before CloseWindow. */
void DfxClose(void);

/* The light on water and on the ground, in place of the default daylight. `direction` points towards the sun. */
void DfxSetSunlight(Vector3 direction, Color sun, Color sky);

/* As LoadShader and LoadShaderFromMemory, and a line such as #include "depthfx/overlap.glsl" works. */
Shader DfxLoadShader(const char *vsFileName, const char *fsFileName);
Shader DfxLoadShaderFromMemory(const char *vsCode, const char *fsCode);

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
    float dimming;       /* 0 to 1: the subject is drawn at an opacity of 1 - dimming */
    /* The rest are those of dfx_style, in depthfx/highlight.h. Patterns move by GetTime(). */
    Color overlay; /* the visible parts */
    int overlayPattern;
    float overlayPatternSize;
    dfx_pattern_layout fillLayout, overlayLayout;
    Color innerGlow, hiddenInnerGlow;
    float innerGlowWidth;
    float outlineGap;
    float outlineWorldWidth, outlineMinWidth;
    float maxDistance, fadeDistance;
} DfxStyle;

/* For DFX_PATTERN_TEXTURE in layouts whose `texture` is this number, 0 to 3. Before DfxBeginHighlights. Set one that is
 * all zero before unloading it. */
void DfxSetPatternTexture(int number, Texture2D texture);

/* Optional, while loading: compiles the shaders, so that the first highlight causes no hitch. For highlights on a
 * render texture, call it inside BeginTextureMode. */
void DfxPrepareHighlights(void);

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

/* Many subjects in one call, each with the style, and so the id, of its place in `styles`. These go between
 * DfxBeginHighlights and DfxEndHighlights with any others, and their cost follows the screen. */

/* A crowd: instances placed as by DrawMeshInstanced, in one draw a mesh. It needs no shader of the game's. An instance
 * whose style has no colour and no id is left out. */
void DfxHighlightMeshInstanced(Mesh mesh, const Matrix *transforms, const DfxStyle *styles, int instances);
void DfxHighlightModelInstanced(Model model, const Matrix *transforms, const DfxStyle *styles, int instances);

/* Models in their current poses, each drawn with its own materials and placed by its transform after model.transform.
 */
void DfxHighlightModels(const Model *models, const Matrix *transforms, const DfxStyle *styles, int count);

/* Draws as the scene did. It may be called in any order, and is not for what is off screen. */
typedef void (*DfxDrawCallback)(void *user, int index);

/* Anything else: `draw` draws the subject with that index, inside its box. */
void DfxHighlightSubjects(const BoundingBox *bounds, const DfxStyle *styles, int count, DfxDrawCallback draw,
                          void *user);

/* A crowd whose vertex shader moves it: `draw` draws all of it, with a shader from DfxLoadCrowdShader. */
void DfxHighlightCrowd(const BoundingBox *bounds, const DfxStyle *styles, int count, DfxDrawCallback draw, void *user);

/* From a vertex shader that includes "depthfx/crowd.glsl" and calls dfx_set_member. */
Shader DfxLoadCrowdShader(const char *vsFileName);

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

/* ---- Cut-outs. The fields are those of dfx_cutout, in depthfx/cutout.h. */

typedef struct DfxCutout {
    BoundingBox bounds;
    unsigned int id; /* that of its highlight, if it has one; 0 selects one by its place in the list */
    float radius;    /* 0 selects 1.5 */
    int edge;        /* a dfx_cut_edge */
    float edgeWidth;
    Color rim;
    float rimWidth;
    Color cap;
    float ease, threshold, floorSlope;
} DfxCutout;

/* Inside BeginMode3D, before the scene, with up to eight subjects. `drawSubject` draws the one with that index, and
 * `drawCuttable` all that may be cut; neither reaches the screen. */
void DfxUpdateCutouts(const DfxCutout *cutouts, int count, DfxDrawCallback drawSubject, DfxDrawCallback drawCuttable,
                      void *user, float seconds);

/* Shapes drawn between these two may be cut. As with BeginShaderMode, models are not affected. */
void DfxBeginCuttable(void);
void DfxEndCuttable(void);

/* DrawModel, for a model that may be cut. A material with a shader of its own keeps that. */
void DfxDrawCuttableModel(Model model, Vector3 position, float scale, Color tint);

/* For a shader of the game's that includes "depthfx/cutout.glsl". Call it after each update, before the draw. */
void DfxSetShaderCutouts(Shader shader);

/* Is a cuttable surface here cut away, so that a click should pass through it? */
bool DfxIsCut(Vector3 point);

/* For split screen: the pane, 0 to 3, that the calls above are about from now on. */
void DfxSetCutoutView(int view);

/* ---- Overlap. The fields are those of dfx_overlap, in depthfx/overlap.h. */

typedef struct DfxOverlap {
    Color baseColor;           /* the surface's own; it multiplies the texture and the colour that it is drawn with */
    Color color;               /* at a gap of 0 */
    float distance;            /* the gap at which `color` is gone; above 0 */
    int measure;               /* a dfx_measure */
    int curve;                 /* a dfx_curve */
    int look;                  /* a dfx_look; the plain one ignores the next four fields */
    float time;                /* seconds; moves the look's patterns. 0 selects GetTime() */
    float patternSize;         /* 0 selects 0.5 */
    Color shallowColor;        /* of thin water */
    float clarity;             /* how deep one sees into water; 0 selects twice `distance` */
    const dfx_volume *volumes; /* dry volumes, and the waters that were drawn before this surface */
    int volumeCount;
    float clipFade; /* the surface fades out within this of the near and far planes */
} DfxOverlap;

/* A shape of this size about the origin, then moved by `transform`. `kind` is a dfx_volume_kind, and `shape` a
 * dfx_volume_shape. A sheet of water is a box with a height of 0. */
dfx_volume DfxGetVolume(int kind, int shape, Vector3 size, Matrix transform);

/* Takes a dfx_overlap_preset. */
DfxOverlap DfxGetOverlapPreset(int preset);

/* Inside BeginMode3D, once the things that count are drawn. What is drawn later is left out, and makes no foam. */
void DfxSnapshotDepth(void);

/* Optional, after the things left out are drawn: lets them show clearly through water. */
void DfxSnapshotLeftOut(void);

/* Draws a model as a surface, with its texture and vertex colours. Water is lit. */
void DfxDrawOverlapModel(Model model, Vector3 position, float scale, DfxOverlap overlap);

/* Shapes and billboards drawn between these two are unlit surfaces. As with BeginShaderMode, models are not affected.
 */
void DfxBeginOverlap(DfxOverlap overlap);
void DfxEndOverlap(void);

/* For a shader of the game's that includes "depthfx/overlap.glsl". Call it after each snapshot, before the draw. */
void DfxSetShaderOverlap(Shader shader, DfxOverlap overlap);

/* ---- Snow, sand and mud */

typedef struct DfxGround {
    dfx_field *field; /* for all of depthfx/field.h: saves, height maps, more shapes. NULL if loading failed */
    dfx_gl_ground *gl;
    /* What DfxDrawGround draws. These may change at any time. */
    Rectangle area; /* its x and y are the world's X and Z */
    Color color;    /* left out: the preset's, or white with a texture */
    Texture2D texture;
    float textureSize;   /* the world units that it covers; 0 selects 1 */
    Color bareColor;     /* of what lies under the layer; left out: dark earth */
    Texture2D shadowMap; /* a depth texture, or all zero. It sets the sun's direction on this ground */
    Matrix shadowMatrix; /* MatrixMultiply(view, projection) of the camera that drew it */
    Color fogColor;
    float fogDensity; /* exp(-(distance * fogDensity)^2) of the ground shows */
} DfxGround;

typedef struct DfxGroundSample {
    float height;     /* of the surface, with its dents and rims */
    float dent;       /* how far that lies below the untouched level; negative on a rim */
    float packing;    /* 0 loose to 1 hard */
    unsigned int id;  /* of who last touched this place, or 0 */
    float thickness;  /* of the untouched layer */
    int preset;       /* the dfx_field_preset that it is mostly made of */
    Vector3 position; /* of the surface, in the world */
} DfxGroundSample;

/* A layer of a dfx_field_preset, `depth` thick, on the plane y = 0. Its tracks shrink by `refill` units a second. */
DfxGround DfxLoadGround(int preset, Rectangle area, float depth, float refill);
DfxGround DfxLoadGroundEx(dfx_field_settings settings, Rectangle area);

/* Before DfxClose. */
void DfxUnloadGround(DfxGround ground);

/* Lays the layer on a terrain, placed as by DrawModel, instead of on the plane. */
void DfxSetGroundModel(DfxGround ground, Model model, Vector3 position, float scale);

/* Presses with a model in its current pose; the dent appears a few frames later. `id` is the game's number for who
 * presses. A model with no bones is swept from where that id last pressed, unless the id is 0. */
void DfxPressModel(DfxGround ground, Model model, Vector3 position, float scale, unsigned int id);
void DfxPressModelEx(DfxGround ground, Model model, Vector3 position, Vector3 rotationAxis, float rotationAngle,
                     Vector3 scale, unsigned int id);

/* Presses with whatever is drawn between these two inside `bounds`, which does not reach the screen. `flags` are
 * dfx_press_flag bits. */
void DfxBeginPress(DfxGround ground, BoundingBox bounds, unsigned int id, unsigned int flags);
void DfxEndPress(DfxGround ground);

/* A crowd: instances placed as by DrawMeshInstanced, in one draw a mesh. Call it in every frame. Each has its own id,
 * and is swept as a model is; `ids` may be NULL, for all 0. */
void DfxPressMeshInstanced(DfxGround ground, Mesh mesh, const Matrix *transforms, const unsigned int *ids,
                           int instances);
void DfxPressModelInstanced(DfxGround ground, Model model, const Matrix *transforms, const unsigned int *ids,
                            int instances);

/* A crowd whose vertex shader moves it: `draw` draws all of it, with this shader from DfxLoadPressShader. */
void DfxPressCrowd(DfxGround ground, const BoundingBox *bounds, const unsigned int *ids, int count, Shader shader,
                   DfxDrawCallback draw, void *user);

/* From a vertex shader that includes "depthfx/actors.glsl" and calls dfx_actor_position. */
Shader DfxLoadPressShader(const char *vsFileName);

/* Presses at once, with no draw. It is swept as a model is. */
void DfxPressSphere(DfxGround ground, Vector3 center, float radius, unsigned int id);

/* Once a frame, after the presses. Tracks are sharpest round the camera's target. */
void DfxUpdateGround(DfxGround ground, Camera3D camera, float seconds);

/* Inside BeginMode3D, like any opaque thing. */
void DfxDrawGround(DfxGround ground);

/* In the pass that draws a shadow map, so that the ground's hills cast shadows. */
void DfxDrawGroundCaster(DfxGround ground);

/* In place of DfxDrawGround, for a shader of the game's that includes "depthfx/ground.glsl" or
 * "depthfx/ground_vertex.glsl". Call it after each update, before the draw. */
void DfxSetShaderGround(Shader shader, DfxGround ground);

DfxGroundSample DfxGetGroundSample(DfxGround ground, float x, float z);

/* ---- Snowfall and edits. depthfx/field_edit.h has brushes of other shapes. */

/* Builds the layer up or melts it, and keeps its tracks. Cheap enough for every frame. */
void DfxSetGroundDepth(DfxGround ground, float depth);

/* Erases every track, as for a restart; or those in an area. */
void DfxClearGround(DfxGround ground);
void DfxClearGroundRec(DfxGround ground, Rectangle area);

/* Lowers a disc by `depth`, or to the ground beneath. Returns the volume that it took away. */
float DfxDigGround(DfxGround ground, Vector3 center, float radius, float depth);
void DfxHeapGround(DfxGround ground, Vector3 center, float radius, float volume);
/* Brings dents and rims back to the untouched level. */
void DfxSmoothGround(DfxGround ground, Vector3 center, float radius);

/* ---- Terrain. DfxLoadGroundEx takes the up axis, the unit and the number of storeys; depthfx/terrain.h has more. */

/* As DfxSetGroundModel, for one chunk of a terrain that streams or is edited. It replaces the part with that number. */
void DfxSetGroundPart(DfxGround ground, unsigned int part, Model model, Vector3 position, float scale);

/* Stretches images over `area`. In `thickness`, white is the full depth and black bare ground. In `materials`, red is
 * mud, green sand and blue snow, and black leaves the ground's own. Either may be all zero. */
void DfxSetGroundMaps(DfxGround ground, unsigned int part, Rectangle area, Image thickness, Image materials);

/* Takes away the model and the maps with this number. Their tracks return with them. */
void DfxRemoveGroundPart(DfxGround ground, unsigned int part);

/* Nothing lies on slopes of `steepest` degrees, and the layer thins over `edgeWidth` towards its edges. 0 turns either
 * off. Roofs need a storey. */
void DfxSetGroundRules(DfxGround ground, float steepest, float edgeWidth, bool bareUnderRoofs);

/* For a ground on a lift, a boat or a train: each frame, before its presses. Its models, maps and `area` are the
 * vehicle's own, and its tracks ride along. */
void DfxSetGroundPose(DfxGround ground, Vector3 position, Quaternion rotation);

/* Of the storey that a point of the world stands on. */
DfxGroundSample DfxGetGroundSampleAt(DfxGround ground, Vector3 point);

#ifdef __cplusplus
}
#endif
#endif

#ifdef DFX_RAYLIB_IMPLEMENTATION
#include "raylib/bounds.h"
#include "raylib/context.h"
#include "raylib/crowds.h"
#include "raylib/cutouts.h"
#include "raylib/edits.h"
#include "raylib/ground.h"
#include "raylib/ground_crowds.h"
#include "raylib/highlights.h"
#include "raylib/overlap.h"
#include "raylib/shaders.h"
#include "raylib/terrain.h"
#endif
