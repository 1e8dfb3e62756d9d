/* Reads back what raylib drew, and what it logged. */
#ifndef TESTS_RAYLIB_PIXELS_H
#define TESTS_RAYLIB_PIXELS_H

#include "support/testing.h"

#include <depthfx/raylib.h>

/* Takes the screen as it is now. The functions below look at the latest picture, through `camera`. */
void take_picture(Camera3D camera);
Image last_picture(void);

/* The pixel `right` pixels beside where a point of the world appears. */
Color pixel_beside(Vector3 point, int right);
Color pixel_at(Vector3 point);
int count_pixels(Color color);

bool is_color(Color found, Color expected, int tolerance);
#define assert_color(found, expected) check_color(found, expected, 2, __FILE__, __LINE__)
#define assert_color_near(found, expected, tolerance) check_color(found, expected, tolerance, __FILE__, __LINE__)
void check_color(Color found, Color expected, int tolerance, const char *file, int line);

/* From now on, keeps the adapter's warnings instead of printing them, and silences raylib's notes. */
void catch_warnings(void);
/* All of them since the last call, one to a line. */
const char *take_warnings(void);

#endif
