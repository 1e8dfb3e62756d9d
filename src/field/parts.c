#include "field/parts.h"

#include "field/table.h"

#include <math.h>

enum { LEAST_EXPONENT = -8, FIRST_BUCKETS = 16 };

static double side_of(int32_t size) {
    return ldexp(1, size + LEAST_EXPONENT);
}

static int64_t square_of(double coordinate, double side) {
    return (int64_t)fmax(fmin(floor(coordinate / side), 1e18), -1e18);
}

static dfx_part **chain_by_place(const dfx_parts *parts, int32_t size, const int64_t square[2]) {
    uint64_t hash = dfx_hash(dfx_hash((uint64_t)square[0] * DFX_PART_SIZES + (uint64_t)size) + (uint64_t)square[1]);
    return &parts->buckets[hash & (parts->bucket_count - 1)].by_place;
}

static dfx_part **chain_by_number(const dfx_parts *parts, uint64_t number) {
    return &parts->buckets[dfx_hash(number) & (parts->bucket_count - 1)].by_number;
}

static void file_part(dfx_parts *parts, dfx_part *part) {
    dfx_part **by_place = chain_by_place(parts, part->size, part->square);
    dfx_part **by_number = chain_by_number(parts, part->number);
    part->next_by_place = *by_place;
    part->next_by_number = *by_number;
    *by_place = *by_number = part;
}

static dfx_result make_room(dfx_parts *parts, dfx_services *services) {
    if (parts->count < parts->bucket_count) {
        return DFX_OK;
    }
    size_t count = parts->bucket_count ? 2 * parts->bucket_count : FIRST_BUCKETS;
    dfx_part_bucket *buckets = dfx_allocate(services, count, sizeof *buckets);
    if (!buckets) {
        return DFX_ERROR_MEMORY;
    }
    dfx_release(services, parts->buckets);
    parts->bytes += (count - parts->bucket_count) * sizeof *buckets;
    parts->buckets = buckets;
    parts->bucket_count = count;
    for (int32_t size = parts->least_size; size < parts->end_size; size++) {
        for (dfx_part *part = parts->by_size[size].first; part; part = part->next_of_size) {
            file_part(parts, part);
        }
    }
    return DFX_OK;
}

static void find_only(dfx_parts *parts) {
    parts->only = NULL;
    for (int32_t size = parts->least_size; parts->count == 1 && !parts->only && size < parts->end_size; size++) {
        parts->only = parts->by_size[size].first;
    }
}

dfx_part *dfx_parts_find(const dfx_parts *parts, uint64_t number) {
    dfx_part *part = parts->count ? *chain_by_number(parts, number) : NULL;
    while (part && part->number != number) {
        part = part->next_by_number;
    }
    return part;
}

static void list_part(dfx_parts *parts, dfx_part *part) {
    dfx_part_list *list = &parts->by_size[part->size];
    part->next_of_size = list->first;
    part->link_of_size = &list->first;
    if (list->first) {
        list->first->link_of_size = &part->next_of_size;
    }
    list->first = part;
    list->count++;
    parts->least_size = parts->count ? dfx_min(parts->least_size, part->size) : part->size;
    parts->end_size = parts->count ? dfx_max(parts->end_size, part->size + 1) : part->size + 1;
    parts->count++;
}

static void unlink_part(dfx_parts *parts, const dfx_part *part) {
    dfx_part **link = chain_by_place(parts, part->size, part->square);
    while (*link != part) {
        link = &(*link)->next_by_place;
    }
    *link = part->next_by_place;
    for (link = chain_by_number(parts, part->number); *link != part;) {
        link = &(*link)->next_by_number;
    }
    *link = part->next_by_number;
    *part->link_of_size = part->next_of_size;
    if (part->next_of_size) {
        part->next_of_size->link_of_size = part->link_of_size;
    }
    parts->by_size[part->size].count--;
    parts->count--;
}

static void place_part(dfx_part *part) {
    const dfx_base *base = &part->base;
    int exponent = 0;
    frexp(fmax(base->area.high[0] - base->area.low[0], base->area.high[1] - base->area.low[1]), &exponent);
    part->size = dfx_max(exponent - LEAST_EXPONENT, 0);
    for (int axis = 0; axis < 2; axis++) {
        part->area.low[axis] = base->position[2 * axis] + base->area.low[axis];
        part->area.high[axis] = base->position[2 * axis] + base->area.high[axis];
        part->square[axis] = square_of(part->area.low[axis], side_of(part->size));
    }
}

dfx_result dfx_parts_put(dfx_parts *parts, dfx_services *services, uint64_t number, const dfx_base *base,
                         dfx_area *changed) {
    DFX_TRY(make_room(parts, services));
    dfx_part *part = dfx_allocate(services, 1, sizeof *part);
    if (!part) {
        return DFX_ERROR_MEMORY;
    }
    dfx_parts_remove(parts, services, number, changed);
    *part = (dfx_part){.number = number, .base = *base};
    place_part(part);
    list_part(parts, part);
    file_part(parts, part);
    parts->bytes += sizeof *part + base->bytes;
    find_only(parts);
    *changed = dfx_area_join(*changed, part->area);
    return DFX_OK;
}

void dfx_parts_remove(dfx_parts *parts, dfx_services *services, uint64_t number, dfx_area *changed) {
    dfx_part *part = dfx_parts_find(parts, number);
    if (!part) {
        return;
    }
    unlink_part(parts, part);
    parts->bytes -= sizeof *part + part->base.bytes;
    find_only(parts);
    *changed = dfx_area_join(*changed, part->area);
    dfx_release(services, part->base.memory);
    dfx_release(services, part);
}

void dfx_parts_release(dfx_parts *parts, dfx_services *services) {
    for (int32_t size = parts->least_size; size < parts->end_size; size++) {
        for (dfx_part *part = parts->by_size[size].first, *next; part; part = next) {
            next = part->next_of_size;
            dfx_release(services, part->base.memory);
            dfx_release(services, part);
        }
    }
    dfx_release(services, parts->buckets);
}

static void visit_size(const dfx_parts *parts, int32_t size, dfx_area area, dfx_part_visitor visitor, void *user) {
    double side = side_of(size);
    const int64_t first[2] = {square_of(area.low[0], side) - 1, square_of(area.low[1], side) - 1};
    const int64_t last[2] = {square_of(area.high[0], side), square_of(area.high[1], side)};
    if ((double)(last[0] - first[0] + 1) * (double)(last[1] - first[1] + 1) >= parts->by_size[size].count) {
        for (const dfx_part *part = parts->by_size[size].first; part; part = part->next_of_size) {
            if (dfx_areas_meet(part->area, area)) {
                visitor(user, part);
            }
        }
        return;
    }
    for (int64_t z = first[1]; z <= last[1]; z++) {
        for (int64_t x = first[0]; x <= last[0]; x++) {
            for (const dfx_part *part = *chain_by_place(parts, size, (const int64_t[]){x, z}); part;
                 part = part->next_by_place) {
                if (part->size == size && part->square[0] == x && part->square[1] == z &&
                    dfx_areas_meet(part->area, area)) {
                    visitor(user, part);
                }
            }
        }
    }
}

void dfx_parts_visit(const dfx_parts *parts, dfx_area area, dfx_part_visitor visitor, void *user) {
    for (int32_t size = parts->least_size; size < parts->end_size; size++) {
        if (parts->by_size[size].count > 0) {
            visit_size(parts, size, area, visitor, user);
        }
    }
}
