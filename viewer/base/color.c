#include "base/color.h"

#include <math.h>
#include <string.h>

float srgb_to_linear(float encoded) {
    return encoded <= 0.04045f ? encoded / 12.92f : powf((encoded + 0.055f) / 1.055f, 2.4f);
}

float linear_to_srgb(float light) {
    return light <= 0.0031308f ? light * 12.92f : 1.055f * powf(light, 1 / 2.4f) - 0.055f;
}

color rgba(uint32_t rrggbbaa) {
    color made = {.rgba[3] = (float)(rrggbbaa & 255) / 255, .given = true};
    for (int i = 0; i < 3; i++) {
        made.rgba[i] = srgb_to_linear((float)(rrggbbaa >> (24 - 8 * i) & 255) / 255);
    }
    return made;
}

color rgb(uint32_t rrggbb) {
    return rgba(rrggbb << 8 | 255);
}

color color_mix(color from, color to, float amount) {
    for (int i = 0; i < 4; i++) {
        from.rgba[i] += (to.rgba[i] - from.rgba[i]) * amount;
    }
    return from;
}

color color_or(color chosen, color otherwise) {
    return chosen.given ? chosen : otherwise;
}

void color_copy(color from, float to[4]) {
    memcpy(to, from.rgba, sizeof from.rgba);
}
