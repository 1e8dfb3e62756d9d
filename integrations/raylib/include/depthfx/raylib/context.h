/* Part of depthfx/raylib.h: the adapter's state, and what it reads from raylib's. */
#ifndef DEPTHFX_RAYLIB_CONTEXT_H
#define DEPTHFX_RAYLIB_CONTEXT_H

#include <math.h>
#include <raymath.h>
#include <rlgl.h>
#include <string.h>

#if defined(_WIN32) && !defined(_WIN64)
#define DFX_RL_GL_CALL __stdcall
#else
#define DFX_RL_GL_CALL
#endif

/* Declares a zeroed struct of the library's with its size set, in a way that both C and C++ take. */
#define DFX_RL_STRUCT(type, name)                                                                                      \
    type name;                                                                                                         \
    memset(&(name), 0, sizeof(name));                                                                                  \
    (name).size = sizeof(name)

enum { DFX_RL_CULL_FACE = 0x0B44, DFX_RL_VIEWPORT = 0x0BA2 };

typedef void(DFX_RL_GL_CALL *dfx_rl_get_integers)(unsigned int name, int *values);

static struct {
    dfx_gl *fx;
    bool was_started;
    bool debug_view;
    bool discarding;
    bool camera_replaced;
    Matrix games_view, games_projection; /* while it is */
    dfx_rl_get_integers get_integers;    /* rlgl cannot tell its viewport */
    Shader overlap_shader, cuttable_shader;
    float highlight_time;
    uint32_t cutout_view;
    bool is_cutting;  /* between DfxBeginCuttable and its end, with a hole open */
    bool was_culling; /* before that */
    uint32_t pattern_textures[DFX_MAX_PATTERN_TEXTURES];
    Material crowd_material, actors_material;
    void *list_memory; /* kept from one call with many subjects to the next */
    size_t list_bytes;
    float linear_of[256]; /* each sRGB byte, once a colour has been converted */
    dfx_light light;
    bool has_own_sun; /* the game has set it */
} dfx_rl;

static dfx_gl_function dfx_rl_load(const char *name) {
    void *address = rlGetProcAddress(name);
    dfx_gl_function function;
    memcpy(&function, &address, sizeof function);
    return function;
}

static void dfx_rl_log(void *user, dfx_result result, const char *message) {
    (void)user;
    (void)result;
    TraceLog(LOG_WARNING, "%s", message);
}

static dfx_host dfx_rl_host(void) {
    DFX_RL_STRUCT(dfx_host, host);
    host.log = dfx_rl_log;
    return host;
}

bool DfxInit(void) {
    if (dfx_rl.fx) {
        return true;
    }
    dfx_rl.was_started = true;
    if (!IsWindowReady()) {
        TraceLog(LOG_WARNING, "depthfx: DfxInit: there is no window. Call InitWindow first.");
        return false;
    }
    const Vector3 to_sun = {-0.5f, 0.6f, -0.62f};
    const Color sun = {235, 225, 205, 255}, sky = {165, 185, 215, 255};
    DfxSetSunlight(to_sun, sun, sky);
    dfx_rl.has_own_sun = false;
    /* The context may be newer than what raylib was built for, but rlgl then lacks what the adapter asks of it. */
    const int version = rlGetVersion();
    if (version != RL_OPENGL_33 && version != RL_OPENGL_43 && version != RL_OPENGL_ES_30) {
        TraceLog(LOG_WARNING, "depthfx: DfxInit: raylib was built for less than OpenGL 3.3 or ES 3.0, so no effect is "
                              "drawn. Build it with GRAPHICS_API_OPENGL_33 or GRAPHICS_API_OPENGL_ES3.");
        return false;
    }
    dfx_rl.get_integers = (dfx_rl_get_integers)dfx_rl_load("glGetIntegerv");
    const dfx_host host = dfx_rl_host();
    DFX_RL_STRUCT(dfx_gl_desc, desc);
    desc.loader = dfx_rl_load;
    desc.host = &host;
    return dfx_gl_create(&desc, &dfx_rl.fx) == DFX_OK;
}

void DfxClose(void) {
    if (dfx_rl.overlap_shader.locs) {
        UnloadShader(dfx_rl.overlap_shader);
    }
    if (dfx_rl.cuttable_shader.locs) {
        UnloadShader(dfx_rl.cuttable_shader);
    }
    if (dfx_rl.crowd_material.maps) {
        UnloadMaterial(dfx_rl.crowd_material);
    }
    if (dfx_rl.actors_material.maps) {
        UnloadMaterial(dfx_rl.actors_material);
    }
    MemFree(dfx_rl.list_memory);
    dfx_gl_destroy(dfx_rl.fx);
    memset(&dfx_rl, 0, sizeof dfx_rl);
}

