/* A sort that allocates nothing and gives the same order everywhere, which qsort does not promise. */
#ifndef DFX_CORE_SORT_H
#define DFX_CORE_SORT_H

#include <stddef.h>
#include <stdint.h>

typedef struct dfx_ranked {
    uint64_t key;
    uint64_t tie; /* orders equal keys */
    uint32_t index;
} dfx_ranked;

void dfx_sort(dfx_ranked *items, size_t count);

#endif
