// The usual method's second pass: a 3x3 blur of the whole height map.
uniform sampler2D u_heights;
in vec2 v_uv;
out vec4 o_height;

void main() {
    float sum = 0.0;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            sum += textureLod(u_heights, v_uv + vec2(x, y) / 1024.0, 0.0).r * float((2 - abs(x)) * (2 - abs(y)));
        }
    }
    o_height = vec4(sum / 16.0);
}
