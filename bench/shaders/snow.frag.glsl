// A game's matte ground material with tracks: normals, shadows and occlusion in dents, and the packed look.
#include "depthfx/ground.glsl"

uniform mat4 u_to_clip;
uniform vec3 u_eye;
in vec3 v_position;
out vec4 o_color;

void main() {
    const vec3 up = vec3(0.0, 1.0, 0.0);
    const vec3 to_sun = vec3(-0.8, 0.48, 0.36);
#ifdef DISPLACED
    dfx_ground_point point = dfx_ground_displaced(v_position, up);
#else
    dfx_ground_point point = dfx_ground_parallax(v_position, up, normalize(u_eye - v_position));
    gl_FragDepth = dfx_ground_depth(point, u_to_clip);
#endif
    float sun = max(dot(point.normal, to_sun), 0.0) * dfx_ground_shadow(point, to_sun);
    o_color = vec4(dfx_ground_color(point, vec3(0.9)) * (sun + vec3(0.3, 0.4, 0.5) * point.occlusion), 1.0);
}
