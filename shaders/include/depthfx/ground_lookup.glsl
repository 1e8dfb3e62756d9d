// Private, and free to change: games include depthfx/ground.glsl.
//
// Reads the cache of src/ground/cache.h. Lengths are in cells, directions are the field's, in which Y is up, and a
// place is a cell's X and Z from a nearby anchor. A `level` is a level of detail plus 8 for each storey.
//
// Whoever includes these files first defines the three functions that reach the GPU's objects:
//     vec4 dfx_ground_constant(int index)
//     vec4 dfx_ground_table(ivec2 texel)       unfiltered
//     vec4 dfx_ground_atlas(vec2 position)     bilinear; the position is in texels

#include "depthfx/constants.glsl"

const float DFX_GROUND_PAGE = float(DFX_TILE_CELLS);             // texels across, without its border
const float DFX_GROUND_PAGE_REACH = 0.5 * DFX_GROUND_PAGE + 0.5; // from its middle to the centres of its border

float dfx_ground_cell_size() {
    return 1.0 / dfx_ground_constant(0).z;
}

float dfx_ground_texel_size(int level) {
    return float(1 << (level & 7));
}

vec3 dfx_ground_up() {
    return dfx_ground_constant(6).xyz;
}

vec3 dfx_ground_to_field(vec3 direction) {
    return vec3(dot(dfx_ground_constant(5).xyz, direction), dot(dfx_ground_constant(6).xyz, direction),
                dot(dfx_ground_constant(7).xyz, direction));
}

vec3 dfx_ground_to_world(vec3 direction) {
    return dfx_ground_constant(5).xyz * direction.x + dfx_ground_constant(6).xyz * direction.y +
           dfx_ground_constant(7).xyz * direction.z;
}

vec2 dfx_ground_place(vec3 position) {
    return dfx_ground_to_field(position).xz * dfx_ground_constant(0).z + dfx_ground_constant(0).xy;
}

// The level of detail for something `width` cells wide, where level 0 is kept for `reach` cells round the centre.
float dfx_ground_detail_within(vec2 place, float width, float reach) {
    vec2 away = abs(place - dfx_ground_constant(1).xy);
    float farthest = max(away.x, away.y);
    if (farthest < 0.7 * reach && width <= 1.0) {
        return 0.0;
    }
    float kept = log2(max(farthest / reach, 0.5)) + 1.0;
    return max(log2(max(width, 1.0)), floor(kept) + smoothstep(0.5, 1.0, fract(kept)));
}

float dfx_ground_detail(vec2 place, float width) {
    return dfx_ground_detail_within(place, width, dfx_ground_constant(1).z);
}

// What the table says of a page. A ray keeps it from step to step.
struct dfx_ground_page {
    vec2 middle;   // in texels of its level
    vec2 to_atlas; // added to such a texel
    float slot;    // 0 for untouched ground
    float fallen;  // steps of snow since its upload
    float rim;     // the highest within a page of it; negative with no tracks there at all
};

vec2 dfx_ground_slot_corner(float slot) {
    float row = floor(slot / float(DFX_ATLAS_COLUMNS));
    return vec2(slot - row * float(DFX_ATLAS_COLUMNS), row) * float(DFX_PAGE_SIDE) + 1.0;
}

// `texel` is a place over the level's texel size.
dfx_ground_page dfx_ground_page_at(vec2 texel, int level) {
    vec2 index = floor(texel / DFX_GROUND_PAGE);
    vec2 anchor = dfx_ground_constant(2).xy * float((1 << (DFX_CACHE_LEVELS - 1)) >> (level & 7));
    ivec2 wrapped = ivec2(index + anchor + float(DFX_TABLE_SIDE / 2)) & ivec2(DFX_TABLE_SIDE - 1);
    vec4 entry = dfx_ground_table(wrapped + ivec2(0, (level - (8 - DFX_CACHE_LEVELS) * (level >> 3)) * DFX_TABLE_SIDE));
    float now = dfx_ground_constant(1).w;
    return dfx_ground_page((index + 0.5) * DFX_GROUND_PAGE, dfx_ground_slot_corner(entry.x) - index * DFX_GROUND_PAGE,
                           entry.x, now - entry.y,
                           entry.w > now ? max(entry.z - now, 0.0) * dfx_ground_constant(0).w : -1.0);
}

