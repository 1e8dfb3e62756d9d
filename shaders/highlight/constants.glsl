// What every highlight pass is told, and the slot table. src/highlight/passes.c and slots.h are the other side.
#include "highlight/shared.glsl"
#include "options.glsl"

uniform vec4 u_view[7];
uniform ivec4 u_pass[4];
uniform sampler2D u_slots;

#define UNPROJECT mat4(u_view[0], u_view[1], u_view[2], u_view[3])
#define ENCODING vec4(u_view[4].xy, LOG_DEPTH ? u_view[4].z : 0.0, u_view[4].w)
#define FORWARD u_view[5].xyz
#define LEAST_DEPTH u_view[5].w
#define DEPTH_VIEWPORT u_view[6] // its corner and size
#define DEPTH_SCALE (DEPTH_VIEWPORT.zw / vec2(VIEWPORT_SIZE))
#define VIEWPORT_CORNER u_pass[0].xy
#define VIEWPORT_SIZE u_pass[0].zw
#define FIRST_SLOT u_pass[1].y
#define OUTPUT_SIZE u_pass[2].xy
#define SETTING u_pass[2].z // each pass that has one says what it is
#define TOP_FIRST (u_pass[2].w != 0)
#define REGION u_pass[3]
#define SHARED_SHIFT (VIEWPORT_CORNER & (DFX_SHIFT_STEP - 1)) // of the blockers and the shared image

#define SRGB_TARGET ((OPTIONS & DFX_OPTION_SRGB) != 0)
#define OFFSET_DEPTH ((OPTIONS & DFX_OPTION_OFFSET_DEPTH) != 0)
#define HAS_BLOCKERS ((OPTIONS & DFX_OPTION_BLOCKERS) != 0)
#define LOG_DEPTH ((OPTIONS & DFX_OPTION_LOG_DEPTH) != 0)
#define SCALED_DEPTH ((OPTIONS & DFX_OPTION_SCALED_DEPTH) != 0)
#define RICH ((OPTIONS & DFX_OPTION_RICH) != 0)

ivec2 in_table(int entry, int texel) {
    uint index = uint(entry);
    const uint IN_ROW = uint(DFX_SLOTS_IN_ROW);
    return ivec2(int(index % IN_ROW) * DFX_SLOT_TEXELS + texel, index / IN_ROW);
}

vec4 slot_texel(int slot, int texel) {
    return texelFetch(u_slots, in_table(slot, texel), 0);
}

int slot_flags(int slot) {
    return int(slot_texel(slot, DFX_TEXEL_PLACE).w);
}

vec4 line_color(int slot, bool hidden) {
    return slot_texel(slot, hidden ? DFX_TEXEL_HIDDEN_OUTLINE : DFX_TEXEL_OUTLINE);
}

int count_parts(ivec4 body) {
    return body.w - body.y >= DFX_ROWS_FOR_PARTS ? DFX_COUNT_PARTS : 1;
}

bool contains(ivec4 rectangle, ivec2 pixel) {
    return all(greaterThanEqual(pixel, rectangle.xy)) && all(lessThan(pixel, rectangle.zw));
}

// A rectangle of the atlas in words, which hold 32 by 4 pixels.
ivec4 in_words(ivec4 rectangle) {
    return (rectangle + ivec4(0, 0, 31, 3)) >> ivec4(5, 2, 5, 2);
}

// Atlas pixels for each pixel of the debug view's right panel.
float panel_scale() {
    vec2 scale = vec2(REGION.zw) / vec2(OUTPUT_SIZE.x / 2, OUTPUT_SIZE.y);
    return max(scale.x, scale.y);
}
