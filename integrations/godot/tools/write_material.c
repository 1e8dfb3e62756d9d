/* Prints one of the library's overlap presets as a Godot material, for the add-on's build.
 *
 *     write_material NAME UID */
#include <depthfx/overlap.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct material {
    const char *name;
    const char *shader;
} material;

static const material materials[] = {[DFX_OVERLAP_WATER] = {"water", "water"},
                                     [DFX_OVERLAP_NIGHT_VISION] = {"night_vision", "unlit"},
                                     [DFX_OVERLAP_SHIELD] = {"shield", "unlit"},
                                     [DFX_OVERLAP_SOFT_PARTICLES] = {"soft_particles", "particles"}};

static double to_srgb(double light) {
    return light < 0.0031308 ? light * 12.92 : 1.055 * pow(light, 1 / 2.4) - 0.055;
}

static void print_color(const char *key, const float color[4]) {
    printf("shader_parameter/%s = Color(%g, %g, %g, %g)\n", key, to_srgb(color[0]), to_srgb(color[1]),
           to_srgb(color[2]), (double)color[3]);
}

/* Zero selects the default, in the preset as in the shader. */
static void print_length(const char *key, double length) {
    if (length > 0) {
        printf("shader_parameter/%s = %.4f\n", key, length);
    }
}

static void print_material(const char *shader, const char *uid, const dfx_overlap *overlap) {
    printf("[gd_resource type=\"ShaderMaterial\" format=3 uid=\"%s\"]\n\n", uid);
    printf("[ext_resource type=\"Shader\" path=\"%s.gdshader\" id=\"1\"]\n\n", shader);
    printf("[resource]\nshader = ExtResource(\"1\")\n");
    /* Water goes first, and what follows dims itself by the water that it is seen through. */
    printf("render_priority = %d\n", overlap->look == DFX_LOOK_WATER ? -1 : 0);
    print_color("base_color", overlap->base_color);
    print_color("overlap_color", overlap->color);
    print_color("overlap_shallow_color", overlap->shallow_color);
    print_length("overlap_distance", overlap->distance);
    print_length("overlap_pattern_size", overlap->pattern_size);
    print_length("overlap_clarity", overlap->clarity);
    print_length("overlap_clip_fade", overlap->clip_fade);
    printf("shader_parameter/overlap_measure = %u\n", (unsigned)overlap->measure);
    printf("shader_parameter/overlap_curve = %u\n", (unsigned)overlap->curve);
    printf("shader_parameter/overlap_look = %u\n", (unsigned)overlap->look);
}

int main(int argc, char **argv) {
    for (uint32_t preset = 0; argc == 3 && preset < sizeof materials / sizeof *materials; preset++) {
        dfx_overlap overlap = {.size = sizeof overlap};
        if (strcmp(argv[1], materials[preset].name) == 0 && dfx_overlap_set_preset(&overlap, preset) == DFX_OK) {
            print_material(materials[preset].shader, argv[2], &overlap);
            return 0;
        }
    }
    (void)fputs("Usage: write_material water|night_vision|shield|soft_particles UID\n", stderr);
    return 2;
}