// Where the atlas holds a texel. It is first rounded as a filter would, so that it reads the same from any slot.
vec2 dfx_ground_in_atlas(dfx_ground_page page, vec2 texel) {
    return floor(texel * 256.0 + 0.5) * (1.0 / 256.0) + page.to_atlas;
}

// How many texels lie between one and the end of what a page and its border can tell; negative beyond that.
float dfx_ground_room(dfx_ground_page page, vec2 texel) {
    vec2 away = abs(texel - page.middle);
    return DFX_GROUND_PAGE_REACH - max(away.x, away.y);
}

// Dent, rim and packing, after `fallen` steps of snow.
vec3 dfx_ground_decode(vec4 stored, float fallen) {
    vec3 left = max(stored.wyz - fallen, vec3(0.0));
    float step_height = dfx_ground_constant(0).w;
    left.x = min(left.x, dfx_ground_constant(3).x / step_height); // the layer may have melted since
    return left * vec3(step_height * stored.x / max(stored.w, 0.001), step_height, 1.0 / 255.0);
}

// The surface's height, and for how many texels each way this page is flat; less than 0 in a track.
vec2 dfx_ground_probe(dfx_ground_page page, vec2 texel) {
    // Fetched even for untouched ground, since a branch in the rays' loops costs more.
    vec4 stored = dfx_ground_atlas(dfx_ground_in_atlas(page, texel));
    vec3 value = dfx_ground_decode(stored, page.fallen);
    return page.slot == 0.0 ? vec2(0.0, 64.0) : vec2(value.y - value.x, -0.5 - stored.z);
}

float dfx_ground_height(vec2 place, int level) {
    vec2 texel = place / dfx_ground_texel_size(level);
    return dfx_ground_probe(dfx_ground_page_at(texel, level), texel).x;
}

// Means over a patch of ground.
struct dfx_ground_patch {
    vec3 value; // of tracks: dent, rim and packing; of the layer: its thickness, and its shares of sand and mud
    vec2 slope;
};

bool dfx_ground_varies() {
    return dfx_ground_constant(8).x > 0.0;
}

int dfx_ground_map_levels(int storey) {
    return storey == 0 ? DFX_MAP_LEVELS : DFX_STOREY_MAP_LEVELS;
}

// Where the atlas holds a place in one level of src/ground/layer_map.h.
vec2 dfx_ground_in_map(vec2 place, int storey, int level) {
    vec2 pages = (place + dfx_ground_constant(8).zw) / float((DFX_TILE_CELLS * DFX_COVER_CELLS) << level) +
                 0.5 / DFX_GROUND_PAGE;
    ivec2 wrapped = ivec2(floor(pages)) & ivec2(DFX_MAP_SIDE - 1);
    int before = storey == 0 ? 0 : DFX_MAP_LEVELS + DFX_STOREY_MAP_LEVELS * (storey - 1);
    float slot =
        dfx_ground_constant(8).x + float(((before + level) * DFX_MAP_SIDE + wrapped.y) * DFX_MAP_SIDE + wrapped.x);
    return dfx_ground_slot_corner(slot) + fract(pages) * DFX_GROUND_PAGE;
}