static bool dfx_rl_is_ready(void) {
    if (!dfx_rl.was_started) {
        dfx_rl.was_started = true;
        TraceLog(LOG_WARNING, "depthfx: no effect is drawn. Call DfxInit after InitWindow.");
    }
    return dfx_rl.fx != NULL;
}

static void dfx_rl_linear_color(Color color, float linear[4]) {
    for (int i = 0; dfx_rl.linear_of[255] == 0; i++) {
        const float encoded = (float)i / 255;
        dfx_rl.linear_of[i] = encoded <= 0.04045f ? encoded / 12.92f : powf((encoded + 0.055f) / 1.055f, 2.4f);
    }
    linear[0] = dfx_rl.linear_of[color.r];
    linear[1] = dfx_rl.linear_of[color.g];
    linear[2] = dfx_rl.linear_of[color.b];
    linear[3] = (float)color.a / 255;
}

void DfxSetSunlight(Vector3 direction, Color sun, Color sky) {
    float linear[4];
    dfx_rl.has_own_sun = true;
    memcpy(dfx_rl.light.to_sun, &direction, sizeof dfx_rl.light.to_sun);
    dfx_rl_linear_color(sun, linear);
    memcpy(dfx_rl.light.sun_color, linear, sizeof dfx_rl.light.sun_color);
    dfx_rl_linear_color(sky, linear);
    memcpy(dfx_rl.light.sky_color, linear, sizeof dfx_rl.light.sky_color);
    /* Black is darkness here, and zero would select daylight. */
    dfx_rl.light.sky_color[2] += 1e-9f;
}

static void dfx_rl_copy_matrix(Matrix matrix, float columns[16]) {
    const float16 values = MatrixToFloatV(matrix);
    memcpy(columns, values.v, sizeof values.v);
}

/* Until the next flush. */
static void dfx_rl_replace_camera(Matrix view, Matrix projection) {
    dfx_rl.games_view = rlGetMatrixModelview();
    dfx_rl.games_projection = rlGetMatrixProjection();
    dfx_rl.camera_replaced = true;
    rlSetMatrixModelview(view);
    rlSetMatrixProjection(projection);
}

/* Draws what raylib has batched, and gives the game its camera back. */
static void dfx_rl_flush(void) {
    rlDrawRenderBatchActive();
    if (dfx_rl.camera_replaced) {
        rlSetMatrixModelview(dfx_rl.games_view);
        rlSetMatrixProjection(dfx_rl.games_projection);
    }
    dfx_rl.camera_replaced = dfx_rl.discarding = false;
}

/* The view that raylib is drawing now. */
static dfx_gl_frame dfx_rl_current_frame(void) {
    dfx_rl_flush();
    DFX_RL_STRUCT(dfx_gl_frame, frame);
    dfx_rl_copy_matrix(rlGetMatrixModelview(), frame.view);
    dfx_rl_copy_matrix(rlGetMatrixProjection(), frame.projection);
    dfx_rl.get_integers(DFX_RL_VIEWPORT, frame.viewport);
    frame.target = rlGetActiveFramebuffer();
    if (frame.target == 0 && GetScreenHeight() > 0) {
        frame.display_scale = (float)GetRenderHeight() / (float)GetScreenHeight();
    }
    return frame;
}

/* Takes the library's answer to a begin. raylib's pairs are unconditional, so after a refusal the draws still come,
 * and a projection that puts everything beyond the far plane keeps them off the screen. */
static void dfx_rl_begin_capture(bool accepted) {
    if (!accepted) {
        const Matrix nowhere = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 1};
        dfx_rl_replace_camera(MatrixIdentity(), nowhere);
        dfx_rl.discarding = true;
    }
}

static void dfx_rl_draw_placed(Model placed) {
    if (!dfx_rl.discarding) {
        DrawModel(placed, Vector3Zero(), 1, WHITE);
    }
}

/* Returns whether the library took the begin, and so expects its end. */
static bool dfx_rl_end_capture(void) {
    const bool accepted = !dfx_rl.discarding;
    dfx_rl_flush();
    return accepted;
}

#endif
