/* Finds where surfaces end, more finely than the grid. Each line of the grid that crosses a brink is halved down to it,
 * the crossings of each square are joined as in marching squares, and each point takes the nearest such segment. */
#include "survey.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { HALVINGS = 6 };

/* In depths of the layer. A lower step is buried with no taper. */
static const float LEAST_DROP = 0.25f;
/* And the field keeps no surface under one that is lower than this. */
static const float LEAST_ROOF = 1.5f;

typedef struct crossing {
    int from[2], outward[2]; /* the last point on the surface, and the step to the first beyond it */
    float place[2];
    float height;
    float drop; /* INFINITY where nothing lies below */
} crossing;

typedef struct crossings {
    crossing *all; /* in the order of their rows */
    size_t count, room;
} crossings;

/* The surface lies on its left, seen with X to the right and Z up. */
typedef struct segment {
    const crossing *first, *second;
    float length;
    float inward[2];
    float starts[2]; /* each end's head_start */
} segment;

/* hypotf would tie the library to glibc 2.35. */
static float length_of(float x, float z) {
    return sqrtf(x * x + z * z);
}

static int on_grid(const ground_survey *survey, int index) {
    return index < 0 ? 0 : index < survey->side ? index : survey->side - 1;
}

static float clamp(float value, float least, float most) {
    return value < least ? least : value > most ? most : value;
}

/* The height at which a surface goes on in another stack, roofs apart; -INFINITY if nothing is left there. */
static float height_beyond(const ground_survey *survey, float height, const float *stack) {
    float nearest = -INFINITY;
    for (int storey = 0; storey < survey->storeys && stack[storey] < height + LEAST_ROOF * survey->depth; storey++) {
        nearest = fabsf(stack[storey] - height) < fabsf(nearest - height) ? stack[storey] : nearest;
    }
    return nearest;
}

static bool has_roof(const ground_survey *survey, float height, const float *stack) {
    for (int storey = 0; storey < survey->storeys && isfinite(stack[storey]); storey++) {
        if (stack[storey] >= height + LEAST_ROOF * survey->depth) {
            return true;
        }
    }
    return false;
}

/* Then the field cannot tell whether a surface goes on there. */
static bool is_under_all(const ground_survey *survey, float height, const float *stack) {
    return stack[0] > height && isfinite(stack[survey->storeys - 1]);
}

/* Keeps the first half if that is too steep for a layer, or else the steeper. False if it finds only a slope, or the
 * foot of a wall: something higher that begins just where the surface ends. `near` and `far` are the stacks at the
 * line's ends, and are overwritten. */
static bool close_in(const ground_survey *survey, float *near, float *far, crossing *found) {
    const size_t bytes = (size_t)survey->storeys * sizeof(float);
    float lower = found->height - found->drop;
    float length = 1;
    for (int i = 0; i < HALVINGS; i++) {
        length /= 2;
        const float middle[2] = {found->place[0] + length * (float)found->outward[0],
                                 found->place[1] + length * (float)found->outward[1]};
        float stack[DFX_MAX_STOREYS];
        ground_survey_probe(survey, middle, stack);
        const float height = height_beyond(survey, found->height, stack);
        if (isinf(height) || found->height - height > fminf(height - lower, length * survey->steepest)) {
            lower = height;
            memcpy(far, stack, bytes);
        } else {
            memcpy(found->place, middle, sizeof middle);
            found->height = height;
            lower = height_beyond(survey, height, far);
            memcpy(near, stack, bytes);
        }
        if (found->height - lower < fminf(length * survey->steepest, LEAST_DROP * survey->depth)) {
            return false;
        }
    }
    return !is_under_all(survey, found->height, far) &&
           (has_roof(survey, found->height, near) || !has_roof(survey, found->height, far));
}

static void append(crossings *list, const crossing *found) {
    if (list->count == list->room) {
        crossing *larger = realloc(list->all, (2 * list->room + 64) * sizeof *larger);
        if (!larger) {
            return;
        }
        list->all = larger;
        list->room = 2 * list->room + 64;
    }
    list->all[list->count++] = *found;
}

