// One quad for each slot, placed for the pass at hand.
#include "highlight/constants.glsl"

flat out ivec4 v_body;
flat out ivec4 v_place;  // shift, flags, slot
flat out ivec4 v_search; // reach, the extent's first row, the first guide row
flat out vec4 v_sizes;

const int AT_CLASSES = 0;
const int AT_WORDS = 1;
const int AT_ROWS = 2;
const int AT_GUIDE = 3;
const int AT_COUNTS = 4;
const int AT_BODY = 5;
const int AT_EXTENT = 6;
const int AT_PANEL = 7;
const int AT_REGION = 8;
const int AT_SURROUNDINGS = 9; // the extent, and as far beyond as the composite pass looks

ivec4 place_quad(int at, ivec4 extent, int measure_index) {
    ivec4 in_atlas = v_body + v_place.xyxy;
    ivec2 columns = extent.xz + v_place.x;
    int count = measure_index * COUNTS_PER_SUBJECT;
    switch (at) {
    case AT_CLASSES:
        return ivec4(in_atlas.xz, in_words(in_atlas).yw).xzyw;
    case AT_WORDS:
        return in_words(in_atlas);
    case AT_ROWS:
        return ivec4(columns, in_words(in_atlas).yw).xzyw;
    case AT_GUIDE:
        return ivec4(columns, v_search.z + ivec2(0, (extent.w - extent.y - 1) / GUIDE_SPACING + 2)).xzyw;
    case AT_COUNTS:
        return ivec2(count % OUTPUT_SIZE.x, count / OUTPUT_SIZE.x).xyxy + ivec4(0, 0, COUNTS_PER_SUBJECT, 1);
    case AT_BODY:
        return v_body;
    case AT_EXTENT:
        return extent;
    case AT_SURROUNDINGS:
        return extent + ivec4(-2, -2, 2, 2);
    case AT_PANEL:
        return ivec4(vec4(in_atlas) / panel_scale() + 0.5) + ivec2(OUTPUT_SIZE.x / 2, 0).xyxy;
    default:
        return REGION;
    }
}

void main() {
    int at = u_pass[1].x;
    int slot = u_pass[1].y + gl_InstanceID;
    ivec4 place = ivec4(slot_texel(slot, TEXEL_PLACE));
    v_body = ivec4(slot_texel(slot, TEXEL_BODY));
    v_place = ivec4(place.xyw, at == AT_REGION ? -1 : slot);
    v_sizes = slot_texel(slot, TEXEL_SIZES);
    int reach = int(ceil(v_sizes.x + v_sizes.y));
    ivec4 extent = ivec4(max(v_body.xy - reach, 0), min(v_body.zw + reach, VIEWPORT_SIZE));
    v_search = ivec4(reach, extent.y, ((v_body.y + place.y) & ~7) >> 2, 0);

    bool selected = at == AT_REGION || ((place.w & u_pass[1].z) == u_pass[1].z && (place.w & u_pass[1].w) == 0);
    ivec4 quad = selected ? place_quad(at, extent, place.z) : ivec4(0);
    vec2 corner = vec2((gl_VertexID & 1) == 0 ? quad.x : quad.z, gl_VertexID < 2 ? quad.y : quad.w);
    gl_Position = vec4(corner / vec2(OUTPUT_SIZE) * 2.0 - 1.0, 0.5, 1.0);
}
