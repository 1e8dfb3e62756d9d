// The ordinary material, with overlap as a step between its colour and its light.
#include "parts/mesh.glsl"

#ifdef VERTEX_STAGE
#include "parts/mesh_vertex.glsl"
#else
#include "depthfx/overlap.glsl"
#include "parts/light.glsl"
out vec4 pixel;

// What level water mirrors: the sky as high above the horizon as the eye is.
vec3 mirrored_sky() {
    return mix(background_color.rgb, sky_color.rgb, 1.0 - exp(-7.0 * abs(towards_eye(mesh_position).y)));
}

void main() {
    vec3 normal = surface_normal();
    pixel = dfx_overlap(surface_color(), normal);
    if (!unlit) {
        // The light on water comes through it to a diver below.
        vec3 lit_side = DFX_OVERLAP_LOOK == DFX_LOOK_WATER && normal.y < -0.5 ? -normal : normal;
        pixel.rgb = pixel.rgb * light_at(mesh_position, lit_side, foliage ? 1.0 : 0.0) + emission.rgb;
        vec3 sun = sun_color.rgb * sunlit(mesh_position, normal);
        pixel = dfx_overlap_shine(pixel, normal, sun_direction, sun, mirrored_sky());
        pixel.rgb = add_haze(tone_curve(pixel.rgb), mesh_position);
    }
}
#endif
