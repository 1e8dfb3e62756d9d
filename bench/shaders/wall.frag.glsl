// A plain lit material: a colour map, a normal map, a sun and a highlight. With CUTTABLE it may be cut.
#ifdef CUTTABLE
#include "depthfx/cutout.glsl"
#endif

uniform sampler2D u_map;
uniform vec2 u_level;
uniform vec3 u_eye;
in vec2 v_place;
out vec4 o_color;

void main() {
    const vec3 to_sun = vec3(0.36, 0.8, -0.48);
    vec3 position = vec3(v_place.x, u_level.x, -v_place.y);
    vec3 albedo = texture(u_map, 0.2 * v_place + 0.1 * u_level.x).rgb;
    vec3 normal = normalize(texture(u_map, 0.3 * v_place).rgb + vec3(-0.5, 2.0, -0.5));
    float shine = pow(max(dot(normal, normalize(to_sun + normalize(u_eye - position))), 0.0), 40.0);
    o_color = vec4(albedo * (0.3 + 0.7 * max(dot(normal, to_sun), 0.0)) + 0.2 * shine, 1.0);
#ifdef CUTTABLE
    o_color = dfx_cut_solid(o_color, position);
#endif
}
