/* The window, or the picture that stands in for it, the clock, the keys, and where the hero and camera are. */
#include "game.h"

#include <GLFW/glfw3.h>
#include <cglm/cglm.h>
#include <figure.h>
#include <headless.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 960, HEIGHT = 540, PICTURE_FRAMES = 45, PICTURE_RATE = 15 };

static GLFWwindow *window;
static headless no_window;
static const char *picture_file;
static int frames;
static bool failed;

static const char *open_window(void) {
    if (!glfwInit()) {
        return "There is no display. Give the name of a PNG file to draw into that.";
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    window = glfwCreateWindow(WIDTH, HEIGHT, "depthfx", NULL, NULL);
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    return window ? NULL : "There is no OpenGL 3.3.";
}

game *game_open(int count, char **arguments) {
    static game only = {.width = WIDTH, .height = HEIGHT, .camera = {0, 3.4f, 7.5f}, .target = {0, 0.7f, 0}};
    picture_file = count > 1 ? arguments[1] : NULL;
    const char *why = picture_file
                          ? headless_open(&no_window, &(headless_desc){.window_width = WIDTH, .window_height = HEIGHT})
                          : open_window();
    if (why) {
        fprintf(stderr, "%s\n", why);
        exit(1);
    }
    only.loader = window ? glfwGetProcAddress : no_window.loader;
    return &only;
}

static void save_picture(void) {
    static unsigned char pixels[HEIGHT][WIDTH][3];
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    stbi_flip_vertically_on_write(1);
    if (!stbi_write_png(picture_file, WIDTH, HEIGHT, 3, pixels, 0)) {
        perror(picture_file);
        failed = true;
    }
}

static bool is_down(int key, int other_key) {
    return window && (glfwGetKey(window, key) || glfwGetKey(window, other_key));
}

bool game_read_keys(float way[3]) {
    static bool pressed;
    way[0] = (float)(is_down(GLFW_KEY_RIGHT, GLFW_KEY_D) - is_down(GLFW_KEY_LEFT, GLFW_KEY_A));
    way[1] = 0;
    way[2] = (float)(is_down(GLFW_KEY_DOWN, GLFW_KEY_S) - is_down(GLFW_KEY_UP, GLFW_KEY_W));
    pressed = pressed || way[0] != 0 || way[2] != 0;
    return pressed;
}

static void place_hero(game *g, const float at[3]) {
    memcpy(g->hero, at, sizeof g->hero);
    glm_vec3_add(g->hero, (vec3){-FIGURE_REACH, -0.1f, -FIGURE_REACH}, g->hero_min);
    glm_vec3_add(g->hero, (vec3){FIGURE_REACH, FIGURE_HEIGHT + 0.1f, FIGURE_REACH}, g->hero_max);
}

void game_move_hero(game *g, const float to[3]) {
    const float along_x = to[0] - g->hero[0];
    const float along_z = to[2] - g->hero[2];
    const float step = hypotf(along_x, along_z);
    const float ease = 1 - expf(-12 * g->time_step);
    if (step > 0) {
        g->heading += ease * remainderf(atan2f(along_x, along_z) - g->heading, 2 * GLM_PIf);
    }
    g->walked += step;
    g->walking = glm_lerp(g->walking, step > 0 ? 1 : 0, ease);
    place_hero(g, to);
}

/* An ellipse round the wall. */
static void walk_the_round(game *g) {
    const float angle = 0.4f * g->time - 1.2f;
    g->heading = atan2f(3.2f * cosf(angle), 1.2f * sinf(angle));
    g->walked = 1.1f * g->time;
    g->walking = 1;
    place_hero(g, (const float[]){3.2f * sinf(angle), 0, -1.2f * cosf(angle)});
}

static void aim_camera(game *g) {
    mat4 view;
    mat4 projection;
    glm_lookat(g->camera, g->target, GLM_YUP, view);
    glm_perspective(0.6f, (float)g->width / (float)g->height, 0.1f, 200, projection);
    memcpy(g->view, view, sizeof view);
    memcpy(g->projection, projection, sizeof projection);
}

bool game_next_frame(game *g) {
    float now = window ? (float)glfwGetTime() : (float)(frames + 1) / PICTURE_RATE;
    if (window) {
        glfwSwapBuffers(window);
        do {
            glfwPollEvents();
            glfwGetFramebufferSize(window, &g->width, &g->height);
        } while (g->width * g->height == 0 && !glfwWindowShouldClose(window));
    } else if (frames++ == PICTURE_FRAMES) {
        save_picture();
        return false;
    }
    g->time_step = now - g->time;
    g->time = now;
    aim_camera(g);
    if (!g->steered) {
        walk_the_round(g);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, g->width, g->height);
    glEnable(GL_DEPTH_TEST);
    glClearColor(0.62f, 0.76f, 0.9f, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    return !window || !glfwWindowShouldClose(window);
}

int game_close(game *g) {
    (void)g;
    GLenum error = glGetError();
    if (error) {
        fprintf(stderr, "OpenGL error 0x%X\n", error);
    }
    if (window) {
        glfwTerminate();
    } else {
        headless_close(&no_window);
    }
    return failed || error;
}
