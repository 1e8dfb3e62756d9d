#include "tuning.h"

#include "base/memory.h"

#include <string.h>

#define USUAL_RADIUS 1.5f /* of a hole: what the library takes 0 to mean */

typedef enum number_type { FLOAT, DOUBLE, WHOLE } number_type;

typedef struct member {
    tunable_kind kind;
    number_type type;
    const char *name;
    size_t offset, bytes;
} member;

/* clang-format off */
#define AT(path) (((tunable *)0)->path)
#define TYPE_OF(value) _Generic(value, uint32_t: WHOLE, double: DOUBLE, default: FLOAT)
#define MEMBER(kind, name, path) {kind, TYPE_OF(AT(path)), name, offsetof(tunable, path), sizeof AT(path)}
#define VIEW(name) MEMBER(TUNE_VIEW, #name, view.name)
#define STYLE(name) MEMBER(TUNE_STYLE, #name, style.name)
#define LAYOUT(of) STYLE(of##_layout.angle), STYLE(of##_layout.spin), STYLE(of##_layout.scroll[0]), \
                   STYLE(of##_layout.scroll[1]), STYLE(of##_layout.follows_subject)
#define CUTOUT(name) MEMBER(TUNE_STYLE, "cutout." #name, cutout.name)
#define OVERLAP(name) MEMBER(TUNE_OVERLAP, #name, overlap.name)
#define GROUND(name) MEMBER(TUNE_GROUND, #name, ground.settings.name)

static const member members[] = {
    VIEW(intensity), VIEW(effects), VIEW(multisampled), VIEW(depth), VIEW(debug_view),

    STYLE(fill_color), STYLE(pattern), STYLE(pattern_size), STYLE(outline_color), STYLE(hidden_outline_color),
    STYLE(outline_width), STYLE(glow_width), STYLE(min_gap), STYLE(flags), LAYOUT(fill),
    STYLE(overlay_color), STYLE(overlay_pattern), STYLE(overlay_pattern_size), LAYOUT(overlay),
    STYLE(inner_glow_color), STYLE(hidden_inner_glow_color), STYLE(inner_glow_width), STYLE(outline_gap),
    STYLE(outline_world_width), STYLE(outline_min_width), STYLE(max_distance), STYLE(fade_distance),

    CUTOUT(radius), CUTOUT(edge), CUTOUT(edge_width), CUTOUT(rim_color), CUTOUT(rim_width), CUTOUT(cap_color),
    CUTOUT(ease), CUTOUT(threshold), CUTOUT(floor_slope),

    OVERLAP(base_color), OVERLAP(color), OVERLAP(distance), OVERLAP(measure), OVERLAP(curve), OVERLAP(look),
    OVERLAP(pattern_size), OVERLAP(shallow_color), OVERLAP(clarity), OVERLAP(clip_fade),
    MEMBER(TUNE_OVERLAP, "unlit", unlit), MEMBER(TUNE_OVERLAP, "both_sides", both_sides),
    MEMBER(TUNE_OVERLAP, "sprites", sprites),

    GROUND(preset), GROUND(cell_size), GROUND(depth), GROUND(refill), GROUND(compaction), GROUND(repose_angle),
    GROUND(softness), GROUND(roughness), MEMBER(TUNE_GROUND, "color", ground.color.rgba),
};
/* clang-format on */

static const member *find_member(const tunable *item, const char *field, int index) {
    for (int i = 0; i < COUNT_OF(members); i++) {
        if (members[i].kind == item->kind && strcmp(members[i].name, field) == 0) {
            const size_t each = members[i].type == DOUBLE ? sizeof(double) : sizeof(float);
            return (size_t)index < members[i].bytes / each ? &members[i] : NULL;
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
    if (found->type == WHOLE) {
        return ((const uint32_t *)values)[index];
    }
    return found->type == DOUBLE ? ((const double *)values)[index] : ((const float *)values)[index];
}

void tunable_set(tunable *item, const char *field, int index, double value) {
    const member *found = find_member(item, field, index);
    if (!found) {
        return;
    }
    void *values = (char *)item + found->offset;
    if (found->type == WHOLE) {
        ((uint32_t *)values)[index] = (uint32_t)value;
    } else if (found->type == DOUBLE) {
        ((double *)values)[index] = value;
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
        if (object->snow) {
            add(tuned, (tunable){TUNE_GROUND, "ground", .ground = *object->snow}, i);
        }
        if (object->overlap) {
            tunable item = {TUNE_OVERLAP, object->name ? object->name : "surface", .overlap = *object->overlap};
            item.unlit = object->unlit;
            item.both_sides = object->both_sides;
            item.sprites = object->shape == SHAPE_PUFF;
            color_copy(color_or(object->color, rgb(0xffffff)), item.overlap.base_color);
            add(tuned, item, i);
        }
    }
    for (int i = 0; i < set->subject_count; i++) {
        const subject *marked = &set->subjects[i];
        tunable item = {TUNE_STYLE, marked->name, .style = *marked->style, .cutout.size = sizeof item.cutout};
        if (marked->cutout) {
            item.cutout = *marked->cutout;
            item.cutout.radius = item.cutout.radius > 0 ? item.cutout.radius : USUAL_RADIUS;
        }
        add(tuned, item, i);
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
        set->subjects[index].cutout = item->cutout.radius > 0 ? &item->cutout : NULL;
        return;
    }
    scene_object *object = &world->objects[index];
    if (item->kind == TUNE_GROUND) {
        item->ground.color.given = item->ground.color.rgba[3] > 0;
        object->snow = &item->ground;
        return;
    }
    object->overlap = &item->overlap;
    object->unlit = item->unlit;
    object->both_sides = item->both_sides;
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
    for (int i = 0, holes = 0; i < set->subject_count; i++) {
        if (set->subjects[i].cutout && ++holes > DFX_MAX_CUTOUTS) {
            set->subjects[i].cutout = NULL;
        }
    }
}
