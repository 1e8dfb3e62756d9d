// Private, and free to change: games include depthfx/ground.glsl.
//
// From a mesh of the hard ground, however far it was raised, to the layer. Needs ground_surface.glsl.

// Moves a point of the mesh along the eye's ray to the untouched top. Between its vertices, or with none raised, the
// mesh lies elsewhere.
vec3 dfx_ground_reach_top(vec4 raised, vec3 normal, vec3 to_eye) {
    vec3 up = dfx_ground_up();
    float upness = dot(normal, up);
    float rise = dfx_ground_thickness(raised.xyz) - raised.w;
    if (upness <= 0.01 || abs(rise) < 0.01 * dfx_ground_cell_size()) {
        return raised.xyz;
    }
    // A grazing ray would leave the drift that it started on, so it is followed only a short way.
    vec3 along = to_eye * (upness / max(dot(to_eye, normal), dfx_ground_varies() ? 0.15 : 0.02));
    along += up * (1.0 - dot(along, normal) / upness);
    if (dfx_ground_varies()) {
        rise = dfx_ground_thickness(raised.xyz + along * (0.5 * rise)) - raised.w;
    }
    return raised.xyz + along * rise;
}

// How far a ray goes, in cells, from the shell to a rim; negative if it meets none before it lands or leaves. Its
// height over the untouched top is a parabola in that distance, with these three coefficients.
float dfx_ground_meet_rim(vec2 place, vec2 heading, vec3 flight, int level) {
    float size = dfx_ground_texel_size(level);
    float stride = 0.7 * size;
    float way = 0.0;
    float last_gap = flight.x;
    float last_way = 0.0;
    for (int i = 0; i < DFX_GROUND_STEPS; i++) {
        vec2 texel = (place + heading * way) / size;
        dfx_ground_page page = dfx_ground_page_at(texel, level);
        vec2 found = dfx_ground_probe(page, texel);
        float height = flight.x + way * (flight.y + way * flight.z);
        float gap = height - found.x;
        if (gap <= 0.0) {
            return found.x > 0.0 ? mix(last_way, way, last_gap / max(last_gap - gap, 1e-6)) : -1.0;
        }
        if (height < 0.0 || height > flight.x) {
            break;
        }
        last_gap = gap;
        last_way = way;
        float above_rims = min((height - max(page.rim, 0.0)) / max(-flight.y, 0.001), DFX_GROUND_PAGE * size);
        way += max(max(stride, above_rims), min(found.y, dfx_ground_room(page, texel)) * size);
    }
    return -1.0;
}

// The rim that a pixel of the shell shows; its cover is negative if there is none. `turning` is how the normal changes
// along the longer of `right` and `up`, from which the ground's curve is known: on a crest, a plane would catch every
// ray.
dfx_ground_point dfx_ground_find_rim(vec4 raised, vec3 normal, vec3 to_eye, vec3 right, vec3 up, vec3 turning) {
    dfx_ground_point point = dfx_ground_untouched(raised.xyz, normal);
    point.cover = -1.0;
    float facing = dot(normal, to_eye);
    vec4 footprint = dfx_ground_footprint(to_eye, right, up);
    float detail = dfx_ground_detail(point.place, footprint.w);
    if (facing > 0.35 || facing < -0.05 || detail >= 3.0 || point.base_normal.y <= 0.1) {
        return point;
    }
    vec3 longer = dot(up, up) > dot(right, right) ? up : right;
    float curve = max(dot(turning, longer), 0.0) / max(dot(longer, longer), 1e-12) * dfx_ground_cell_size();
    float headroom = dfx_ground_constant(4).y;
    vec3 flight = vec3(headroom, vec2(-facing, 0.5 * curve) / point.base_normal.y);
    int storey = dfx_ground_storey(raised.xyz, point.place);
    float way = dfx_ground_meet_rim(point.place, -dfx_ground_to_field(to_eye).xz, flight, 8 * storey + int(detail));
    if (way < 0.0) {
        return point;
    }
    vec3 position = raised.xyz - to_eye * (way * dfx_ground_cell_size());
    float thickness;
    point = dfx_ground_begin(position, normal, footprint.w, footprint.w, thickness);
    point.rim = headroom;
    point = dfx_ground_describe(point, vec2(0.0), flight.x + way * (flight.y + way * flight.z));
    point.normal = dfx_ground_to_world(point.normal);
    point.drawn = raised.xyz;
    // Where the first draw shows the same rim, that one wins.
    point.position -= to_eye * (3.0 * dfx_ground_cell_size());
    return point;
}
