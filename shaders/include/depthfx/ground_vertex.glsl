// Tracks by vertex displacement, for a vertex shader. dfx_gl_set_ground sets its inputs. It makes highp the default.
//
//     float dfx_ground_offset(vec3 position, float spacing)
//
// is how far to raise a vertex of the untouched surface, in a grid whose vertices are `spacing` apart. Every other
// name here is private.
#ifndef DFX_GROUND_VERTEX_GLSL
#define DFX_GROUND_VERTEX_GLSL

precision highp float;
precision highp int;

uniform vec4 dfx_ground_constants[6]; // the cache's, then the size of a texel of the atlas
uniform highp sampler2D dfx_ground_table_texture;
uniform highp sampler2D dfx_ground_atlas_texture;

vec4 dfx_ground_constant(int index) {
    return dfx_ground_constants[index];
}

vec4 dfx_ground_table(ivec2 texel) {
    return texelFetch(dfx_ground_table_texture, texel, 0);
}

vec4 dfx_ground_atlas(vec2 position) {
    return textureLod(dfx_ground_atlas_texture, position * dfx_ground_constants[5].xy, 0.0);
}

#include "depthfx/ground_lookup.glsl"

#endif
