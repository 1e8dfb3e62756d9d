// raylib's default vertex shader, with the position in the world. Private to depthfx/raylib.h.
in vec3 vertexPosition;
in vec2 vertexTexCoord;
in vec3 vertexNormal;
in vec4 vertexColor;
uniform mat4 mvp;
uniform mat4 matModel;
uniform bool isBatched;
out vec3 fragPosition;
out vec2 fragTexCoord;
out vec4 fragColor;

void main() {
    fragPosition = isBatched ? vertexPosition : (matModel * vec4(vertexPosition, 1.0)).xyz;
    fragTexCoord = vertexTexCoord;
    fragColor = vertexColor;
    gl_Position = mvp * vec4(vertexPosition, 1.0);
    // One draw has both sides. Back faces are caps, and come a little nearer, to win over a floor that they lie on.
    vec4 eye = inverse(mvp) * vec4(0.0, 0.0, -1.0, 0.0);
    if (dot(vertexNormal, eye.xyz - vertexPosition * eye.w) < 0.0) {
        float perspective = gl_Position.w == 1.0 ? 0.0 : 1e-4 * (gl_Position.w - gl_Position.z);
        gl_Position.z -= 4.8e-7 * gl_Position.w + perspective;
    }
}
