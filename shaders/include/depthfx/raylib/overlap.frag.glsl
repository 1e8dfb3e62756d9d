// raylib's default fragment shader with overlap on it. Private to depthfx/raylib.h.
#include "depthfx/overlap.glsl"

in vec2 fragTexCoord;
in vec4 fragColor;
uniform sampler2D texture0;
out vec4 finalColor;

void main() {
    vec4 drawn = texture(texture0, fragTexCoord) * fragColor;
    vec4 light = dfx_overlap(vec4(dfx_srgb_to_linear(drawn.rgb), drawn.a) * dfx_overlap_base_color());
    finalColor = vec4(dfx_linear_to_srgb(light.rgb), light.a);
}
