// raylib's default fragment shader with holes in it. Private to depthfx/raylib.h.
#include "depthfx/cutout.glsl"

in vec3 fragPosition;
in vec2 fragTexCoord;
in vec4 fragColor;
uniform sampler2D texture0;
uniform vec4 colDiffuse;
uniform bool isSolid; // what the game draws with no culling is taken for a sheet
out vec4 finalColor;

void main() {
    vec4 drawn = texture(texture0, fragTexCoord) * colDiffuse * fragColor;
    finalColor = isSolid ? dfx_cut_solid(drawn, fragPosition) : dfx_cut(drawn, fragPosition);
}
