/* The usual way to keep tracks: actors and ground are captured into two 1024x1024 depth maps of 20 by 20 metres, and
 * the whole height map is refilled and blurred. */
#ifndef BENCH_WHOLE_MAP_H
#define BENCH_WHOLE_MAP_H

#include "bench.h"

#define BENCH_CAPTURE_HEIGHT 0.25f /* every method leaves out what is too high to touch a rim */

/* Moves the actors on by a frame, and draws them. */
typedef void (*bench_draw_actors)(void *user, const float world_to_clip[16]);

bench_time bench_time_whole_map(bench *run, bench_draw_actors draw, void *user);

#endif