/* A ledge that is too narrow for a layer of its own does not bury the step above it. */
static float drop_further_out(const ground_survey *survey, const crossing *line) {
    const float way = 0.6f * survey->taper;
    const float place[2] = {line->place[0] + way * (float)line->outward[0],
                            line->place[1] + way * (float)line->outward[1]};
    float stack[DFX_MAX_STOREYS];
    ground_survey_probe(survey, place, stack);
    return line->height - height_beyond(survey, line->height, stack);
}

static void look_beyond(const ground_survey *survey, crossing line, crossings *list) {
    const int point = line.from[1] * survey->side + line.from[0];
    float near[DFX_MAX_STOREYS];
    float far[DFX_MAX_STOREYS];
    ground_survey_stack(survey, point + line.outward[1] * survey->side + line.outward[0], far);
    line.drop = line.height - height_beyond(survey, line.height, far);
    if (line.drop <= LEAST_DROP * survey->depth || is_under_all(survey, line.height, far) ||
        ground_survey_slope(survey, point, line.height) >= survey->steepest) {
        return;
    }
    ground_survey_stack(survey, point, near);
    if (close_in(survey, near, far, &line)) {
        line.drop = line.drop < survey->depth ? fmaxf(line.drop, drop_further_out(survey, &line)) : line.drop;
        append(list, &line);
    }
}

