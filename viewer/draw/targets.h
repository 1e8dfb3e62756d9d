/* The framebuffers of one picture. Colour is sRGB with premultiplied alpha, so it blends in linear light. */
#ifndef VIEWER_TARGETS_H
#define VIEWER_TARGETS_H

#include "base/problem.h"
#include "draw/opengl.h"

#include <stdint.h>

typedef struct targets {
    int width, height, samples;
    bool float_depth;
    bool filtered;     /* the scene is drawn in rough_texture, for a filter to make the picture from */
    GLuint scene;      /* the framebuffer that the scene is drawn in, multisampled or not */
    GLuint picture;    /* the framebuffer of the finished colour, with no depth */
    GLuint depth_copy; /* the framebuffer of depth_texture */
    GLuint color_texture, depth_texture, rough_texture;
    GLuint color_samples, depth_samples; /* renderbuffers */
} targets;

/* Does nothing if they are already so. Free them whatever the answer. */
bool targets_resize(targets *frame, int width, int height, int samples, bool float_depth, bool filtered, problem *why);
void targets_free(targets *frame);

/* Each leaves `scene` bound. */
void targets_resolve_depth(const targets *frame);
void targets_resolve_color(const targets *frame);

/* RGBA, bottom row first, for the caller to free. */
uint8_t *targets_read(const targets *frame);

#endif
