/* The module behind depthfx/three/ground.js. */
#include "instance.h"
#include "layout.h"

#include <depthfx/gl_ground.h>

EXPORT(dfx_result, create_field, (const dfx_field_settings *settings, dfx_field **field)) {
    return dfx_field_create(settings, &page_host, field);
}

EXPORT(dfx_gl_ground *, create_ground, (dfx_gl * fx, dfx_field *field, bool is_reversed)) {
    const dfx_gl_ground_desc desc = {.size = sizeof desc,
                                     .depth_mode = is_reversed ? DFX_DEPTH_REVERSED : DFX_DEPTH_STANDARD,
                                     .clip_depth = is_reversed ? DFX_CLIP_ZERO_TO_ONE : DFX_CLIP_NEGATIVE_ONE_TO_ONE};
    dfx_gl_ground *ground = NULL;
    dfx_gl_create_ground(fx, field, &desc, &ground);
    return ground;
}

STRUCT(dfx_field_settings)
FIELD(dfx_field_settings, preset)
FIELD(dfx_field_settings, cell_size)
FIELD(dfx_field_settings, depth)
FIELD(dfx_field_settings, refill)
FIELD(dfx_field_settings, compaction)
FIELD(dfx_field_settings, repose_angle)
FIELD(dfx_field_settings, softness)
FIELD(dfx_field_settings, roughness)

STRUCT(dfx_ground_mesh)
FIELD(dfx_ground_mesh, vertex_count)
FIELD(dfx_ground_mesh, index_count)
FIELD(dfx_ground_mesh, transform)
FIELD(dfx_ground_mesh, vertices)
FIELD(dfx_ground_mesh, indices)

STRUCT(dfx_field_sample)
FIELD(dfx_field_sample, covered)
FIELD(dfx_field_sample, position)
FIELD(dfx_field_sample, normal)
FIELD(dfx_field_sample, dent)
FIELD(dfx_field_sample, packing)
FIELD(dfx_field_sample, actor)
FIELD(dfx_field_sample, time)

STRUCT(dfx_field_info)
FIELD(dfx_field_info, time)

STRUCT(dfx_actor)
FIELD(dfx_actor, id)
FIELD(dfx_actor, flags)
FIELD(dfx_actor, min)
FIELD(dfx_actor, max)

STRUCT(dfx_capture_camera)
FIELD(dfx_capture_camera, view)
FIELD(dfx_capture_camera, projection)

STRUCT(dfx_ground_view)
FIELD(dfx_ground_view, center)
