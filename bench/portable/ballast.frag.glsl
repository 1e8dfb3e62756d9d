// Work with no purpose but to keep the GPU busy while the CPU queues a step.
layout(location = 0) out vec4 o_color;

void main() {
    o_color = gl_FragCoord;
    for (int i = 0; i < 32; i++) {
        o_color = sin(o_color.yzwx * 3.0);
    }
}
