#version 330
#include "depthfx/crowd.glsl"

in vec3 vertexPosition;
in mat4 instanceTransform;
uniform mat4 mvp;
uniform vec3 marched;

void main() {
    gl_Position = mvp * (instanceTransform * vec4(vertexPosition, 1.0) + vec4(marched, 0.0));
    dfx_set_member(gl_InstanceID);
}
