/* Part of depthfx/raylib.h: terrain in parts, cover, storeys and grounds that move. */
#ifndef DEPTHFX_RAYLIB_TERRAIN_H
#define DEPTHFX_RAYLIB_TERRAIN_H

#include "bounds.h"
#include "context.h"

#include <stdlib.h>

/* Returns how many corners the model's triangles have, and writes them unless `corners` is NULL. */
static unsigned int dfx_rl_list_corners(const Model *model, Vector3 *corners) {
    unsigned int count = 0;
    for (int i = 0; i < model->meshCount; i++) {
        const Mesh *mesh = &model->meshes[i];
        const int mesh_corners = mesh->indices ? mesh->triangleCount * 3 : mesh->vertexCount / 3 * 3;
        for (int corner = 0; mesh->vertices && corner < mesh_corners; corner++, count++) {
            const int vertex = mesh->indices ? mesh->indices[corner] : corner;
            if (corners) {
                memcpy(&corners[count], mesh->vertices + vertex * 3, sizeof *corners);
            }
        }
    }
    return count;
}

void DfxSetGroundPart(DfxGround ground, unsigned int part, Model model, Vector3 position, float scale) {
    if (!ground.field) {
        return;
    }
    DFX_RL_STRUCT(dfx_ground_mesh, base);
    base.part = part;
    base.vertex_count = dfx_rl_list_corners(&model, NULL);
    Vector3 *corners = (Vector3 *)calloc(base.vertex_count + 1, sizeof *corners);
    dfx_rl_list_corners(&model, corners);
    base.vertices = (const float *)corners;
    dfx_rl_copy_matrix(dfx_rl_place_upright(model, position, scale).transform, base.transform);
    dfx_field_set_mesh(ground.field, &base);
    free(corners);
}

void DfxSetGroundModel(DfxGround ground, Model model, Vector3 position, float scale) {
    DfxSetGroundPart(ground, 0, model, position, scale);
}

void DfxRemoveGroundPart(DfxGround ground, unsigned int part) {
    if (ground.field) {
        dfx_field_remove_part(ground.field, part);
    }
}

/* Writes an image's colours at another size, with their alpha multiplied in. Without an image they are all 0. */
static void dfx_rl_read_map(Image image, int columns, int rows, bool is_inverted, Color *pixels) {
    if (!image.data) {
        return;
    }
    Image copy = ImageCopy(image);
    ImageFormat(&copy, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8);
    if (copy.format == PIXELFORMAT_UNCOMPRESSED_R8G8B8A8) {
        if (is_inverted) {
            ImageColorInvert(&copy);
        }
        ImageAlphaPremultiply(&copy);
        if (copy.width != columns || copy.height != rows) {
            ImageResize(&copy, columns, rows);
        }
        memcpy(pixels, copy.data, (size_t)columns * (size_t)rows * sizeof *pixels);
    } else {
        TraceLog(LOG_WARNING,
                 "depthfx: DfxSetGroundMaps: an image is compressed, and is left out. Load it from a PNG.");
    }
    UnloadImage(copy);
}

static int dfx_rl_map_side(int first, int second) {
    const int larger = first > second ? first : second;
    return larger > 2 ? larger : 2;
}

void DfxSetGroundMaps(DfxGround ground, unsigned int part, Rectangle area, Image thickness, Image materials) {
    const int columns = dfx_rl_map_side(thickness.width, materials.width);
    const int rows = dfx_rl_map_side(thickness.height, materials.height);
    const size_t count = (size_t)columns * (size_t)rows;
    Color *mix = ground.field ? (Color *)calloc(2 * count, sizeof *mix) : NULL;
    if (!mix) {
        return;
    }
    Color *lack = mix + count;
    dfx_rl_read_map(materials, columns, rows, false, mix);
    dfx_rl_read_map(thickness, columns, rows, true, lack);
    for (size_t i = 0; i < count; i++) {
        mix[i].a = (unsigned char)(255 - (lack[i].r + lack[i].g + lack[i].b) / 3);
    }
    DFX_RL_STRUCT(dfx_field_info, info);
    dfx_field_get_info(ground.field, &info);
    DFX_RL_STRUCT(dfx_cover_map, map);
    map.columns = (uint32_t)columns;
    map.rows = (uint32_t)rows;
    map.pixel_bytes = sizeof *mix;
    map.part = part;
    map.position[info.up == DFX_UP_X || info.up == DFX_UP_MINUS_X ? 1 : 0] = area.x;
    map.position[info.up == DFX_UP_Z || info.up == DFX_UP_MINUS_Z ? 1 : 2] = area.y;
    map.spacing[0] = (double)area.width / (columns - 1);
    map.spacing[1] = (double)area.height / (rows - 1);
    map.thickness = &mix->a;
    map.mud = materials.data ? &mix->r : NULL;
    map.sand = materials.data ? &mix->g : NULL;
    map.snow = materials.data ? &mix->b : NULL;
    dfx_field_set_cover_map(ground.field, &map);
    free(mix);
}

void DfxSetGroundRules(DfxGround ground, float steepest, float edgeWidth, bool bareUnderRoofs) {
    DFX_RL_STRUCT(dfx_cover_rules, rules);
    rules.flags = bareUnderRoofs ? (uint32_t)DFX_COVER_BARE_UNDER_ROOFS : 0;
    rules.steepest = steepest;
    rules.edge_width = edgeWidth;
    if (ground.field) {
        dfx_field_set_cover(ground.field, &rules);
    }
}

void DfxSetGroundPose(DfxGround ground, Vector3 position, Quaternion rotation) {
    const double place[3] = {position.x, position.y, position.z};
    const float turn[4] = {rotation.x, rotation.y, rotation.z, rotation.w};
    if (ground.field) {
        dfx_field_set_pose(ground.field, place, turn);
    }
}

static DfxGroundSample dfx_rl_sample(const dfx_field_sample *found) {
    const Vector3 position = {(float)found->position[0], (float)found->position[1], (float)found->position[2]};
    const DfxGroundSample sample = {(float)found->height, found->dent,        found->packing, found->actor,
                                    found->thickness,     (int)found->preset, position};
    return sample;
}

DfxGroundSample DfxGetGroundSample(DfxGround ground, float x, float z) {
    DFX_RL_STRUCT(dfx_field_sample, found);
    if (ground.field) {
        dfx_field_query(ground.field, x, z, &found);
    }
    return dfx_rl_sample(&found);
}

DfxGroundSample DfxGetGroundSampleAt(DfxGround ground, Vector3 point) {
    DFX_RL_STRUCT(dfx_field_sample, found);
    const double place[3] = {point.x, point.y, point.z};
    if (ground.field) {
        dfx_field_query_at(ground.field, place, &found);
    }
    return dfx_rl_sample(&found);
}

#endif
