// The game's sun and sky.
const vec3 TO_SUN = vec3(-0.48, 0.64, 0.6);

vec3 light(vec3 color, vec3 normal) {
    vec3 sky = mix(vec3(0.2, 0.19, 0.18), vec3(0.35, 0.42, 0.55), 0.5 + 0.5 * normal.y);
    return color * (sky + vec3(1.0, 0.92, 0.8) * max(dot(normal, TO_SUN), 0.0));
}

vec3 to_display(vec3 color) {
    return pow(color, vec3(1.0 / 2.2));
}
