// The clip planes of a frame's clipping, for the ready ground.
uniform vec4 u_clip_planes[4];

bool is_clipped(vec3 position) {
    mat4 planes = mat4(u_clip_planes[0], u_clip_planes[1], u_clip_planes[2], u_clip_planes[3]);
    return any(lessThan(vec4(position, 1.0) * planes, vec4(0.0)));
}
