/* Prints shaders/include/depthfx/constants.glsl: the numbers of the C headers that the public GLSL needs too. That file
 * is kept in the tree, since games point their shader compilers at its folder. `make constants` writes it again. */
#include "cutout/holes.h"
#include "ground/cache.h"
#include "overlap/inputs.h"

#include <depthfx/highlight.h>
#include <stdio.h>

#define SHARE(name) define(#name, (long)(name))

static void define(const char *name, long value) {
    printf("#define %s %ld\n", name, value);
}

static void print_highlights(void) {
    puts("\n// depthfx/highlight.h");
    SHARE(DFX_PATTERN_SOLID);
    SHARE(DFX_PATTERN_CHECKER);
    SHARE(DFX_PATTERN_STRIPES);
    SHARE(DFX_PATTERN_DOTS);
    SHARE(DFX_PATTERN_TEXTURE);
}

static void print_cutouts(void) {
    const long vector = sizeof(float[4]);
    puts("\n// depthfx/cutout.h and src/cutout/holes.h");
    SHARE(DFX_MAX_CUTOUTS);
    SHARE(DFX_EDGE_DITHERED);
    SHARE(DFX_EDGE_NOISY);
    SHARE(DFX_LIMIT_STEEPNESS);
    SHARE(DFX_MERGE_DIVISOR);
    define("DFX_CUTOUT_VECTORS", (long)sizeof(dfx_cutout_inputs) / vector);
    define("DFX_FIRST_HOLE", (long)offsetof(dfx_cutout_inputs, holes) / vector);
    define("DFX_FIRST_FOOTING", (long)offsetof(dfx_cutout_inputs, footings) / vector);
    define("DFX_HOLE_VECTORS", (long)sizeof(dfx_hole_inputs) / vector);
}

static void print_overlap(void) {
    const long vector = sizeof(float[4]);
    puts("\n// depthfx/overlap.h and src/overlap/inputs.h");
    SHARE(DFX_LOOK_PLAIN);
    SHARE(DFX_LOOK_WATER);
    SHARE(DFX_LOOK_NIGHT_VISION);
    SHARE(DFX_LOOK_SHIELD);
    SHARE(DFX_OVERLAP_PERIOD);
    SHARE(DFX_OVERLAP_PERIOD_CELLS);
    define("DFX_OVERLAP_VECTORS", (long)sizeof(dfx_overlap_inputs) / vector);
    define("DFX_OVERLAP_FIRST_VOLUME", (long)offsetof(dfx_overlap_inputs, volumes) / vector);
    define("DFX_VOLUME_VECTORS", (long)sizeof(dfx_volume_inputs) / vector);
}

static void print_ground(void) {
    puts("\n// depthfx/field.h, depthfx/terrain.h and src/ground/");
    SHARE(DFX_TILE_CELLS);
    SHARE(DFX_COVER_CELLS);
    SHARE(DFX_PAGE_SIDE);
    SHARE(DFX_CACHE_LEVELS);
    SHARE(DFX_CACHE_VECTORS);
    SHARE(DFX_TABLE_SIDE);
    SHARE(DFX_ATLAS_COLUMNS);
    SHARE(DFX_NOISE_PERIOD);
    SHARE(DFX_MAP_LEVELS);
    SHARE(DFX_STOREY_MAP_LEVELS);
    SHARE(DFX_MAP_SIDE);
}

int main(void) {
    puts("// Private, and free to change. `make constants` writes this file from the C headers: edit those.\n"
         "#ifndef DFX_CONSTANTS_GLSL\n#define DFX_CONSTANTS_GLSL");
    print_highlights();
    print_cutouts();
    print_overlap();
    print_ground();
    puts("\n#endif");
    return 0;
}
