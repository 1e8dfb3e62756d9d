/* What dents the field: pictures of pressers from below, and plain shapes. */
#include "ground.h"

#include <stdlib.h>
#include <string.h>

/* A capture's channel is a byte, or that byte over 255 as a half float. */
static uint32_t channel_of(const uint8_t *pixel, size_t pixel_size, int channel) {
    uint16_t half = 0;
    if (pixel_size < 4 * sizeof half) {
        return pixel[channel];
    }
    memcpy(&half, pixel + 2 * channel, sizeof half);
    uint64_t scaled = (uint64_t)(1024u + (half & 1023u)) << (half >> 10 & 31); /* the value times 2^25 */
    return (uint32_t)((scaled * 255 + (1u << 24)) >> 25);
}

/* The camera looks up with +Z at the top of its picture; nearness runs from 1 at the level to 0 at `span` above it. */
static void decode(const uint8_t *pixels, size_t pixel_size, size_t width, size_t height, float span, float *heights) {
    for (size_t row = 0; row < height; row++) {
        const uint8_t *pixel = pixels + (height - 1 - row) * width * pixel_size;
        for (size_t column = 0; column < width; column++, pixel += pixel_size) {
            uint32_t code = channel_of(pixel, pixel_size, 0) << 16 | channel_of(pixel, pixel_size, 1) << 8 |
                            channel_of(pixel, pixel_size, 2);
            *heights++ = code == 0 ? DFX_NO_HEIGHT : span * (1 - (float)code * 0x1p-24f);
        }
    }
}

void ground_press_capture(void *instance, engine_call *call) {
    const ground *self = instance;
    const double *given = call->numbers;
    dfx_capture capture = {.size = sizeof capture,
                           .actor = (uint32_t)ground_whole(given[0], 0, UINT32_MAX),
                           .flags = (uint32_t)ground_whole(given[1], 0, UINT32_MAX),
                           .first_cell = {(int32_t)ground_whole(given[2], INT32_MIN, INT32_MAX),
                                          (int32_t)ground_whole(given[3], INT32_MIN, INT32_MAX)},
                           .columns = (uint32_t)ground_whole(given[4], 1, DFX_MAX_PRESS_CELLS),
                           .rows = (uint32_t)ground_whole(given[5], 1, DFX_MAX_PRESS_CELLS),
                           .samples = DFX_CAPTURE_SAMPLES,
                           .level = given[6],
                           .top = (float)given[8],
                           .age = (float)given[9],
                           .position = {given[10], given[11], given[12]}};
    size_t width = (size_t)capture.columns * DFX_CAPTURE_SAMPLES;
    size_t height = (size_t)capture.rows * DFX_CAPTURE_SAMPLES;
    size_t pixel_size = call->bytes[0].count / (width * height);
    float *heights = pixel_size >= 3 ? malloc(width * height * sizeof *heights) : NULL;
    if (!heights) {
        engine_log_error("depthfx: a presser's capture is incomplete, or there is no memory for it.");
        return;
    }
    decode(call->bytes[0].data, pixel_size, width, height, (float)given[7], heights);
    capture.underside = heights;
    dfx_field_press_capture(self->field, &capture);
    free(heights);
}

void ground_press_shape(void *instance, engine_call *call) {
    const ground *self = instance;
    const double *given = call->numbers;
    const dfx_shape shape = {.size = sizeof shape,
                             .kind = (uint32_t)ground_whole(given[0], 0, UINT32_MAX),
                             .actor = (uint32_t)ground_whole(given[1], 0, UINT32_MAX),
                             .part = (uint32_t)ground_whole(given[2], 0, UINT32_MAX),
                             .flags = (uint32_t)ground_whole(given[3], 0, UINT32_MAX),
                             .position = {given[4], given[5], given[6]},
                             .rotation = {(float)given[7], (float)given[8], (float)given[9], (float)given[10]},
                             .radius = (float)given[11],
                             .half_length = (float)given[12],
                             .half_size = {(float)given[11], (float)given[12], (float)given[13]}};
    dfx_field_press(self->field, &shape, 1);
}
