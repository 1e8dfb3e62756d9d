#include "pattern.h"

#include "base/memory.h"

static uint16_t *pixels;
static scene_picture picture = {.pixels = (const uint16_t[]){0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF}, .width = 1, .height = 1};

void pattern_replace(int width, int height, const uint8_t *bytes) {
    const int count = 4 * width * height;
    free(pixels);
    pixels = allocate(count, sizeof *pixels);
    for (int i = 0; i < count; i++) {
        pixels[i] = (uint16_t)(bytes[i] * 0x101);
    }
    picture = (scene_picture){.pixels = pixels, .width = width, .height = height};
}

scene_picture pattern_picture(void) {
    return picture;
}
