// The viewpoint. Positions in every shader are relative to its eye, with the world's axes.
layout(std140) uniform View {
    mat4 view_projection;
    vec3 eye;
    float time;
    vec3 view_forward;
    float log_depth_scale;
    float orthographic;
};

vec3 towards_eye(vec3 position) {
    return orthographic > 0.5 ? -view_forward : normalize(-position);
}