static crossings list_crossings(const ground_survey *survey) {
    static const int steps[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    crossings list = {0};
    for (int z = 1; z < survey->side - 1; z++) {
        for (int x = 1; x < survey->side - 1; x++) {
            const float *ground = survey->heights + z * survey->side + x;
            for (int storey = 0; storey < survey->storeys && isfinite(*ground); storey++) {
                for (int i = 0; i < 4; i++) {
                    if (fabsf(ground[steps[i][1] * survey->side + steps[i][0]] - *ground) >
                        LEAST_DROP * survey->depth) {
                        const crossing line = {{x, z}, {steps[i][0], steps[i][1]}, {(float)x, (float)z}, *ground, 0};
                        look_beyond(survey, line, &list);
                    }
                }
                ground += survey->side * survey->side;
            }
        }
    }
    return list;
}

/* Whether the square on the left of one line is that on the right of the other. */
static bool share_square(const crossing *first, const crossing *second) {
    return 2 * first->from[0] + first->outward[0] - first->outward[1] ==
               2 * second->from[0] + second->outward[0] + second->outward[1] &&
           2 * first->from[1] + first->outward[1] + first->outward[0] ==
               2 * second->from[1] + second->outward[1] - second->outward[0];
}

/* The next along the same brink, or where that ends the crossing itself. */
static const crossing *next_after(const crossings *list, const crossing *own) {
    const crossing *other = own;
    while (other > list->all && other[-1].from[1] >= own->from[1] - 1) {
        other--;
    }
    const crossing *next = own;
    float least = INFINITY;
    for (; other < list->all + list->count && other->from[1] <= own->from[1] + 1; other++) {
        if (share_square(own, other)) {
            const float apart = length_of(other->place[0] - own->place[0], other->place[1] - own->place[1]);
            const float climb = fabsf(other->height - own->height);
            if (climb < apart + 0.5f && apart + climb < least) {
                least = apart + climb;
                next = other;
            }
        }
    }
    return next;
}

/* How far inside a full taper the layer is as thick as a step of this height leaves it. The profile is that of
 * dfx_coat_at in coat.gdshaderinc. */
static float head_start(const ground_survey *survey, float drop) {
    return drop < survey->depth ? survey->taper * (1 - sqrtf(drop / survey->depth)) : 0;
}

/* Makes a segment the brink of a point, if it is nearer than `brink` and on the point's own surface. */
static void offer(const ground_survey *survey, const segment *edge, int x, int z, ground_brink *brink) {
    const int point = z * survey->side + x;
    const crossing *first = edge->first;
    float away[2] = {(float)x - first->place[0], (float)z - first->place[1]};
    const float across = away[0] * edge->inward[0] + away[1] * edge->inward[1];
    const bool is_inside = across > -1e-4f;
    if (fabsf(across) >= fabsf(brink->distance) || is_inside == (brink->distance < 0)) {
        return;
    }
    const float along = clamp(away[0] * edge->inward[1] - away[1] * edge->inward[0], 0, edge->length);
    const float share = edge->length > 0 ? along / edge->length : 0;
    away[0] -= along * edge->inward[1];
    away[1] += along * edge->inward[0];
    const float distance = sqrtf(away[0] * away[0] + away[1] * away[1]);
    const float over = survey->own[point] - (first->height + share * (edge->second->height - first->height));
    const float slack = LEAST_DROP * survey->depth / 2 + distance * (survey->slopes[point] + (over > 0 ? 1.0f : 0));
    const float start = edge->starts[0] + share * (edge->starts[1] - edge->starts[0]);
    const float found = is_inside ? distance + start : -distance;
    if (fabsf(over) <= slack && fabsf(found) < fabsf(brink->distance)) {
        const float scale = (is_inside ? 1.0f : -1.0f) / distance;
        *brink = distance > 0.1f ? (ground_brink){found, {scale * away[0], scale * away[1]}}
                                 : (ground_brink){found, {edge->inward[0], edge->inward[1]}};
    }
}

static segment segment_from(const ground_survey *survey, const crossings *list, const crossing *first) {
    const crossing *second = next_after(list, first);
    const float along[2] = {second->place[0] - first->place[0], second->place[1] - first->place[1]};
    const float length = length_of(along[0], along[1]);
    const bool is_point = length < 1e-3f;
    return (segment){first,
                     second,
                     is_point ? 0 : length,
                     {is_point ? (float)-first->outward[0] : -along[1] / length,
                      is_point ? (float)-first->outward[1] : along[0] / length},
                     {head_start(survey, first->drop), head_start(survey, second->drop)}};
}

/* With `nearest`, each point takes only the segments that face that brink from the other side. */
static void offer_all(const ground_survey *survey, const crossings *list, float reach, const ground_brink *nearest,
                      ground_brink *brinks) {
    const int around = (int)reach + 1;
    for (const crossing *own = list->all; own < list->all + list->count; own++) {
        const segment edge = segment_from(survey, list, own);
        for (int z = on_grid(survey, own->from[1] - around); z <= on_grid(survey, own->from[1] + around); z++) {
            for (int x = on_grid(survey, own->from[0] - around); x <= on_grid(survey, own->from[0] + around); x++) {
                const int i = z * survey->side + x;
                if (isfinite(survey->own[i]) &&
                    (!nearest ||
                     nearest[i].inward[0] * edge.inward[0] + nearest[i].inward[1] * edge.inward[1] < -0.5f)) {
                    offer(survey, &edge, x, z, &brinks[i]);
                }
            }
        }
    }
}

/* Two tapers that meet on a narrow top would make a crease, which the grid cannot follow. */
static void round_ridge(ground_brink *brink, const ground_brink *opposite, float reach) {
    if (brink->distance <= 0 || opposite->distance >= reach || opposite->distance < brink->distance ||
        opposite->distance <= 0) {
        return;
    }
    const float near = 1 / brink->distance;
    const float far = 1 / opposite->distance;
    const float rounded = 1 / sqrtf(near * near + far * far - 1 / (reach * reach));
    const float fade = clamp(reach - opposite->distance, 0, 1);
    for (int axis = 0; axis < 2; axis++) {
        brink->inward[axis] =
            rounded * rounded * rounded *
            (near * near * near * brink->inward[axis] + fade * far * far * far * opposite->inward[axis]);
    }
    brink->distance = rounded;
}

void ground_find_brinks(const ground_survey *survey, float reach, ground_brink *brinks) {
    const int count = survey->side * survey->side;
    for (int i = 0; i < count; i++) {
        brinks[i] = (ground_brink){survey->slopes[i] < survey->steepest ? reach : -reach, {0, 0}};
    }
    const crossings list = list_crossings(survey);
    ground_brink *opposites = list.count > 0 ? malloc((size_t)count * sizeof *opposites) : NULL;
    if (opposites) {
        memcpy(opposites, brinks, (size_t)count * sizeof *opposites);
        offer_all(survey, &list, reach, NULL, brinks);
        offer_all(survey, &list, reach, brinks, opposites);
        for (int i = 0; i < count; i++) {
            round_ridge(&brinks[i], &opposites[i], reach);
        }
    }
    free(opposites);
    free(list.all);
}
