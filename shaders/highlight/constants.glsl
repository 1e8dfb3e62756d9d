// What every highlight pass is told, and the slot table. src/highlight/passes.c and slots.h are the other side.

uniform vec4 u_view[6];
uniform ivec4 u_pass[4];
uniform sampler2D u_slots;

#define UNPROJECT mat4(u_view[0], u_view[1], u_view[2], u_view[3])
#define ENCODING vec4(u_view[4].xy, LOG_DEPTH ? u_view[4].z : 0.0, u_view[4].w)
#define FORWARD u_view[5].xyz
#define LEAST_DEPTH u_view[5].w
#define VIEWPORT_CORNER u_pass[0].xy
#define VIEWPORT_SIZE u_pass[0].zw
#define OUTPUT_SIZE u_pass[2].xy
#define REGION u_pass[3]

// A game's options seldom change, so each set has its own programs, without the code that it never runs.
#ifndef OPTIONS
#define OPTIONS 15
#endif
#define SRGB_TARGET ((OPTIONS & 1) != 0)
#define OFFSET_DEPTH ((OPTIONS & 2) != 0)
#define HAS_BLOCKERS ((OPTIONS & 4) != 0)
#define LOG_DEPTH ((OPTIONS & 8) != 0)

const int SLOT_PATTERN = 3;
const int SLOT_CONTRAST = 4;
const int SLOT_THROUGH = 8;
const int SLOT_GUIDED = 32;
const int SLOT_TIE_SHIFT = 8;

const int TEXEL_BODY = 0;
const int TEXEL_PLACE = 1; // shift, measure index, flags
const int TEXEL_FILL = 2;
const int TEXEL_OUTLINE = 3;
const int TEXEL_HIDDEN_OUTLINE = 4;
const int TEXEL_SIZES = 5; // outline width, glow width, pattern size, min_gap

const int GUIDE_SPACING = 8;
const int COUNTS_PER_SUBJECT = 8;

vec4 slot_texel(int slot, int texel) {
    return texelFetch(u_slots, ivec2((slot & 127) * 6 + texel, slot >> 7), 0);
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
