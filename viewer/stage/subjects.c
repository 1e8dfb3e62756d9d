/* Gathers styled objects and groups into subjects. */
#include "base/memory.h"
#include "stage/stage.h"

#include <string.h>

typedef struct member {
    const char *group; /* NULL for an object on its own */
    int actor;
} member;

static int by_group(const void *a, const void *b) {
    const member *first = a, *second = b;
    const int order =
        first->group && second->group ? strcmp(first->group, second->group) : !!first->group - !!second->group;
    return order ? order : first->actor - second->actor;
}

static int by_first_actor(const void *a, const void *b) {
    return ((const subject *)a)->actors[0] - ((const subject *)b)->actors[0];
}

static int count_cutouts(const stage *set) {
    int count = 0;
    for (int i = 0; i < set->subject_count; i++) {
        count += set->subjects[i].cutout != NULL;
    }
    return count;
}

static bool add_subject(stage *set, const member *members, int count, problem *why) {
    subject made = {0};
    for (int i = 0; i < count; i++) {
        const scene_object *object = set->actors[members[i].actor].object;
        if (made.style && object->style && object->style != made.style) {
            return fail(why, "%s.style: the group \"%s\" has another style already. A group is one subject, with one.",
                        object->source, object->group);
        }
        made.style = object->style ? object->style : made.style;
        made.cutout = object->style ? object->cutout : made.cutout;
        made.dimming = fmaxf(made.dimming, object->style_dimming);
    }
    if (!made.style) {
        return true;
    }
    if (made.cutout && count_cutouts(set) == DFX_MAX_CUTOUTS) {
        return fail(why, "%s.style: the limit is %d subjects with a \"cutout\" in a scene.",
                    set->actors[members->actor].object->source, DFX_MAX_CUTOUTS);
    }
    for (int i = 0; i < count; i++) {
        APPEND(made.actors, made.actor_count, members[i].actor);
    }
    const char *name = members->group ? members->group : set->actors[members->actor].object->name;
    made.name = name ? format_text("%s", name) : format_text("objects[%d]", members->actor);
    APPEND(set->subjects, set->subject_count, made);
    return true;
}

bounds stage_subject_bounds(const stage *set, const subject *marked) {
    bounds box = NO_BOUNDS;
    for (int i = 0; i < marked->actor_count; i++) {
        box = bounds_union(box, set->actors[marked->actors[i]].bounds);
    }
    return box;
}

bool stage_find_subjects(stage *set, problem *why) {
    member *members = allocate(set->actor_count, sizeof *members);
    for (int i = 0; i < set->actor_count; i++) {
        members[i] = (member){set->actors[i].object->group, i};
    }
    qsort(members, (size_t)set->actor_count, sizeof *members, by_group);
    bool sound = true;
    for (int first = 0, end = 1; sound && first < set->actor_count; first = end++) {
        while (end < set->actor_count && members[first].group && !strcmp(members[first].group, members[end].group)) {
            end++;
        }
        sound = add_subject(set, &members[first], end - first, why);
    }
    free(members);
    if (set->subjects) {
        qsort(set->subjects, (size_t)set->subject_count, sizeof *set->subjects, by_first_actor);
    }
    return sound;
}
