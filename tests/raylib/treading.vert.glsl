#version 330
#include "depthfx/actors.glsl"

in vec3 vertexPosition;
in mat4 instanceTransform;
uniform vec3 marched;

void main() {
    gl_Position = dfx_actor_position(gl_InstanceID, (instanceTransform * vec4(vertexPosition, 1.0)).xyz + marched);
}
