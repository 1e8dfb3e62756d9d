/* Part of depthfx/raylib.h: where DfxInit has failed, a ground as a coarse grid with no tracks, in raylib's batch. */
#ifndef DEPTHFX_RAYLIB_PLAIN_GROUND_H
#define DEPTHFX_RAYLIB_PLAIN_GROUND_H

#include "context.h"

enum { DFX_RL_PLAIN_QUADS = 48, DFX_RL_PLAIN_CELLS = 10240 /* across, with no area */ };

static void dfx_rl_plain_vertex(DfxGround ground, const dfx_field_sample *sample, Vector2 place) {
    const Color presets[3] = {{243, 246, 249, 255}, {226, 196, 149, 255}, {115, 91, 69, 255}};
    const Color color = ground.color.a ? ground.color : ground.texture.id ? WHITE : presets[sample->preset];
    const Vector3 normal = {sample->normal[0], sample->normal[1], sample->normal[2]};
    const Vector3 to_sun = {dfx_rl.light.to_sun[0], dfx_rl.light.to_sun[1], dfx_rl.light.to_sun[2]};
    const float light = (0.8f + 0.2f * Vector3DotProduct(normal, Vector3Normalize(to_sun))) / 255;
    const float size = ground.textureSize > 0 ? ground.textureSize : 1;
    rlColor4f((float)color.r * light, (float)color.g * light, (float)color.b * light, 1);
    rlTexCoord2f(place.x / size, place.y / size);
    rlVertex3f((float)sample->position[0] + normal.x * sample->dent,
               (float)sample->position[1] + normal.y * sample->dent,
               (float)sample->position[2] + normal.z * sample->dent);
}

static Rectangle dfx_rl_area_round_camera(dfx_field *field) {
    DFX_RL_STRUCT(dfx_field_info, info);
    dfx_field_get_info(field, &info);
    const Matrix camera = MatrixInvert(rlGetMatrixModelview());
    const double away[3] = {camera.m12 - info.pivot[0], camera.m13 - info.pivot[1], camera.m14 - info.pivot[2]};
    const double side = DFX_RL_PLAIN_CELLS * info.cell_size, quad = side / DFX_RL_PLAIN_QUADS;
    float least[2];
    for (int i = 0; i < 2; i++) {
        const double *axis = info.axes[2 * i];
        least[i] = (float)(floor((axis[0] * away[0] + axis[1] * away[1] + axis[2] * away[2]) / quad) * quad - side / 2);
    }
    const Rectangle area = {least[0], least[1], (float)side, (float)side};
    return area;
}

static void dfx_rl_draw_plain_ground(DfxGround ground) {
    if (!ground.field) {
        return;
    }
    const Rectangle area = ground.area.width > 0 ? ground.area : dfx_rl_area_round_camera(ground.field);
    dfx_field_sample samples[2][DFX_RL_PLAIN_QUADS + 1];
    Vector2 places[2][DFX_RL_PLAIN_QUADS + 1];
    rlSetTexture(ground.texture.id ? ground.texture.id : rlGetTextureIdDefault());
    rlBegin(RL_QUADS);
    for (int row = 0; row <= DFX_RL_PLAIN_QUADS; row++) {
        for (int column = 0; column <= DFX_RL_PLAIN_QUADS; column++) {
            /* A little inside, so that an area that is exactly the base's keeps its border. */
            const Vector2 place = {area.x + area.width * ((float)column + 0.005f) / (DFX_RL_PLAIN_QUADS + 0.01f),
                                   area.y + area.height * ((float)row + 0.005f) / (DFX_RL_PLAIN_QUADS + 0.01f)};
            places[row % 2][column] = place;
            DFX_RL_STRUCT(dfx_field_sample, sample);
            dfx_field_query(ground.field, place.x, place.y, &sample);
            samples[row % 2][column] = sample;
            bool is_whole = row > 0 && column > 0;
            for (int i = 0; is_whole && i < 4; i++) {
                is_whole = samples[i % 2][column - i / 2].covered != 0;
            }
            /* Both windings, since the field's axes may mirror. */
            for (int i = 0; is_whole && i < 8; i++) {
                const int corner = i < 4 ? i : 7 - i;
                const int side = (row + (corner == 0 || corner == 3)) % 2, along = column - 1 + corner / 2;
                dfx_rl_plain_vertex(ground, &samples[side][along], places[side][along]);
            }
        }
    }
    rlEnd();
    rlSetTexture(0);
}

#endif
