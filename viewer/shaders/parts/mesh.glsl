// What every material of a mesh is built from. Its vertex stage calls place_vertex, then emit_vertex. Its fragment
// stage calls surface_color, which also cuts out and stores depth, and surface_normal.
#include "parts/view.glsl"

layout(std140) uniform Part {
    mat4 part_transform;
    vec3 part_origin;
    float cutoff;
    vec4 material_color;
    vec4 object_color;
    vec4 emission;
    bool skinned;
    bool blended;
    bool unlit;
    bool flat_color;
    bool foliage;
    bool smooth_cutout;
    bool sprite;
    bool two_sided;
};

#ifdef VERTEX_STAGE
layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 vertex_color;
layout(location = 4) in vec2 vertex_dye_and_sway;
layout(location = 5) in vec4 vertex_weights;
layout(location = 6) in vec4 vertex_joints;
layout(location = 7) in vec4 instance_place; // offset, and degrees about Y
layout(location = 8) in float instance_scale;

layout(std140) uniform Joints {
    mat4 joints[256];
};

invariant gl_Position;
out vec3 mesh_position;
centroid out vec3 mesh_normal;
out vec2 mesh_uv;
centroid out vec4 mesh_color;
out float clip_w;

// Within -1 to 1 on each axis: slow gusts that cross the world, and a flutter of each leaf's own.
vec3 wind(vec3 world) {
    float gust = sin(1.3 * time + 0.35 * world.x + 0.2 * world.z);
    vec3 flutter = sin(vec3(3.1, 3.9, 3.5) * time + 5.0 * vertex_position.yzx);
    return vec3(0.65, 0.1, 0.3) * gust + 0.35 * flutter;
}

void place_vertex(out vec3 position, out vec3 normal) {
    mat4 transform = part_transform;
    if (skinned) {
        ivec4 index = ivec4(vertex_joints);
        transform *= vertex_weights.x * joints[index.x] + vertex_weights.y * joints[index.y] +
                     vertex_weights.z * joints[index.z] + vertex_weights.w * joints[index.w];
    }
    vec3 origin = part_origin + instance_place.xyz;
    vec3 blown = vertex_position + vertex_dye_and_sway.y * wind(eye + origin + vertex_position);
    float sine = sin(radians(instance_place.w)), cosine = cos(radians(instance_place.w));
    mat3 turn = instance_place.w == 0.0 ? mat3(1.0) : mat3(cosine, 0.0, -sine, 0.0, 1.0, 0.0, sine, 0.0, cosine);
    if (sprite) {
        mat3 rows = transpose(mat3(view_projection));
        turn = mat3(normalize(rows[0]), normalize(rows[1]), -view_forward) *
               mat3(cosine, sine, 0.0, -sine, cosine, 0.0, 0.0, 0.0, 1.0);
    }
    position = origin + turn * (instance_scale * (transform * vec4(blown, 1.0)).xyz);
    // Cofactors stand in for the inverse transpose, and survive a shape flattened to nothing.
    vec3 x = transform[0].xyz, y = transform[1].xyz, z = transform[2].xyz;
    normal = turn * (mat3(cross(y, z), cross(z, x), cross(x, y)) * vertex_normal);
    normal *= (dot(x, cross(y, z)) < 0.0 ? -1.0 : 1.0) / max(length(normal), 1e-30);
}

void emit_vertex(vec3 position, vec3 normal) {
    mesh_position = position;
    mesh_normal = normal;
    mesh_uv = vertex_uv;
    mesh_color = vertex_color * material_color * vec4(mix(vec3(1.0), object_color.rgb, vertex_dye_and_sway.x), 1.0);
    gl_Position = view_projection * vec4(position, 1.0);
    clip_w = gl_Position.w;
}
#else
uniform sampler2D base_image;
in vec3 mesh_position;
centroid in vec3 mesh_normal;
in vec2 mesh_uv;
centroid in vec4 mesh_color;
in float clip_w;

// Before light, with straight alpha.
vec4 surface_color() {
#ifdef LOG_DEPTH
    gl_FragDepth = log2(1.0 + max(clip_w, 0.0)) * log_depth_scale;
#endif
    vec4 color = mesh_color * texture(base_image, mesh_uv);
    float coverage = (color.a - cutoff) / max(fwidth(color.a), 1e-4) + 0.5;
    if (cutoff > 0.0 && coverage < (smooth_cutout ? 0.1 : 0.5)) {
        discard;
    }
    float alpha = smooth_cutout ? min(coverage, 1.0) : blended ? color.a : 1.0;
    return vec4(flat_color ? object_color.rgb : color.rgb, alpha * object_color.a);
}

vec3 surface_normal() {
    vec3 face = cross(normalize(dFdx(mesh_position)), normalize(dFdy(mesh_position)));
    return normalize(length(mesh_normal) < 1e-6 ? face : gl_FrontFacing || foliage ? mesh_normal : -mesh_normal);
}
#endif
