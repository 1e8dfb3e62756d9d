#include "tuning.h"

#include "base/memory.h"

#include <string.h>

typedef struct member {
    tunable_kind kind;
    const char *name;
    size_t offset, bytes;
    bool whole; /* uint32_t, as opposed to float */
} member;

/* NOLINTBEGIN(bugprone-macro-parentheses): member names */
#define OF(part, name) ((tunable *)0)->part.name
#define MEMBER(kind, part, name)                                                                                       \
    {                                                                                                                  \
        kind, #name, offsetof(tunable, part.name), sizeof OF(part, name),                                              \
            _Generic(OF(part, name), uint32_t : 1, default : 0)                                                        \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
#define VIEW(name) MEMBER(TUNE_VIEW, view, name)
#define STYLE(name) MEMBER(TUNE_STYLE, style, name)
#define OVERLAP(name) MEMBER(TUNE_OVERLAP, overlap, name)

static const member members[] = {
    VIEW(intensity),       VIEW(effects),
    VIEW(multisampled),    VIEW(depth),
    VIEW(debug_view),      STYLE(fill_color),
    STYLE(pattern),        STYLE(pattern_size),
    STYLE(outline_color),  STYLE(hidden_outline_color),
    STYLE(outline_width),  STYLE(glow_width),
    STYLE(min_gap),        STYLE(flags),
    OVERLAP(base_color),   OVERLAP(color),
    OVERLAP(distance),     OVERLAP(measure),
    OVERLAP(curve),        OVERLAP(look),
    OVERLAP(pattern_size), OVERLAP(shallow_color),
    OVERLAP(clarity),
};

static const member *find_member(const tunable *item, const char *field, int index) {
    for (int i = 0; i < COUNT_OF(members); i++) {
        if (members[i].kind == item->kind && strcmp(members[i].name, field) == 0) {
            return (size_t)index < members[i].bytes / sizeof(float) ? &members[i] : NULL;
        }
    }
    return NULL;
}

double tunable_get(const tunable *item, const char *field, int index) {
    const member *found = find_member(item, field, index);
    if (!found) {
        return NAN;
    }
    const void *values = (const char *)item + found->offset;
    return found->whole ? (double)((const uint32_t *)values)[index] : ((const float *)values)[index];
}

void tunable_set(tunable *item, const char *field, int index, double value) {
    const member *found = find_member(item, field, index);
    if (!found) {
        return;
    }
    void *values = (char *)item + found->offset;
    if (found->whole) {
        ((uint32_t *)values)[index] = (uint32_t)value;
    } else {
        ((float *)values)[index] = (float)value;
    }
}

static bool has_same_values(const tunable *a, const tunable *b) {
    bool same = a->kind == b->kind;
    for (int i = 0; same && i < COUNT_OF(members); i++) {
        const member *part = &members[i];
        same = part->kind != a->kind ||
               memcmp((const char *)a + part->offset, (const char *)b + part->offset, part->bytes) == 0;
    }
    return same;
}

/* Things that start out alike are tuned together. */
static void add(tuning *tuned, tunable item, int member_index) {
    int i = 0;
    while (i < tuned->count && !has_same_values(&tuned->items[i], &item)) {
        i++;
    }
    if (i == tuned->count) {
        APPEND(tuned->items, tuned->count, item);
    }
    APPEND(tuned->items[i].members, tuned->items[i].member_count, member_index);
}

void tuning_init(tuning *tuned, const stage *set, view_settings view) {
    *tuned = (tuning){0};
    APPEND(tuned->items, tuned->count, (tunable){TUNE_VIEW, "view", .view = view});
    for (int i = 0; i < set->actor_count; i++) {
        const scene_object *object = set->actors[i].object;
        if (object->overlap) {
            tunable item = {TUNE_OVERLAP, object->name ? object->name : "surface", .overlap = *object->overlap};
            color_copy(color_or(object->color, rgb(0xffffff)), item.overlap.base_color);
            add(tuned, item, i);
        }
    }
    for (int i = 0; i < set->subject_count; i++) {
        add(tuned, (tunable){TUNE_STYLE, set->subjects[i].name, .style = *set->subjects[i].style}, i);
    }
}

void tuning_free(tuning *tuned) {
    for (int i = 0; i < tuned->count; i++) {
        free(tuned->items[i].members);
    }
    free(tuned->items);
    *tuned = (tuning){0};
}

static void apply_to_member(tunable *item, int index, scene *world, stage *set) {
    if (item->kind == TUNE_STYLE) {
        set->subjects[index].style = &item->style;
        return;
    }
    scene_object *object = &world->objects[index];
    object->overlap = &item->overlap;
    object->color.given = true;
    memcpy(object->color.rgba, item->overlap.base_color, sizeof object->color.rgba);
}

void tuning_apply(const tuning *tuned, scene *world, stage *set) {
    world->intensity = tuned->items[0].view.intensity;
    for (int i = 0; i < tuned->count; i++) {
        for (int j = 0; j < tuned->items[i].member_count; j++) {
            apply_to_member(&tuned->items[i], tuned->items[i].members[j], world, set);
        }
    }
}
