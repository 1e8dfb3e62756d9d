/* The adapter's tests, a suite for each effect. Each returns how many failed. */
#ifndef TESTS_RAYLIB_SUITES_H
#define TESTS_RAYLIB_SUITES_H

#include "pixels.h"

enum { WIDTH = 320, HEIGHT = 200 };

/* A suite's setup: opens a window and starts the adapter, in place of any that is open. */
int open_window(void **state);

/* Fails a test that leaves a warning unclaimed. */
int check_quiet(void **state);
#define QUIET_TEST(name) cmocka_unit_test_teardown(name, check_quiet)

void begin_scene(Camera3D camera);
/* Takes the picture. */
void end_scene(Camera3D camera);
/* A virtual screen ignores FLAG_MSAA_4X_HINT, so these draw into a framebuffer of 4 samples, and copy that to the
 * window. */
unsigned int begin_multisampled(void);
void resolve_multisampled(unsigned int framebuffer);

int test_highlights(void);
int test_crowds(void);
int test_cutouts(void);
int test_overlap(void);
int test_ground(void);

#endif
