/* What every part of depthfx shares: results, depth and colour conventions, light, and the game's allocator and log.
 *
 * Conventions of the whole interface:
 * - A struct that is passed by pointer starts with `size`. Set it to sizeof the struct, also where the library fills
 *   in the rest, and leave zero in every field you do not need.
 * - A begin that returns bool is followed by your draws and its end only if it returned true.
 * - Matrices are column-major, as OpenGL takes them. Colours are linear RGB with straight alpha.
 * - Lengths are in the game's world units unless a comment says pixels.
 * - There are no globals. Use each object from one thread at a time. */
#ifndef DEPTHFX_CORE_H
#define DEPTHFX_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define DFX_VERSION "0.2.0"

#if defined(__GNUC__) && !defined(_WIN32)
#define DFX_API __attribute__((visibility("default")))
#else
#define DFX_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Every error comes with a message that names the cause and the remedy. */
typedef enum dfx_result {
    DFX_OK = 0,
    DFX_NOT_READY = 1,      /* no error: the answer has not come back from the GPU yet */
    DFX_ERROR_ARGUMENT = 2, /* a value that makes no sense */
    DFX_ERROR_ORDER = 3,    /* a call out of turn, such as a begin without its end */
    DFX_ERROR_LIMIT = 4,    /* past a stated limit */
    DFX_ERROR_MEMORY = 5,   /* the allocator returned NULL */
    DFX_ERROR_GPU = 6,      /* the context is too old, lost or out of memory */
    DFX_ERROR_DATA = 7      /* a save or packet that is damaged, truncated or from a newer version */
} dfx_result;

typedef enum dfx_depth_mode {
    DFX_DEPTH_STANDARD = 0, /* grows with distance; the far plane may be infinite */
    DFX_DEPTH_REVERSED = 1, /* shrinks with distance; the far plane may be infinite */
    DFX_DEPTH_LOG = 2       /* the game's shaders write log2(1 + w) / log2(1 + log_depth_far) */
} dfx_depth_mode;

typedef enum dfx_clip_depth {
    DFX_CLIP_NEGATIVE_ONE_TO_ONE = 0, /* OpenGL's own */
    DFX_CLIP_ZERO_TO_ONE = 1          /* after glClipControl with GL_ZERO_TO_ONE */
} dfx_clip_depth;

typedef enum dfx_color_space {
    DFX_COLOR_SRGB = 0,  /* shaders write sRGB values, as to most windows and GL_RGBA8 targets */
    DFX_COLOR_LINEAR = 1 /* shaders write linear light: to an HDR, linear or GL_SRGB8_ALPHA8 target */
} dfx_color_space;

/* The light on what the library shades itself: the ready ground, and overlap's ready material. */
typedef struct dfx_light {
    float to_sun[3]; /* in the world, of any length */
    /* What a white surface gives back when it faces the sun, and from the sky alone, which water also mirrors. Zero in
     * all six selects daylight; for darkness, pass a tiny value. */
    float sun_color[3];
    float sky_color[3];
} dfx_light;

/* The game's services. Wherever one is asked for, NULL selects every default. */
typedef struct dfx_host {
    uint32_t size;
    void *user;                                  /* handed to each function below */
    void *(*allocate)(void *user, size_t bytes); /* aligned as malloc's; NULL selects malloc */
    void (*release)(void *user, void *memory);   /* NULL selects free; give both or neither */
    /* Called with each error, unless it repeats the last one. NULL writes to standard error. */
    void (*log)(void *user, dfx_result result, const char *message);
} dfx_host;

/* The DFX_VERSION of the library that is running. */
DFX_API const char *dfx_version(void);

/* The text of a public include, such as "depthfx/overlap.glsl" or "depthfx/cutout.glsl", with its own includes
 * pasted in. Put it after a shader's #version line: it ends with #line 2, and sets no default precision. The
 * comment at the top of each file of that folder lists its public names, or says that it is private. NULL
 * for an unknown file. */
DFX_API const char *dfx_glsl_source(const char *name);

#ifdef __cplusplus
}
#endif
#endif
