// Red is the gap to the scene, and green the dent below. Both includes share the game's one set.
#define DFX_OVERLAP_SET 0
#define DFX_OVERLAP_BINDING 1
#define DFX_GROUND_SET 0
#define DFX_GROUND_BINDING 4
#include "depthfx/ground.glsl"
#include "depthfx/overlap.glsl"

#ifdef VULKAN
layout(location = 0) in vec3 v_position;
#else
in vec3 v_position;
#endif
layout(location = 0) out vec4 o_color;

void main() {
    vec3 on_ground = vec3(v_position.x, 0.3, v_position.z);
    o_color = vec4(dfx_overlap_gap(), dfx_ground_displaced(on_ground, vec3(0.0, 1.0, 0.0)).dent, 0.0, 1.0);
}
