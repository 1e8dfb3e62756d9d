/* The picture of every pattern that is a texture. It is white until the visitor gives one. */
#ifndef WEB_PATTERN_H
#define WEB_PATTERN_H

#include "scene/picture.h"

/* Copies RGBA, top row first. */
void pattern_replace(int width, int height, const uint8_t *bytes);
scene_picture pattern_picture(void);

#endif
