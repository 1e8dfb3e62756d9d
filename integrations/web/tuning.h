/* What the page's controls change: the library's own structs in a demo, field by field. */
#ifndef WEB_TUNING_H
#define WEB_TUNING_H

#include "draw/renderer.h"

typedef enum tunable_kind { TUNE_VIEW, TUNE_STYLE, TUNE_OVERLAP, TUNE_GROUND } tunable_kind;

typedef struct view_settings {
    float intensity;
    uint32_t effects; /* effect bits */
    uint32_t multisampled;
    uint32_t depth; /* a depth_storage */
    uint32_t debug_view;
} view_settings;

/* Settings that one or more of a scene's objects share. */
typedef struct tunable {
    tunable_kind kind;
    const char *name;
    int *members; /* subjects for a style, else objects */
    int member_count;
    union {
        view_settings view;
        dfx_style style;
        dfx_overlap overlap;
        scene_snow ground;
    };
    dfx_cutout cutout;                   /* of a style; a radius of 0 opens no hole */
    uint32_t unlit, both_sides, sprites; /* of a surface with overlap */
} tunable;

typedef struct tuning {
    tunable *items; /* the view comes first */
    int count;
} tuning;

void tuning_init(tuning *tuned, const stage *set, view_settings view);
void tuning_free(tuning *tuned);

/* Hands the current values to the scene and its stage. The tuning must then outlast their use. */
void tuning_apply(const tuning *tuned, scene *world, stage *set);

/* `field` is the C name of a member, and `index` counts within an array. An unknown one reads as NaN. */
double tunable_get(const tunable *item, const char *field, int index);
void tunable_set(tunable *item, const char *field, int index, double value);

#endif
