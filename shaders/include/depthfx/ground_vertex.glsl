// The layer, for a ground's vertex shader. dfx_gl_set_ground sets its inputs.
//
//     vec4 dfx_ground_raise(vec3 position)
//
// takes a vertex of the hard ground. Draw it at the result's xyz, and hand all four to dfx_ground_trace. In a second
// draw, dfx_ground_raise_rims and dfx_ground_trace_rims add the rims that stand out against what lies behind a crest.
//
//     float dfx_ground_offset(vec3 position, float spacing)
//
// is how much further along dfx_ground_up() the dented surface lies, in a grid whose vertices are `spacing` apart.
// On Vulkan its inputs are three bindings from DFX_GROUND_BINDING (0) in DFX_GROUND_SET (1); define those before it to
// move them. Every other name here is private.
#ifndef DFX_GROUND_VERTEX_GLSL
#define DFX_GROUND_VERTEX_GLSL

#include "depthfx/constants.glsl"

#define DFX_GROUND_VECTORS (DFX_CACHE_VECTORS + 1) // the cache's, then the size of a texel of the atlas

#ifdef VULKAN
#ifndef DFX_GROUND_SET
#define DFX_GROUND_SET 1
#endif
#ifndef DFX_GROUND_BINDING
#define DFX_GROUND_BINDING 0
#endif
layout(set = DFX_GROUND_SET, binding = DFX_GROUND_BINDING, std140) uniform dfx_ground_constants_block {
    vec4 dfx_ground_constants[DFX_GROUND_VECTORS];
};
layout(set = DFX_GROUND_SET, binding = DFX_GROUND_BINDING + 1) uniform highp sampler2D dfx_ground_table_texture;
layout(set = DFX_GROUND_SET, binding = DFX_GROUND_BINDING + 2) uniform highp sampler2D dfx_ground_atlas_texture;
#else
uniform vec4 dfx_ground_constants[DFX_GROUND_VECTORS];
uniform highp sampler2D dfx_ground_table_texture;
uniform highp sampler2D dfx_ground_atlas_texture;
#endif

vec4 dfx_ground_constant(int index) {
    return dfx_ground_constants[index];
}

vec4 dfx_ground_table(ivec2 texel) {
    return texelFetch(dfx_ground_table_texture, texel, 0);
}

vec4 dfx_ground_atlas(vec2 position) {
    return textureLod(dfx_ground_atlas_texture, position * dfx_ground_constants[DFX_CACHE_VECTORS].xy, 0.0);
}

#include "depthfx/ground_lookup.glsl"

vec4 dfx_ground_raise(vec3 position) {
    float thickness = dfx_ground_thickness(position);
    return vec4(position + dfx_ground_up() * thickness, thickness);
}

// A shell over the highest rim in sight.
vec4 dfx_ground_raise_rims(vec3 position) {
    float lift = dfx_ground_thickness(position) + dfx_ground_constant(4).y * dfx_ground_cell_size();
    return vec4(position + dfx_ground_up() * lift, lift);
}

#endif
