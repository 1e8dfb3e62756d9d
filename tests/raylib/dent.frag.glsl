#version 330
#include "depthfx/ground.glsl"

in vec2 fragTexCoord;
out vec4 finalColor;

// For a plane 4 across, centred on the top of the layer. Red is the dent in world units, four times over.
void main() {
    vec3 position = vec3(fragTexCoord.x * 4.0 - 2.0, 0.2, fragTexCoord.y * 4.0 - 2.0);
    finalColor = vec4(-4.0 * dfx_ground_offset(position, 0.0), 0.0, 1.0, 1.0);
}
