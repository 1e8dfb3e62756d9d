// The deferred renderer's lighting pass, run once for each material.
#include "light.glsl"

uniform sampler2D u_albedo;
uniform sampler2D u_normal;
uniform float u_brightness;
out vec4 o_color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 lit = light(texelFetch(u_albedo, pixel, 0).rgb, texelFetch(u_normal, pixel, 0).xyz);
    o_color = vec4(to_display(lit * u_brightness), 1.0);
}
