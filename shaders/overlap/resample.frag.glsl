// Brings scene depth to the target's resolution. A mean of texels would lie on no surface, and the nearest texel alone
// would turn slopes into stairs. So each pixel takes its nearest texel, and follows that texel's own surface from
// there.
uniform sampler2D u_depth;
uniform ivec4 u_pass[4];

#define SOURCE u_pass[0] // corner and size
#define TARGET u_pass[1]

float stored_at(ivec2 texel) {
    return texelFetch(u_depth, SOURCE.xy + clamp(texel, ivec2(0), SOURCE.zw - 1), 0).r;
}

// The change of depth for each texel along an axis, from the side that bends less. `room` counts the texels before and
// after. Of that side's two steps the gentler is taken, or none if they disagree, so that no jump leaks in.
float slope_along(ivec2 texel, ivec2 axis, float here, ivec2 room) {
    vec2 next = vec2(stored_at(texel - axis), stored_at(texel + axis));
    vec2 first = (next - here) * vec2(-1.0, 1.0);
    vec2 second = (vec2(stored_at(texel - 2 * axis), stored_at(texel + 2 * axis)) - next) * vec2(-1.0, 1.0);
    vec2 bends = mix(abs(second - first), vec2(4.0), lessThan(room, ivec2(2)));
    vec2 steps = bends.x < bends.y ? vec2(first.x, second.x) : vec2(first.y, second.y);
    return sign(steps.x) * clamp(steps.y * sign(steps.x), 0.0, abs(steps.x));
}

void main() {
    vec2 place = (gl_FragCoord.xy - vec2(TARGET.xy)) * vec2(SOURCE.zw) / vec2(TARGET.zw);
    ivec2 texel = ivec2(place);
    ivec2 after = SOURCE.zw - 1 - texel;
    float here = stored_at(texel);
    vec2 slope = vec2(slope_along(texel, ivec2(1, 0), here, ivec2(texel.x, after.x)),
                      slope_along(texel, ivec2(0, 1), here, ivec2(texel.y, after.y)));
    bool is_sky = here <= 0.0 || here >= 1.0;
    gl_FragDepth = is_sky ? here : clamp(here + dot(slope, place - vec2(texel) - 0.5), 0.0, 1.0);
}
