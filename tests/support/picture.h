/* Pictures that tests read back, and questions about them. y counts from the bottom, as in OpenGL. */
#ifndef TESTS_PICTURE_H
#define TESTS_PICTURE_H

#include <stdint.h>

enum { BLACK = 0, RED = 0xFF0000, GREEN = 0x00FF00, BLUE = 0x0000FF, YELLOW = 0xFFFF00, WHITE = 0xFFFFFF };

typedef struct picture {
    int width, height;
    uint8_t *bytes; /* RGBA */
} picture;

/* Black. It lasts until this thread calls picture_free_all. */
picture picture_make(int width, int height);
void picture_free_all(void);

const uint8_t *picture_at(picture shot, int x, int y);
/* 0xRRGGBB; 0 outside the picture. */
uint32_t picture_rgb(picture shot, int x, int y);
int picture_count(picture shot, uint32_t rgb);
/* The pixels where some channel, alpha included, differs by more than the tolerance. */
int picture_differences(picture a, picture b, int tolerance);

/* Writes NAME.pam into the folder $DFX_TEST_PICTURES, if that is set, for a person to look at. */
void picture_keep(picture shot, const char *name);

#endif
