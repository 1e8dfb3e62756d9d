/* Part of depthfx/raylib.h: snowfall, thaw and edits. */
#ifndef DEPTHFX_RAYLIB_EDITS_H
#define DEPTHFX_RAYLIB_EDITS_H

#include "context.h"

void DfxSetGroundDepth(DfxGround ground, float depth) {
    if (ground.field) {
        dfx_field_set_depth(ground.field, depth);
    }
}

void DfxClearGround(DfxGround ground) {
    if (ground.field) {
        dfx_field_clear(ground.field, NULL);
    }
}

void DfxClearGroundRec(DfxGround ground, Rectangle area) {
    const double corners[4] = {area.x, area.y, (double)area.x + area.width, (double)area.y + area.height};
    if (ground.field) {
        dfx_field_clear(ground.field, corners);
    }
}

static dfx_brush dfx_rl_disc(Vector3 center, float radius) {
    DFX_RL_STRUCT(dfx_brush, brush);
    brush.position[0] = center.x;
    brush.position[1] = center.y;
    brush.position[2] = center.z;
    brush.radius = radius;
    return brush;
}

float DfxDigGround(DfxGround ground, Vector3 center, float radius, float depth) {
    const dfx_brush brush = dfx_rl_disc(center, radius);
    double volume = 0;
    if (ground.field) {
        dfx_field_dig(ground.field, &brush, depth, &volume);
    }
    return (float)volume;
}

void DfxHeapGround(DfxGround ground, Vector3 center, float radius, float volume) {
    const dfx_brush brush = dfx_rl_disc(center, radius);
    if (ground.field) {
        dfx_field_heap(ground.field, &brush, volume);
    }
}

void DfxSmoothGround(DfxGround ground, Vector3 center, float radius) {
    const dfx_brush brush = dfx_rl_disc(center, radius);
    if (ground.field) {
        dfx_field_smooth(ground.field, &brush);
    }
}

#endif
