// The foam of most tutorials: one read of depth, and a noise texture, bent by another, that is cut off by the gap.
uniform sampler2D u_depth;
uniform sampler2D u_noise;
uniform sampler2D u_distortion;
uniform vec4 u_color;
uniform vec4 u_camera; // near, far, time, and the foam's reach
uniform vec3 u_light[4];

in vec2 v_place;
out vec4 o_color;

void main() {
    float stored = texelFetch(u_depth, ivec2(gl_FragCoord.xy), 0).r;
    float gap = u_camera.x * u_camera.y / (u_camera.y - stored * (u_camera.y - u_camera.x)) - 1.0 / gl_FragCoord.w;
    vec2 bend = texture(u_distortion, 0.02 * v_place).xy * 0.05;
    float noise = texture(u_noise, 0.05 * v_place + bend + 0.01 * u_camera.z).r;
    float cutoff = clamp(gap / u_camera.w, 0.0, 1.0);
    vec4 water = mix(vec4(0.0, 0.55, 0.55, 0.25), u_color, clamp(gap / 3.5, 0.0, 1.0));
    o_color = mix(water, vec4(1.0), smoothstep(cutoff - 0.01, cutoff + 0.01, noise));
    o_color.rgb *= u_light[3] + u_light[2] * max(dot(u_light[0], u_light[1]), 0.0);
}
