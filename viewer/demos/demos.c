#include "demos/demos.h"

#include "base/memory.h"

#include <string.h>

const demo demos[] = {
    {"see-through", "characters showing through walls and foliage", demo_see_through},
    {"outline", "outlines that walls hide, groups, and a glow", demo_outline},
    {"cut-out", "a house of two storeys that opens round the player", demo_cut_out},
    {"water", "foam round an island and the things that bob near it", demo_water},
    {"night-vision", "a pane that shows who walks behind it in the dark", demo_night_vision},
    {"shield", "a force field that glows where it cuts the world", demo_shield},
    {"soft-particles", "mist that meets the ground with no edge", demo_soft_particles},
    {"snow", "a walker, a ball and a sledge leave tracks that fill in", demo_snow},
    {"sand", "tracks whose walls slide, among dunes", demo_sand},
    {"valley", "a herd, drifts, a road and mud in a streamed square kilometre", demo_valley},
};
const int demo_count = COUNT_OF(demos);

const demo *demo_find(const char *name) {
    for (int i = 0; i < demo_count; i++) {
        if (strcmp(demos[i].name, name) == 0) {
            return &demos[i];
        }
    }
    return NULL;
}
