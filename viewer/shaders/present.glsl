// Copies the picture to a window.
#include "parts/screen.glsl"

#ifndef VERTEX_STAGE
#include "depthfx/color.glsl"
uniform sampler2D base_image;
out vec4 pixel;

void main() {
    pixel = vec4(dfx_linear_to_srgb(texelFetch(base_image, ivec2(gl_FragCoord.xy), 0).rgb), 1.0);
}
#endif
