#version 330
in vec3 vertexPosition;
layout(location = 12) in vec4 bones;
layout(location = 13) in vec4 weights;
uniform mat4 mvp;
uniform mat4 boneMatrices[16];
out vec2 fragTexCoord;
out vec4 fragColor;

void main() {
    vec4 position = vec4(0.0);
    for (int i = 0; i < 4; i++) {
        position += weights[i] * (boneMatrices[int(bones[i])] * vec4(vertexPosition, 1.0));
    }
    gl_Position = mvp * position;
    fragTexCoord = vec2(0.0);
    fragColor = vec4(1.0);
}
