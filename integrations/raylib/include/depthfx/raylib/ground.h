/* Part of depthfx/raylib.h: ground that keeps tracks. */
#ifndef DEPTHFX_RAYLIB_GROUND_H
#define DEPTHFX_RAYLIB_GROUND_H

#include "bounds.h"
#include "context.h"
#include "plain_ground.h"

DfxGround DfxLoadGroundEx(dfx_field_settings settings, Rectangle area) {
    DfxGround ground;
    memset(&ground, 0, sizeof ground);
    ground.area = area;
    settings.size = sizeof settings;
    const dfx_host host = dfx_rl_host();
    if (dfx_field_create(&settings, &host, &ground.field) == DFX_OK && dfx_rl_is_ready()) {
        dfx_gl_create_ground(dfx_rl.fx, ground.field, NULL, &ground.gl);
    }
    return ground;
}

DfxGround DfxLoadGround(int preset, Rectangle area, float depth, float refill) {
    DFX_RL_STRUCT(dfx_field_settings, settings);
    settings.preset = (uint32_t)preset;
    settings.depth = depth;
    settings.refill = refill;
    return DfxLoadGroundEx(settings, area);
}

void DfxUnloadGround(DfxGround ground) {
    dfx_gl_destroy_ground(ground.gl);
    dfx_field_destroy(ground.field);
}

static Matrix dfx_rl_matrix(const float columns[16]) {
    Matrix transposed;
    memcpy(&transposed, columns, sizeof transposed);
    return MatrixTranspose(transposed);
}

void DfxBeginPress(DfxGround ground, BoundingBox bounds, unsigned int id, unsigned int flags) {
    dfx_rl_flush();
    DFX_RL_STRUCT(dfx_actor, actor);
    actor.id = id;
    actor.flags = flags;
    dfx_rl_world_box(bounds, actor.min, actor.max);
    DFX_RL_STRUCT(dfx_capture_camera, camera);
    const bool accepted = dfx_gl_begin_actor(ground.gl, &actor, &camera);
    dfx_rl_begin_capture(accepted);
    if (accepted) {
        dfx_rl_replace_camera(dfx_rl_matrix(camera.view), dfx_rl_matrix(camera.projection));
    }
}

void DfxEndPress(DfxGround ground) {
    if (dfx_rl_end_capture()) {
        dfx_gl_end_actor(ground.gl);
    }
}

static void dfx_rl_press_placed(DfxGround ground, Model placed, unsigned int id) {
    const unsigned int flags = placed.skeleton.boneCount == 0 ? (unsigned int)DFX_PRESS_RIGID : 0;
    DfxBeginPress(ground, DfxGetPoseBoundingBox(placed), id, flags);
    dfx_rl_draw_placed(placed);
    DfxEndPress(ground);
}

void DfxPressModel(DfxGround ground, Model model, Vector3 position, float scale, unsigned int id) {
    dfx_rl_press_placed(ground, dfx_rl_place_upright(model, position, scale), id);
}

void DfxPressModelEx(DfxGround ground, Model model, Vector3 position, Vector3 rotationAxis, float rotationAngle,
                     Vector3 scale, unsigned int id) {
    dfx_rl_press_placed(ground, dfx_rl_place(model, position, rotationAxis, rotationAngle, scale), id);
}

void DfxPressSphere(DfxGround ground, Vector3 center, float radius, unsigned int id) {
    if (!ground.field) {
        return;
    }
    DFX_RL_STRUCT(dfx_shape, sphere);
    sphere.actor = id;
    sphere.position[0] = center.x;
    sphere.position[1] = center.y;
    sphere.position[2] = center.z;
    sphere.radius = radius;
    dfx_field_press(ground.field, &sphere, 1);
}

void DfxUpdateGround(DfxGround ground, Camera3D camera, float seconds) {
    if (!ground.field) {
        return;
    }
    dfx_rl_flush();
    DFX_RL_STRUCT(dfx_ground_view, view);
    memcpy(view.center, &camera.target, sizeof view.center);
    dfx_field_advance(ground.field, seconds);
    dfx_gl_update_ground(ground.gl, &view);
}

static dfx_ground_look dfx_rl_ground_look(DfxGround ground) {
    DFX_RL_STRUCT(dfx_ground_look, look);
    look.area[0] = ground.area.x;
    look.area[1] = ground.area.y;
    look.area[2] = ground.area.x + ground.area.width;
    look.area[3] = ground.area.y + ground.area.height;
    return look;
}

static void dfx_rl_light_ground(DfxGround ground, dfx_ground_look *look) {
    DFX_RL_STRUCT(dfx_field_info, info);
    dfx_field_get_info(ground.field, &info);
    look->light = dfx_rl.light;
    /* The library then takes the shadow map's sun, or one that stands over any up axis. */
    if (ground.shadowMap.id || (info.up != DFX_UP_Y && !dfx_rl.has_own_sun)) {
        memset(look->light.to_sun, 0, sizeof look->light.to_sun);
    }
    look->shadow_map = ground.shadowMap.id;
    dfx_rl_copy_matrix(ground.shadowMatrix, look->cascades[0].matrix);
    float fog[4];
    dfx_rl_linear_color(ground.fogColor, fog);
    memcpy(look->fog.color, fog, sizeof look->fog.color);
    look->fog.mode = ground.fogDensity != 0 ? DFX_FOG_EXP2 : DFX_FOG_NONE;
    look->fog.density = ground.fogDensity;
}

void DfxDrawGroundCaster(DfxGround ground) {
    if (ground.gl) {
        dfx_ground_look look = dfx_rl_ground_look(ground);
        look.flags = DFX_GROUND_CASTER;
        const dfx_gl_frame frame = dfx_rl_current_frame();
        dfx_gl_draw_ground(ground.gl, &frame, &look);
    }
}

void DfxDrawGround(DfxGround ground) {
    if (!ground.gl) {
        dfx_rl_draw_plain_ground(ground);
        return;
    }
    dfx_ground_look look = dfx_rl_ground_look(ground);
    dfx_rl_linear_color(ground.bareColor, look.bare_color);
    dfx_rl_linear_color(ground.color, look.color);
    look.texture = ground.texture.id;
    look.texture_size = ground.textureSize;
    dfx_rl_light_ground(ground, &look);
    const dfx_gl_frame frame = dfx_rl_current_frame();
    dfx_gl_draw_ground(ground.gl, &frame, &look);
}

void DfxSetShaderGround(Shader shader, DfxGround ground) {
    dfx_rl_flush();
    dfx_gl_set_ground(ground.gl, shader.id);
}

#endif
