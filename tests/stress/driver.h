/* A GL loader that stands between the library and the real driver: it counts what the library does, and can run out of
 * memory, fall behind or lose its context. The game's own GL calls go past it. For one thread. */
#ifndef TESTS_DRIVER_H
#define TESTS_DRIVER_H

#include <depthfx/gl.h>

typedef struct driver_state {
    long calls;
    long draws;
    long questions;    /* calls that a browser answers from its GPU process */
    long stalls;       /* calls that wait for the GPU */
    long allocations;  /* of storage, programs and shaders */
    long requests;     /* calls that may run out of memory: those, and fences and mappings */
    int objects;       /* that the library holds now */
    int stray_deletes; /* of objects that it does not hold */
    const char *last_question;

    long fail_at; /* the request that runs out of memory, counted from 1; 0 for none */
    /* From this call on, as KHR_robustness has it, commands do nothing, write nothing and return 0. 0 for never. */
    long lose_at;
    bool is_behind; /* no fence is signalled */
} driver_state;

extern driver_state driver;

/* Deletes what the library left, as the end of a context would, and zeroes `driver`. */
void driver_reset(dfx_gl_loader real_loader);
dfx_gl_function driver_load(const char *name);

#endif
