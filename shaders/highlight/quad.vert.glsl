// One quad for each slot, placed for the pass at hand.
#include "highlight/constants.glsl"

flat out ivec4 v_body;
flat out ivec4 v_place;  // shift, flags, slot
flat out ivec4 v_search; // reach, the extent's first row, the first guide row
flat out vec4 v_sizes;

ivec4 place_quad(int at, ivec4 extent, int count) {
    ivec4 in_atlas = v_body + v_place.xyxy;
    ivec2 columns = extent.xz + v_place.x;
    switch (at) {
    case DFX_AT_CLASSES:
    case DFX_AT_SHARED_CLASSES:
        return ivec4(in_atlas.xz, in_words(in_atlas).yw).xzyw;
    case DFX_AT_WORDS:
        return in_words(in_atlas);
    case DFX_AT_ROWS:
        return ivec4(columns, in_words(in_atlas).yw).xzyw;
    case DFX_AT_GUIDE:
        return ivec4(columns, v_search.z + ivec2(0, (extent.w - extent.y - 1) / DFX_GUIDE_SPACING + 2)).xzyw;
    case DFX_AT_COUNTS:
        return ivec2(count % OUTPUT_SIZE.x, count / OUTPUT_SIZE.x).xyxy + ivec4(0, 0, count_parts(v_body), 1);
    case DFX_AT_EXTENT:
        return extent;
    case DFX_AT_PANEL:
        return ivec4(vec4(in_atlas) / panel_scale() + 0.5) + ivec2(OUTPUT_SIZE.x / 2, 0).xyxy;
    case DFX_AT_CAPTURE:
    case DFX_AT_SHARED:
        return in_atlas;
    default:
        return v_body;
    }
}

void main() {
    int at = u_pass[1].x;
    bool for_all = at >= DFX_AT_REGION;
    int slot = FIRST_SLOT + gl_InstanceID;
    ivec4 place = ivec4(slot_texel(slot, DFX_TEXEL_PLACE));
    v_body = for_all ? REGION : ivec4(slot_texel(slot, DFX_TEXEL_BODY));
    v_place = for_all ? ivec4(SHARED_SHIFT, 0, -1) : ivec4(place.xyw, slot);
    v_sizes = slot_texel(slot, DFX_TEXEL_SIZES);
    int reach = (place.w & DFX_SLOT_LINE) != 0 ? int(ceil(v_sizes.x + v_sizes.y)) + 1 : 0;
    // The body's rim lies a pixel beyond what is drawn.
    ivec4 extent = ivec4(max(v_body.xy - max(reach - 1, 0), 0), min(v_body.zw + max(reach - 1, 0), VIEWPORT_SIZE));
    v_search = ivec4(reach, extent.y, ((v_body.y + place.y) & ~7) >> 2, 0);

    bool selected = for_all || ((place.w & u_pass[1].z) == u_pass[1].z && (place.w & u_pass[1].w) == 0);
    ivec4 quad = selected ? place_quad(at, extent, place.z) : ivec4(0);
    vec2 corner = vec2((gl_VertexID & 1) == 0 ? quad.x : quad.z, gl_VertexID < 2 ? quad.y : quad.w);
    gl_Position = vec4(corner / vec2(OUTPUT_SIZE) * 2.0 - 1.0, 0.5, 1.0);
}
