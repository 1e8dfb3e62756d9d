/* Parts of the terrain by number and by place. A part is filed under the corner of its area, in a grid whose squares
 * are the least power of two that it fits in, so a search looks at a few squares of each size in use. All zero is
 * empty. */
#ifndef DFX_FIELD_PARTS_H
#define DFX_FIELD_PARTS_H

#include "field/base.h"

enum { DFX_PART_SIZES = 96 };

typedef struct dfx_part {
    uint64_t number;
    struct dfx_part *next_by_number; /* in its buckets */
    struct dfx_part *next_by_place;
    struct dfx_part *next_of_size;
    struct dfx_part **link_of_size; /* what points to it */
    int64_t square[2];
    int32_t size;
    dfx_area area; /* in field space */
    dfx_base base;
} dfx_part;

typedef struct dfx_part_bucket {
    dfx_part *by_number;
    dfx_part *by_place;
} dfx_part_bucket;

typedef struct dfx_part_list {
    dfx_part *first;
    uint32_t count;
} dfx_part_list;

typedef struct dfx_parts {
    size_t count;
    dfx_part_list by_size[DFX_PART_SIZES];
    dfx_part_bucket *buckets;
    size_t bucket_count;
    const dfx_part *only; /* when there is exactly one */
    int32_t least_size;   /* the range of the sizes that have ever been in use */
    int32_t end_size;
    size_t bytes;
} dfx_parts;

dfx_part *dfx_parts_find(const dfx_parts *parts, uint64_t number);

/* Takes over the base's memory, unless it fails. Joins `changed` with the areas of this part and the one it replaces.
 */
dfx_result dfx_parts_put(dfx_parts *parts, dfx_services *services, uint64_t number, const dfx_base *base,
                         dfx_area *changed);
void dfx_parts_remove(dfx_parts *parts, dfx_services *services, uint64_t number, dfx_area *changed);
void dfx_parts_release(dfx_parts *parts, dfx_services *services);

/* Calls `visitor` once for each part that meets `area`, in no particular order. */
typedef void (*dfx_part_visitor)(void *user, const dfx_part *part);
void dfx_parts_visit(const dfx_parts *parts, dfx_area area, dfx_part_visitor visitor, void *user);

#endif
