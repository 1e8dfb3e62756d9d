/* The game that the examples add depthfx to: a window, a camera, a hero who walks to and fro, and boxes. It knows
 * nothing of the library.
 *
 * Run an example with a file name, and it opens no window: it plays three seconds and saves a PNG. */
#ifndef EXAMPLES_GAME_H
#define EXAMPLES_GAME_H

#include <epoxy/gl.h>
#include <stdbool.h>

typedef struct game {
    int width, height; /* of the window, in pixels */
    float time, time_step;
    float camera[3], target[3];     /* yours to move */
    float view[16], projection[16]; /* of this frame */
    float hero[3];                  /* where it stands */
    float hero_min[3], hero_max[3]; /* a box round it */
    void (*(*loader)(const char *name))(void);
} game;

/* Exits if there is no OpenGL 3.3. */
game *game_open(int count, char **arguments);
/* Shows the last frame and starts the next, with the window bound and cleared. False: time to stop. */
bool game_next_frame(game *g);
/* The exit status. */
int game_close(game *g);

/* From two files of examples/shaders. `include`, unless NULL, goes before the fragment shader's text. */
GLuint game_program(const char *vertex, const char *fragment, const char *include);

/* These draw with the program in use, whose vertex shader is mesh.vert.glsl. Colours are linear. */
void game_draw_box(const game *g, const float centre[3], const float size[3], const float color[3]);
void game_draw_hero(const game *g);
void game_draw_hero_from(const game *g, const float view[16], const float projection[16]);
/* A wall and some crates, to stand on a floor at y = 0. */
void game_draw_props(const game *g);
void game_draw_floor(const game *g);

/* Covers the viewport, with a program whose vertex shader is screen.vert.glsl. */
void game_draw_screen(void);

#endif