// The storey whose layer lies nearest to a position, going by the four texels round it.
int dfx_ground_storey(vec3 position, vec2 place) {
    if (dfx_ground_constant(3).w <= 1.0) {
        return 0;
    }
    int level = int(dfx_ground_detail_within(place, 0.0, dfx_ground_constant(8).y));
    float height = dot(position, dfx_ground_up()) * dfx_ground_constant(0).z;
    float least = 1e9;
    float clearance = 0.0;
    int nearest = 0;
    for (int i = 0; i < 4 * int(dfx_ground_constant(3).w) && level < DFX_STOREY_MAP_LEVELS; i++) {
        vec2 corner = floor(dfx_ground_in_map(place, i >> 2, level) - 0.5) + 0.5;
        vec4 texel = dfx_ground_atlas(corner + vec2(float(i & 1), float((i >> 1) & 1)));
        float over = height - (texel.w + 0.5 * texel.x * dfx_ground_constant(3).x + dfx_ground_constant(4).x);
        if (abs(over) < least) {
            least = abs(over);
            clearance = over;
            nearest = i >> 2;
        }
    }
    // Well above them all lies a corner or a plank of the next storey that fell between the texels.
    bool is_missed = clearance > 2.0 * dfx_ground_constant(3).x + float(16 << level);
    return min(nearest + int(is_missed), int(dfx_ground_constant(3).w) - 1);
}

// Four taps smooth it, and lie within one page's border.
dfx_ground_patch dfx_ground_layer_in(vec2 place, int storey, int level) {
    if (level >= dfx_ground_map_levels(storey)) {
        return dfx_ground_patch(dfx_ground_constant(3).xyz, vec2(0.0));
    }
    vec2 at = dfx_ground_in_map(place, storey, level);
    vec3 a = dfx_ground_atlas(at + vec2(-0.5, -0.5)).xyz;
    vec3 b = dfx_ground_atlas(at + vec2(0.5, -0.5)).xyz;
    vec3 c = dfx_ground_atlas(at + vec2(-0.5, 0.5)).xyz;
    vec3 d = dfx_ground_atlas(at + vec2(0.5, 0.5)).xyz;
    vec2 slope = vec2(b.x + d.x - a.x - c.x, c.x + d.x - a.x - b.x) / float((2 * DFX_COVER_CELLS) << level);
    vec3 unit = vec3(dfx_ground_constant(3).x, 1.0, 1.0);
    return dfx_ground_patch((a + b + c + d) * 0.25 * unit, slope * unit.x);
}

// The untouched layer over a patch `width` cells wide.
dfx_ground_patch dfx_ground_layer(vec2 place, int storey, float width) {
    dfx_ground_patch mean = dfx_ground_patch(dfx_ground_constant(3).xyz, vec2(0.0));
    float detail = dfx_ground_varies()
                       ? dfx_ground_detail_within(place, width / float(2 * DFX_COVER_CELLS), dfx_ground_constant(8).y)
                       : -1.0;
    for (int level = int(detail); detail + 1.0 > float(max(level, 0)); level++) {
        dfx_ground_patch part = dfx_ground_layer_in(place, storey, level);
        float weight = level == int(detail) ? 1.0 : fract(detail);
        mean = dfx_ground_patch(mix(mean.value, part.value, weight), mix(mean.slope, part.slope, weight));
    }
    return mean;
}

// Of the untouched layer, in world units.
float dfx_ground_thickness(vec3 position) {
    vec2 place = dfx_ground_place(position);
    return dfx_ground_layer(place, dfx_ground_storey(position, place), 0.0).value.x * dfx_ground_cell_size();
}

// How far the surface lies above its untouched level, in world units, for vertices `spacing` apart.
float dfx_ground_offset(vec3 position, float spacing) {
    vec2 place = dfx_ground_place(position);
    float detail = dfx_ground_detail(place, spacing * dfx_ground_constant(0).z);
    int level = int(detail);
    int first = 8 * dfx_ground_storey(position, place);
    float height = level < DFX_CACHE_LEVELS ? dfx_ground_height(place, first + level) : 0.0;
    if (fract(detail) > 0.0) {
        float coarser = level + 1 < DFX_CACHE_LEVELS ? dfx_ground_height(place, first + level + 1) : 0.0;
        height = mix(height, coarser, fract(detail));
    }
    return height * dfx_ground_cell_size();
}
