/* A few threads that a field can borrow, as it would a game's job system. */
#ifndef SUPPORT_CREW_H
#define SUPPORT_CREW_H

#include <depthfx/field_workers.h>

/* `count` includes the calling thread, which helps. `user` is NULL if the threads could not be started. */
dfx_field_workers crew_start(uint32_t count);
void crew_stop(dfx_field_workers workers);

#endif
