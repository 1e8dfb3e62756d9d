// Rectangles of one colour, placed from a window's top left corner.
#ifdef VERTEX_STAGE
layout(location = 0) in vec2 first_corner;
layout(location = 1) in vec2 opposite_corner;
uniform vec2 page_size;

void main() {
    vec2 place = mix(first_corner, opposite_corner, vec2(gl_VertexID & 1, gl_VertexID >> 1)) / page_size;
    gl_Position = vec4(2.0 * place.x - 1.0, 1.0 - 2.0 * place.y, 0.0, 1.0);
}
#else
#include "depthfx/color.glsl"
uniform vec4 ink;
out vec4 pixel;

void main() {
    pixel = vec4(dfx_linear_to_srgb(ink.rgb), ink.a);
}
#endif
