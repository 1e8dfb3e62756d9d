// An ordinary mesh's finished colour, lit or not, for fragment stages. Include mesh.glsl first.
#include "parts/light.glsl"

vec4 finished_surface() {
    vec4 color = surface_color();
    if (unlit) {
        return color;
    }
    vec3 light = light_at(mesh_position, surface_normal(), foliage ? 1.0 : 0.0);
    return vec4(add_haze(tone_curve(color.rgb * light + emission.rgb), mesh_position), color.a);
}
