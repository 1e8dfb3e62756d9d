/* What a game does round each call of the library. An ordinary one sets its usual state afterwards. A hostile one sets
 * random state before, and fails the test unless the call leaves what the headers promise. */
#ifndef TESTS_WATCH_H
#define TESTS_WATCH_H

#include "stress/clutter.h"
#include "stress/dice.h"

typedef enum call_kind {
    CALL_PLAIN,
    CALL_WITHOUT_FRAME, /* the ground's, which count framebuffer 0 as the target */
    CALL_WITH_PROGRAM,  /* sets the inputs of the game's program */
    CALL_SUBJECT,       /* this and the rest are a begin and its end */
    CALL_BLOCKERS,
    CALL_GROUND_CAPTURE,
    CALL_SURFACE
} call_kind;

typedef struct watch {
    clutter things;
    bool is_hostile;
    dice dice;
    int checks;
    /* Of the call under way. */
    call_kind kind;
    uint32_t seed;
    long draws;
    GLenum pending_error;
    gl_state before;
} watch;

void watch_before(watch *w, call_kind kind);
/* After a begin, and before its end: between them the state is fit for the game's draws. */
void watch_opened(watch *w);
void watch_closing(watch *w);
void watch_after(watch *w, const char *call);

#endif
