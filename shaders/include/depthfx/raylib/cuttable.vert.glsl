// raylib's default vertex shader, with the position in the world. Private to depthfx/raylib.h.
in vec3 vertexPosition;
in vec2 vertexTexCoord;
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
}
