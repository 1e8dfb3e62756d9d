#version 330
#include "depthfx/overlap.glsl"

in vec4 fragColor;
out vec4 finalColor;

void main() {
    finalColor = dfx_overlap_srgb(fragColor);
}
