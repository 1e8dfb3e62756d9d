// Instances as DrawMeshInstanced places them, as actors that press the ground. Private to depthfx/raylib.h.
#include "depthfx/actors.glsl"

in vec3 vertexPosition;
in mat4 instanceTransform;
uniform mat4 mvp; // only what rlPushMatrix has added

void main() {
    gl_Position = dfx_actor_position(gl_InstanceID, (mvp * instanceTransform * vec4(vertexPosition, 1.0)).xyz);
}
