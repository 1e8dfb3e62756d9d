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
    float heading, walked, walking; /* its pose: radians from +Z towards +X, metres so far, and 0 to 1 */
    bool steered;                   /* set it, and the hero leaves its round: only game_move_hero moves it */
    bool is_shown;                  /* false on the way to a picture: the frame need not be drawn */
    void (*(*loader)(const char *name))(void);
} game;

/* Exits if there is no OpenGL 3.3. */
game *game_open(int count, char **arguments);
/* Shows the last frame and starts the next, with the window bound and cleared. False: time to stop. */
bool game_next_frame(game *g);
/* The exit status. */
int game_close(game *g);

/* The way that the arrow keys or WASD point, on the ground. False until one has been pressed. */
bool game_read_keys(float way[3]);
/* Once a frame: puts the hero there, and turns it and moves its legs to suit. */
void game_move_hero(game *g, const float to[3]);

/* From two files of examples/shaders. `include`, unless NULL, goes before the fragment shader's text. */
GLuint game_program(const char *vertex, const char *fragment, const char *include);
GLuint game_program_with(const char *vertex, const char *vertex_include, const char *fragment, const char *include);

/* These draw with the program in use, whose vertex shader is mesh.vert.glsl. Colours are linear. */
void game_draw_box(const game *g, const float center[3], const float size[3], const float color[3]);
void game_draw_hero(const game *g);
void game_draw_hero_from(const game *g, const float view[16], const float projection[16]);
/* The hero's mesh, in one call and with no pose, for a vertex shader that places each instance. */
void game_draw_instances(const game *g, int count);
/* A wall and some crates, to stand on a floor at y = 0. */
void game_draw_props(const game *g);
void game_draw_floor(const game *g);

/* Sets no uniform: a level square of side 1 round the origin, with positions in attribute 0. */
void game_draw_square(void);
/* Covers the viewport, with a program whose vertex shader is screen.vert.glsl. */
void game_draw_screen(void);

#endif
