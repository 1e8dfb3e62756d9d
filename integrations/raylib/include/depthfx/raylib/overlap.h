/* Part of depthfx/raylib.h: overlap. */
#ifndef DEPTHFX_RAYLIB_OVERLAP_H
#define DEPTHFX_RAYLIB_OVERLAP_H

#include "bounds.h"
#include "context.h"
#include "shaders.h"

static Color dfx_rl_encoded_color(const float linear[4]) {
    unsigned char channels[4];
    for (int i = 0; i < 4; i++) {
        const float light = fminf(linear[i], 1);
        const float encoded = light <= 0.0031308f ? light * 12.92f : 1.055f * powf(light, 1 / 2.4f) - 0.055f;
        channels[i] = (unsigned char)lroundf((i < 3 ? encoded : light) * 255);
    }
    const Color color = {channels[0], channels[1], channels[2], channels[3]};
    return color;
}

DfxOverlap DfxGetOverlapPreset(int preset) {
    DFX_RL_STRUCT(dfx_overlap, given);
    dfx_overlap_set_preset(&given, (uint32_t)preset);
    DfxOverlap overlap;
    memset(&overlap, 0, sizeof overlap);
    overlap.baseColor = dfx_rl_encoded_color(given.base_color);
    overlap.color = dfx_rl_encoded_color(given.color);
    overlap.distance = given.distance;
    overlap.measure = (int)given.measure;
    overlap.curve = (int)given.curve;
    overlap.look = (int)given.look;
    overlap.patternSize = given.pattern_size;
    overlap.shallowColor = dfx_rl_encoded_color(given.shallow_color);
    overlap.clarity = given.clarity;
    overlap.clipFade = given.clip_fade;
    return overlap;
}

dfx_volume DfxGetVolume(int kind, int shape, Vector3 size, Matrix transform) {
    dfx_volume volume;
    memset(&volume, 0, sizeof volume);
    volume.kind = (uint32_t)kind;
    volume.shape = (uint32_t)shape;
    dfx_rl_copy_matrix(MatrixMultiply(MatrixScale(size.x, size.y, size.z), transform), volume.model);
    return volume;
}

static dfx_overlap dfx_rl_overlap(const DfxOverlap *given) {
    DFX_RL_STRUCT(dfx_overlap, overlap);
    dfx_rl_linear_color(given->baseColor, overlap.base_color);
    dfx_rl_linear_color(given->color, overlap.color);
    overlap.distance = given->distance;
    overlap.measure = (uint32_t)given->measure;
    overlap.curve = (uint32_t)given->curve;
    overlap.look = (uint32_t)given->look;
    overlap.time = given->time != 0 ? given->time : (float)fmod(GetTime(), DFX_OVERLAP_PERIOD);
    overlap.pattern_size = given->patternSize;
    dfx_rl_linear_color(given->shallowColor, overlap.shallow_color);
    overlap.clarity = given->clarity;
    overlap.volumes = given->volumes;
    overlap.volume_count = (uint32_t)given->volumeCount;
    overlap.clip_fade = given->clipFade;
    return overlap;
}

void DfxSnapshotDepth(void) {
    if (dfx_rl_is_ready()) {
        const dfx_gl_frame frame = dfx_rl_current_frame();
        dfx_gl_snapshot_depth(dfx_rl.fx, &frame);
    }
}

void DfxSnapshotLeftOut(void) {
    dfx_rl_flush();
    dfx_gl_snapshot_left_out(dfx_rl.fx);
}

void DfxSetShaderOverlap(Shader shader, DfxOverlap overlap) {
    dfx_rl_flush();
    const dfx_overlap converted = dfx_rl_overlap(&overlap);
    dfx_gl_set_overlap(dfx_rl.fx, shader.id, &converted);
}

void DfxBeginOverlap(DfxOverlap overlap) {
    dfx_rl_flush();
    if (dfx_rl_is_ready()) {
        if (!dfx_rl.overlap_shader.locs) {
            dfx_rl.overlap_shader = dfx_rl_load_own_shader(NULL, "depthfx/raylib/overlap.frag.glsl");
        }
        DfxSetShaderOverlap(dfx_rl.overlap_shader, overlap);
        BeginShaderMode(dfx_rl.overlap_shader);
    }
    rlDisableDepthMask();
}

void DfxEndOverlap(void) {
    dfx_rl_flush();
    EndShaderMode();
    rlEnableDepthMask();
}

static dfx_gl_surface dfx_rl_surface(const Mesh *mesh, Texture2D texture, Matrix transform) {
    DFX_RL_STRUCT(dfx_gl_surface, surface);
    dfx_rl_copy_matrix(MatrixMultiply(transform, rlGetMatrixTransform()), surface.model);
    surface.normal_attribute = mesh->normals ? RL_DEFAULT_SHADER_ATTRIB_LOCATION_NORMAL : 0;
    surface.color_attribute = mesh->colors ? RL_DEFAULT_SHADER_ATTRIB_LOCATION_COLOR : 0;
    if (mesh->texcoords && texture.id != rlGetTextureIdDefault()) {
        surface.uv_attribute = RL_DEFAULT_SHADER_ATTRIB_LOCATION_TEXCOORD;
        surface.texture = texture.id;
    }
    return surface;
}

static void dfx_rl_draw_surface(const Mesh *mesh, const dfx_overlap *overlap, dfx_gl_surface surface) {
    if (overlap->look == DFX_LOOK_WATER) {
        surface.light = dfx_rl.light;
    }
    if (!dfx_gl_begin_surface(dfx_rl.fx, overlap, &surface)) {
        return;
    }
    rlEnableVertexArray(mesh->vaoId);
    if (mesh->indices) {
        rlDrawVertexArrayElements(0, mesh->triangleCount * 3, NULL);
    } else {
        rlDrawVertexArray(0, mesh->vertexCount);
    }
    rlDisableVertexArray();
    dfx_gl_end_surface(dfx_rl.fx);
}

void DfxDrawOverlapModel(Model model, Vector3 position, float scale, DfxOverlap overlap) {
    dfx_rl_flush();
    if (!dfx_rl_is_ready()) {
        rlDisableDepthMask();
        DrawModel(model, position, scale, overlap.baseColor);
        rlEnableDepthMask();
        return;
    }
    const dfx_overlap converted = dfx_rl_overlap(&overlap);
    const Matrix transform = dfx_rl_place_upright(model, position, scale).transform;
    for (int i = 0; i < model.meshCount; i++) {
        const Texture2D texture = model.materials[model.meshMaterial[i]].maps[MATERIAL_MAP_DIFFUSE].texture;
        dfx_rl_draw_surface(&model.meshes[i], &converted, dfx_rl_surface(&model.meshes[i], texture, transform));
    }
}

#endif
