/* Colours: written in sRGB, kept in linear light with straight alpha. */
#ifndef VIEWER_COLOR_H
#define VIEWER_COLOR_H

#include <stdbool.h>
#include <stdint.h>

typedef struct color {
    float rgba[4];
    bool given; /* false: left out, so a default applies */
} color;

color rgb(uint32_t rrggbb);
color rgba(uint32_t rrggbbaa);
color color_mix(color from, color to, float amount);
color color_or(color chosen, color otherwise);
void color_copy(color from, float to[4]);

float srgb_to_linear(float encoded);
float linear_to_srgb(float light);

#endif
