/* Runs the depthfx program as its users do, in a scratch folder, and reads what it made. */
#ifndef TESTS_PROGRAM_H
#define TESTS_PROGRAM_H

#include "support/picture.h"
#include "support/testing.h"

#include <sys/types.h>

/* Scene text here is written with ' for ". */

/* At PICTURE_SIZE this camera shows x = -4 to 4 and y = -3 to 3, at 20 pixels a metre, on black. */
#define FRONT_VIEW "'camera': {'position': [0, 0, 10], 'target': [0, 0, 0], 'ortho_height': 6}, 'background': '#000000'"
#define PICTURE_SIZE "--size 160x120"

enum { PIXELS_A_METRE = 20 };

/* cmocka's group setup and teardown: they enter a new folder, and remove it. */
int enter_scratch_folder(void **state);
int leave_scratch_folder(void **state);

void write_bytes(const char *file, const void *content, size_t bytes);
void write_scene(const char *file, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* The whole file, which lasts until the next call. "" if there is none. */
const char *read_text(const char *file);

/* Starts a program with the words of `arguments`. It writes to NAME.out and NAME.err, after `name`. */
pid_t start_program(const char *program, const char *name, const char *arguments);

/* Its exit status, or 128 + the signal that ended it. */
int finish_program(pid_t child);

/* Runs depthfx, with the API that DFX_TEST_API names, and returns its exit status. */
pid_t start_viewer(const char *format, ...) __attribute__((format(printf, 1, 2)));
#define run_viewer(...) finish_program(start_viewer(__VA_ARGS__))

/* What the latest run has written to standard error. */
const char *viewer_errors(void);

/* It lasts until the scratch folder is left. */
picture load_picture(const char *file);

/* Renders scene.json at PICTURE_SIZE to out.png, which must succeed. */
picture render(const char *flags);

/* picture_rgb, with y counted from the top as in a PNG file or a window. Regions count likewise. */
uint32_t color_at(picture image, int x, int y);

/* The pixels of exactly one colour: right and bottom are past the last. */
typedef struct region {
    int count;
    int left, top, right, bottom;
} region;

region find_color(picture image, uint32_t color);

/* Under FRONT_VIEW, the colour spans exactly these metres. */
#define assert_spans(image, color, left, right, bottom, top)                                                           \
    check_spans(image, color, (const double[]){left, right, bottom, top}, __FILE__, __LINE__)
void check_spans(picture image, uint32_t color, const double metres[4], const char *file, int line);

/* From report.json. NaN for null. */
double reported_hidden(const char *subject);
double reported_dent(int probe);

#endif
