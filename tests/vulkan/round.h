/* One frame with every effect in it, seen from above, with no symmetry. */
#ifndef TESTS_VULKAN_ROUND_H
#define TESTS_VULKAN_ROUND_H

#include "ground/yard.h"
#include "support/vulkan/state.h"

/* The subject with id 1 is half hidden, and the crowd's member, with id 3, wholly. */
enum { HALF_HIDDEN = 1, ALL_HIDDEN = 3 };

#define ROUND_DENT 0.14 /* that the actor leaves at ROUND_PRINT */
#define ROUND_PRINT 0.8, 0.6

/* Of 80 by 60 pixels, unless `desc` has a size. */
yard round_open(stage_desc desc);
void round_close(yard *y);

/* Records it into the stage's viewport, from dfx_vk_next_frame on, and submits nothing. Like a careless game it goes on
 * after an error. Returns the first. */
dfx_result round_record(yard *y);
/* Submits, waits, and tells the library so. */
void round_wait(yard *y);
/* Two frames, which must succeed: the second shows the print of the first. */
picture round_shoot(yard *y);

/* Checks a picture of 80 by 60 against the scene's geometry. */
void assert_every_effect_in(picture shot);

#endif
