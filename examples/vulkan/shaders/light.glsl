// The game's sun and sky.
const vec3 TO_SUN = vec3(-0.62, 0.72, 0.31);
const vec3 SUN = vec3(0.85, 0.74, 0.58);
const vec3 SKY = vec3(0.24, 0.33, 0.52);

vec3 light(vec3 color, vec3 normal) {
    return color * (SKY + SUN * max(dot(normal, TO_SUN), 0.0));
}
