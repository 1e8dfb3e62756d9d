// Instances as DrawMeshInstanced places them, as the members of a crowd. Private to depthfx/raylib.h.
#include "depthfx/crowd.glsl"

in vec3 vertexPosition;
in mat4 instanceTransform;
uniform mat4 mvp;

void main() {
    gl_Position = mvp * instanceTransform * vec4(vertexPosition, 1.0);
    dfx_set_member(gl_InstanceID);
}
