// For the vertex shader of a crowd that presses the ground in one draw. dfx_gl_set_actors sets its inputs. Write
//
//     gl_Position = dfx_actor_position(gl_InstanceID, world_position);
//
// and link it with depthfx/actors.frag.glsl. The number is a place in the list of actors; any other is left out. The
// position counts from that actor's origin.
//
// On Vulkan its inputs are two bindings from DFX_ACTORS_BINDING (0) in DFX_ACTORS_SET (1); define those before it to
// move them. Define DFX_CROWD_LOCATION in both stages if the shader's own outputs use location 15.
#ifndef DFX_ACTORS_GLSL
#define DFX_ACTORS_GLSL

#include "depthfx/crowd_location.glsl"

#ifdef VULKAN
#ifndef DFX_ACTORS_SET
#define DFX_ACTORS_SET 1
#endif
#ifndef DFX_ACTORS_BINDING
#define DFX_ACTORS_BINDING 0
#endif
layout(set = DFX_ACTORS_SET, binding = DFX_ACTORS_BINDING, std140) uniform dfx_actors_constants_block {
    vec4 dfx_actors_constants[4];
};
layout(set = DFX_ACTORS_SET, binding = DFX_ACTORS_BINDING + 1) uniform highp sampler2D dfx_actors_texture;
#else
uniform vec4 dfx_actors_constants[4];       // the field's axes; the depths of a slot's floor and ceiling, and the count
uniform highp sampler2D dfx_actors_texture; // see dfx_member_entry in src/ground/crowd_member.h
#endif

DFX_CROWD_VARYING out vec2 dfx_actor_place;

vec4 dfx_actor_position(int actor, vec3 position) {
    int count = int(dfx_actors_constants[3].z);
    int listed = clamp(actor, 0, count - 1);
    int across = textureSize(dfx_actors_texture, 0).x / 3;
    ivec2 first = ivec2(listed % across * 3, listed / across);
    vec3 corner = texelFetch(dfx_actors_texture, first, 0).xyz;
    vec3 scale = texelFetch(dfx_actors_texture, first + ivec2(1, 0), 0).xyz;
    vec4 slot = texelFetch(dfx_actors_texture, first + ivec2(2, 0), 0);
    vec3 own = position * mat3(dfx_actors_constants[0].xyz, dfx_actors_constants[1].xyz, dfx_actors_constants[2].xyz);
    vec3 within = (own - corner) * scale;
    dfx_actor_place = within.xz;
    if (listed != actor || slot.z == 0.0) {
        return vec4(2.0, 2.0, 2.0, 1.0);
    }
    // Rounded, so that one pose covers the same texels in every slot.
    vec2 across_slot = floor(within.xz * slot.zw * 65536.0 + 0.5) / 65536.0;
    return vec4(slot.xy + across_slot, mix(dfx_actors_constants[3].x, dfx_actors_constants[3].y, within.y), 1.0);
}

#endif
