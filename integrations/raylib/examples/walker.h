/* Stands in for LoadModel and LoadModelAnimations, so that the examples need no file. */
#ifndef EXAMPLES_WALKER_H
#define EXAMPLES_WALKER_H

#include <raylib.h>

#define WALKER_FRAMES_PER_METRE 25.0f

/* A skinned figure, 1.8 tall, that stands on y = 0 and faces +Z. */
Model LoadWalker(Color coat);

/* One clip, for UpdateModelAnimation. */
ModelAnimation *LoadWalkerAnimations(void);

#endif
