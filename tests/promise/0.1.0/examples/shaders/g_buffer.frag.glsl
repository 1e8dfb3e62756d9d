// The deferred renderer's geometry pass.
in vec3 v_normal;
in vec3 v_color;
layout(location = 0) out vec4 o_albedo;
layout(location = 1) out vec4 o_normal;

void main() {
    o_albedo = vec4(v_color, 1.0);
    o_normal = vec4(normalize(v_normal), 0.0);
}
