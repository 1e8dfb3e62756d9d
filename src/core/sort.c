#include "core/sort.h"

#include <stdbool.h>

static bool precedes(const dfx_ranked *a, const dfx_ranked *b) {
    if (a->key != b->key) {
        return a->key < b->key;
    }
    return a->tie != b->tie ? a->tie < b->tie : a->index < b->index;
}

static void sift_down(dfx_ranked *heap, size_t count, size_t parent) {
    dfx_ranked item = heap[parent];
    for (size_t child = 2 * parent + 1; child < count; child = 2 * parent + 1) {
        if (child + 1 < count && precedes(&heap[child], &heap[child + 1])) {
            child++;
        }
        if (!precedes(&item, &heap[child])) {
            break;
        }
        heap[parent] = heap[child];
        parent = child;
    }
    heap[parent] = item;
}

void dfx_sort(dfx_ranked *items, size_t count) {
    for (size_t parent = count / 2; parent > 0; parent--) {
        sift_down(items, count, parent - 1);
    }
    for (; count > 1; count--) {
        dfx_ranked last = items[count - 1];
        items[count - 1] = items[0];
        items[0] = last;
        sift_down(items, count - 1, 0);
    }
}
