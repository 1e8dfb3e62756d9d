/* The hard ground round one page of the layer map, and the brinks in it. Lengths and heights are in the grid's steps.
 */
#ifndef GODOT_SURVEY_H
#define GODOT_SURVEY_H

#include <depthfx/terrain.h>
#include <stddef.h>

typedef struct ground_survey {
    dfx_field *field;
    dfx_terrain_grid grid; /* square; its storey is the page's */
    double level;          /* that heights count from, in the field's units */
    int side, storeys;
    float depth;    /* of the layer */
    float steepest; /* the slope that holds none */
    float taper;    /* the distance from a brink at which it is whole */
    float *heights; /* side * side for each storey; INFINITY where there is no ground */
    float *own;     /* those of the page's storey */
    float *slopes;  /* and its slopes, but for the grid's rim */
} ground_survey;

/* The nearest brink, as the line that touches it: exact at any distance from the point along a straight one. */
typedef struct ground_brink {
    float distance;  /* negative on ground that is too steep; more at a step that the layer below reaches over */
    float inward[2]; /* its gradient, which is shorter than 1 on a ridge and zero with no brink */
} ground_brink;

/* survey.c. False if there is no memory, or no ground on the page's storey. Free `heights` either way. */
bool ground_survey_take(ground_survey *survey);
/* Each storey's height at a place between the points. */
void ground_survey_probe(const ground_survey *survey, const float place[2], float *heights);
/* Each storey's height at a point. */
void ground_survey_stack(const ground_survey *survey, int point, float *heights);
/* Of the surface at this height, at a point that is not on the grid's rim. */
float ground_survey_slope(const ground_survey *survey, int point, float height);

/* brinks.c. For each point of the page's storey; those with no brink within `reach` get that distance. */
void ground_find_brinks(const ground_survey *survey, float reach, ground_brink *brinks);

#endif
