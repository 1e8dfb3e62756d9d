/* Prints the numbers of the C headers for the add-on's scripts or for its shaders, for the add-on's build.
 *
 *     write_constants gd|gdshaderinc */
#include "../extension/shared.h"
#include "cutout/holes.h"
#include "ground/cache.h"
#include "highlight/style.h"
#include "overlap/inputs.h"

#include <depthfx/cutout.h>
#include <depthfx/highlight.h>
#include <stdio.h>
#include <string.h>

#define SHARE(name)                                                                                                    \
    { #name, name }
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

typedef struct constant {
    const char *name;
    double value;
} constant;

/* Shaders have these from the library's constants.glsl, if they need them. */
static const constant for_scripts[] = {
    SHARE(DFX_PATTERN_SOLID),   SHARE(DFX_PATTERN_CHECKER), SHARE(DFX_PATTERN_STRIPES), SHARE(DFX_PATTERN_DOTS),
    SHARE(DFX_VOLUME_DRY),      SHARE(DFX_VOLUME_WATER),    SHARE(DFX_VOLUME_BOX),      SHARE(DFX_VOLUME_CYLINDER),
    SHARE(DFX_VOLUME_SPHERE),   SHARE(DFX_FIELD_SNOW),      SHARE(DFX_FIELD_SAND),      SHARE(DFX_FIELD_MUD),
    SHARE(DFX_PRESS_TELEPORT),  SHARE(DFX_PRESS_RIGID),     SHARE(DFX_CACHE_LEVELS),    SHARE(DFX_TABLE_SIDE),
    SHARE(DFX_PAGE_SIDE),       SHARE(DFX_CAPTURE_SAMPLES), SHARE(DFX_SHAPE_SPHERE),    SHARE(DFX_SHAPE_CAPSULE),
    SHARE(DFX_SHAPE_BOX),       SHARE(DFX_MAX_STOREYS),     SHARE(DFX_PATTERN_TEXTURE), SHARE(DFX_MAX_INNER_REACH),
    SHARE(DFX_EDGE_DITHERED),   SHARE(DFX_EDGE_NOISY),      SHARE(DFX_MAX_CUTOUTS),     SHARE(DFX_MAX_CUTOUT_VIEWS),
    SHARE(DFX_LIMIT_STEEPNESS), SHARE(DFX_MERGE_DIVISOR),
};
static const constant floats_for_scripts[] = {
    SHARE(DFX_MAX_OUTLINE_WIDTH), SHARE(DFX_WATER_CLARITY), SHARE(DFX_STEP_HEIGHT),    SHARE(DFX_LEAST_LOOSENESS),
    SHARE(DFX_MOST_LOOSENESS),    SHARE(DFX_FEET_SETTLE),   SHARE(DFX_CELL_KEY_SCALE), SHARE(DFX_CELL_KEY_SHIFT),
};

static const constant for_both[] = {
    SHARE(DFX_MEASURE_RAY),
    SHARE(DFX_MEASURE_VERTICAL),
    SHARE(DFX_MAX_VOLUMES),
    SHARE(DFX_LAYER_SLOTS),
    SHARE(DFX_FEW_STOREYS),
    SHARE(DFX_GROUND_VIEWS),
    SHARE(DFX_PAINT_COLUMNS),
    SHARE(DFX_PAINT_ROWS),
    SHARE(DFX_GROUP_SIDE),
    SHARE(DFX_SLOT_CAPACITY),
    SHARE(DFX_TABLE_COLUMNS),
    SHARE(DFX_MEMBER_COLUMNS),
    SHARE(DFX_CROWD_STYLES),
    SHARE(DFX_TEXEL_BODY),
    SHARE(DFX_TEXEL_PLACE),
    SHARE(DFX_TEXEL_LIMITS),
    SHARE(DFX_TEXEL_WADING),
    SHARE(DFX_SLOT_TEXELS),
    SHARE(DFX_TEXEL_FILL),
    SHARE(DFX_TEXEL_OUTLINE),
    SHARE(DFX_TEXEL_HIDDEN_OUTLINE),
    SHARE(DFX_TEXEL_SIZES),
    SHARE(DFX_TEXEL_TRAITS),
    SHARE(DFX_STYLE_TEXELS),
    SHARE(DFX_TRAIT_PATTERN),
    SHARE(DFX_TRAIT_CONTRAST),
    SHARE(DFX_TRAIT_THROUGH),
    SHARE(DFX_TRAIT_PLAIN),
    SHARE(DFX_TRAIT_GLOWING),
    SHARE(DFX_TRAIT_RICH),
    SHARE(DFX_TEXEL_CENTRE),
    SHARE(DFX_TEXEL_OVERLAY),
    SHARE(DFX_TEXEL_INNER_GLOW),
    SHARE(DFX_TEXEL_HIDDEN_INNER_GLOW),
    SHARE(DFX_TEXEL_FLASH),
    SHARE(DFX_TEXEL_RANGES),
    SHARE(DFX_TEXEL_FILL_LAYOUT),
    SHARE(DFX_TEXEL_OVERLAY_LAYOUT),
    SHARE(DFX_EDGE_SOFT),
    SHARE(DFX_CUT_VIEW_VECTORS),
    SHARE(DFX_CUT_HOLE_VECTORS),
    SHARE(DFX_CUT_SEEN),
    SHARE(DFX_CUT_HIDDEN),
    SHARE(DFX_CUT_STEPS),
    SHARE(DFX_CELL_COLUMNS),
    SHARE(DFX_MOST_HEIGHT),
    SHARE(DFX_GRADIENT_STEPS),
    SHARE(DFX_TRAIT_KEYLINE),
};

static void print_for_scripts(const constant *constants, size_t count, bool whole) {
    for (size_t i = 0; i < count; i++) {
        const char *name = constants[i].name + strlen("DFX_");
        printf("const %s: %s = %.*f\n", name, whole ? "int" : "float", whole ? 0 : 4, constants[i].value);
    }
}

static void print_script(void) {
    puts("@tool\nextends RefCounted\n## Generated from depthfx's C headers.\n");
    print_for_scripts(for_scripts, COUNT_OF(for_scripts), true);
    print_for_scripts(for_both, COUNT_OF(for_both), true);
    print_for_scripts(floats_for_scripts, COUNT_OF(floats_for_scripts), false);
}

static void print_shader(void) {
    static const float curves[][3] = DFX_CURVE_TERMS;
    puts("// Generated from depthfx's C headers.\n#ifndef DFX_ADDON_CONSTANTS\n#define DFX_ADDON_CONSTANTS\n"
         "#include \"constants.gdshaderinc\"");
    for (size_t i = 0; i < COUNT_OF(for_both); i++) {
        printf("#define %s %.0f\n", for_both[i].name, for_both[i].value);
    }
    printf("#define DFX_PINNED %d.0\n", DFX_PINNED);
    printf("#define DFX_LEAST_UPNESS %g\n", DFX_LEAST_UPNESS);
    printf("#define DFX_MOST_VOLUME_VECTORS %zu\n", DFX_MAX_VOLUMES * sizeof(dfx_volume_inputs) / sizeof(float[4]));
    printf("#define DFX_CELL_KEY_SCALE %.4f\n#define DFX_CELL_KEY_SHIFT %.4f\n", DFX_CELL_KEY_SCALE,
           DFX_CELL_KEY_SHIFT);
    /* Each hole may bring a footing. */
    printf("#define DFX_MOST_CUT_VECTORS %d\n",
           DFX_MAX_CUTOUT_VIEWS * (DFX_CUT_VIEW_VECTORS + DFX_MAX_CUTOUTS * (DFX_CUT_HOLE_VECTORS + 1)));
    printf("#define DFX_CURVES %zu\n#define DFX_CURVE_TERMS {", COUNT_OF(curves));
    for (size_t i = 0; i < COUNT_OF(curves); i++) {
        printf("%svec3(%.1f, %.1f, %.1f)", i ? ", " : "", curves[i][0], curves[i][1], curves[i][2]);
    }
    puts("}\n#endif");
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "gd") == 0) {
        print_script();
    } else if (argc == 2 && strcmp(argv[1], "gdshaderinc") == 0) {
        print_shader();
    } else {
        (void)fputs("Usage: write_constants gd|gdshaderinc\n", stderr);
        return 2;
    }
    return 0;
}
