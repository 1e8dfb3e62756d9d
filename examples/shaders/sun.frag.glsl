// A deferred sun with a shadow map, and the sky. It knows nothing of snow.
uniform sampler2D u_albedo;
uniform sampler2D u_normal;
uniform sampler2D u_glow;
uniform sampler2D u_depth;
uniform sampler2DShadow u_shadow_map;
uniform mat4 u_view;
uniform mat4 u_projection;
uniform mat4 u_to_shadow;
uniform vec3 u_camera;
uniform vec3 u_to_sun;
out vec4 o_color;

const vec3 SUN = vec3(1.3, 1.1, 0.82);
const vec3 SKY = vec3(0.3, 0.41, 0.6);
const vec3 HAZE = vec3(0.55, 0.68, 0.85);

float sunlit(vec3 position) {
    vec3 place = 0.5 + 0.5 * (u_to_shadow * vec4(position + 0.06 * u_to_sun, 1.0)).xyz;
    float sum = 0.0;
    for (int i = 0; i < 4; i++) {
        sum += texture(u_shadow_map, place + vec3(vec2(i & 1, i >> 1) - 0.5, 0.0) / 2048.0);
    }
    return sum / 4.0;
}

// GGX, for a surface that mirrors 4%.
float highlight(vec3 normal, vec3 to_eye, float roughness) {
    vec3 halfway = normalize(to_eye + u_to_sun);
    float width = pow(roughness, 4.0);
    float spread = pow(max(dot(normal, halfway), 0.0), 2.0) * (width - 1.0) + 1.0;
    return 0.01 * width / (spread * spread * max(pow(dot(halfway, u_to_sun), 2.0), 0.1));
}

void main() {
    vec2 uv = gl_FragCoord.xy / vec2(textureSize(u_depth, 0));
    float depth = texture(u_depth, uv).r;
    vec4 unprojected = inverse(u_projection * u_view) * vec4(2.0 * vec3(uv, depth) - 1.0, 1.0);
    vec3 position = unprojected.xyz / unprojected.w;
    vec4 albedo = texture(u_albedo, uv);
    vec4 normal = texture(u_normal, uv);
    vec4 glow = texture(u_glow, uv);

    float direct = max(dot(normal.xyz, u_to_sun), 0.0) * glow.a;
    float shine = highlight(normal.xyz, normalize(u_camera - position), normal.w);
    vec3 light = SUN * sunlit(position) * ((albedo.rgb + shine) * direct + glow.rgb) + SKY * albedo.rgb * albedo.a;
    float haze = depth < 1.0 ? smoothstep(8.0, 40.0, distance(position, u_camera)) : 1.0;
    o_color = vec4(pow(mix(light, HAZE, haze), vec3(1.0 / 2.2)), 1.0);
}
