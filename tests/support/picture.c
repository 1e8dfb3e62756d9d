#include "support/picture.h"

#include "support/testing.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct kept {
    struct kept *next;
    uint8_t bytes[];
} kept;

static _Thread_local kept *newest;

picture picture_make(int width, int height) {
    kept *made = calloc(1, sizeof *made + (size_t)width * height * 4);
    made->next = newest;
    newest = made;
    return (picture){width, height, made->bytes};
}

void picture_free_all(void) {
    while (newest) {
        kept *next = newest->next;
        free(newest);
        newest = next;
    }
}

const uint8_t *picture_at(picture shot, int x, int y) {
    return shot.bytes + 4 * (y * shot.width + x);
}

uint32_t picture_rgb(picture shot, int x, int y) {
    if (x < 0 || y < 0 || x >= shot.width || y >= shot.height) {
        return 0;
    }
    const uint8_t *pixel = picture_at(shot, x, y);
    return pixel[0] << 16 | pixel[1] << 8 | pixel[2];
}

int picture_count(picture shot, uint32_t rgb) {
    int count = 0;
    for (int i = 0; i < shot.width * shot.height; i++) {
        count += picture_rgb(shot, i % shot.width, i / shot.width) == rgb;
    }
    return count;
}

int picture_differences(picture a, picture b, int tolerance) {
    assert_true(a.width == b.width && a.height == b.height);
    int count = 0;
    for (int i = 0; i < a.width * a.height; i++) {
        bool differs = false;
        for (int channel = 4 * i; channel < 4 * i + 4; channel++) {
            differs |= abs(a.bytes[channel] - b.bytes[channel]) > tolerance;
        }
        count += differs;
    }
    return count;
}

void picture_keep(picture shot, const char *name) {
    const char *folder = getenv("DFX_TEST_PICTURES");
    char path[512];
    snprintf(path, sizeof path, "%s/%s.pam", folder ? folder : "", name);
    FILE *file = folder ? fopen(path, "wb") : NULL;
    if (!file) {
        return;
    }
    fprintf(file, "P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n", shot.width,
            shot.height);
    for (int y = shot.height - 1; y >= 0; y--) {
        fwrite(picture_at(shot, 0, y), 4, shot.width, file);
    }
    fclose(file);
}
