/* A camera that orbits, and a character to walk. The input can come from anywhere: no window or OpenGL here. */
#ifndef VIEWER_CONTROLS_H
#define VIEWER_CONTROLS_H

#include "stage/stage.h"

typedef struct controls {
    const stage *stage;
    scene_camera camera;
    actor *walker;      /* NULL if the scene has nobody to walk */
    float sole, height; /* the walker's lowest point, above its position; and from there to its top */
} controls;

/* Starts from the scene's camera. The walker is the object named "player", else the first figure, else the first
 * object with a style. It keeps to its path until it is first walked. */
void controls_init(controls *hands, stage *set);

/* For a drag, right and down, in heights of the picture. */
void controls_orbit(controls *hands, float right, float down);
void controls_pan(controls *hands, float right, float down);

/* In steps of a mouse wheel; positive is nearer. A figure, or whatever has been walked, keeps its place in the picture.
 */
void controls_zoom(controls *hands, float steps);

/* Call it every frame. The direction is -1 to 1 each way, as the camera sees it. The camera follows. */
void controls_walk(controls *hands, float right, float forward, bool running, float seconds);

#endif
