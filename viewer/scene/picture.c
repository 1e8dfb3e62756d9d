#include "scene/picture.h"

static vec4s pixel_at(const scene_picture *picture, int column, int row) {
    column = column < picture->width ? column : picture->width - 1;
    row = row < picture->height ? row : picture->height - 1;
    const uint16_t *pixel = &picture->pixels[4 * (row * picture->width + column)];
    return glms_vec4_divs((vec4s){{pixel[0], pixel[1], pixel[2], pixel[3]}}, UINT16_MAX);
}

vec4s picture_sample(const scene_picture *picture, float across, float down) {
    const float x = glm_clamp_zo(across) * (float)(picture->width - 1);
    const float y = glm_clamp_zo(down) * (float)(picture->height - 1);
    const int column = (int)x, row = (int)y;
    const float part = x - (float)column;
    return glms_vec4_lerp(
        glms_vec4_lerp(pixel_at(picture, column, row), pixel_at(picture, column + 1, row), part),
        glms_vec4_lerp(pixel_at(picture, column, row + 1), pixel_at(picture, column + 1, row + 1), part),
        y - (float)row);
}
