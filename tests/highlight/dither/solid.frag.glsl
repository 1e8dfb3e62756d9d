// A solid with holes by the pixel. Its red and green are below zero, and name a pattern of dither.h and the share kept.
uniform vec4 u_color;
uniform ivec2 u_shape;
uniform float u_far;

in vec3 v_local;
in float v_w;
out vec4 o_color;

float bayer(uvec2 pixel, int bits) {
    uint rank = 0u;
    for (int bit = 0; bit < bits; bit++) {
        rank = rank << 2 | ((pixel.x ^ pixel.y) >> bit & 1u) << 1 | (pixel.y >> bit & 1u);
    }
    return (float(rank) + 0.5) / float(1 << (2 * bits));
}

float white_noise(uvec2 pixel) {
    uint hash = pixel.x * 0x9E3779B1u ^ pixel.y * 0x85EBCA77u;
    hash = (hash ^ hash >> 15) * 0x2C1B3C6Du;
    hash = (hash ^ hash >> 12) * 0x297A2D39u;
    return float((hash ^ hash >> 15) >> 8) / 16777216.0;
}

float threshold(int pattern, uvec2 pixel) {
    switch (pattern) {
    case 1:
        return bayer(pixel, 2);
    case 2:
        return bayer(pixel, 3);
    case 3:
        return white_noise(pixel);
    case 4:
        return fract(52.9829189 * fract(dot(vec2(pixel), vec2(0.06711056, 0.00583715)))); // Jimenez, 2014
    case 5:
        return (float(pixel.x % 8u) + 0.5) / 8.0;
    case 6:
        return (float(min(pixel.x % 8u, pixel.y % 8u)) + 0.5) / 8.0;
    default:
        return -1.0;
    }
}

void main() {
    if ((u_shape.x == 3 && length(v_local.xy) > 0.5) ||
        threshold(int(0.5 - u_color.r), uvec2(gl_FragCoord.xy)) > abs(u_color.g)) {
        discard;
    }
    o_color = max(u_color, 0.0);
}
