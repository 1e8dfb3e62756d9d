/* Where an object is at a time: straight lines between keys. */
#ifndef VIEWER_PATH_H
#define VIEWER_PATH_H

#include "base/geometry.h"

typedef struct path_key {
    double time;
    vec3s position;
    /* Filled in by path_measure: */
    float heading;   /* of the way on from here, or of the latest one; radians about Y from +Z, never wrapped */
    double distance; /* metres over the ground from the first key, teleports left out */
    double moving;   /* seconds spent moving since the first key */
    double turned;   /* the heading's integral over time, from which any mean heading follows */
    int teleports;   /* on the way here */
} path_key;

typedef struct path {
    const path_key *keys; /* in order of time */
    int count;
    bool loops; /* repeats from its first key's time to its last's */
} path;

typedef struct motion {
    vec3s position;
    float heading;  /* radians about Y from +Z, eased round corners */
    float distance; /* metres walked */
    float walking;  /* 0 when still, to 1 */
    int teleports;  /* so far; where it changes, the object did not pass through the space between */
} motion;

void path_measure(path_key *keys, int count);

/* The path has at least one key. */
motion path_motion(const path *route, double time);

/* When the first key after `time` comes, on any lap; infinity if none does. */
double path_next_key_time(const path *route, double time);

#endif
