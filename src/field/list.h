/* A doubly linked list whose links lie inside its items. All zero is an empty list, and an unlisted link. */
#ifndef DFX_FIELD_LIST_H
#define DFX_FIELD_LIST_H

#include <stddef.h>
#include <stdint.h>

typedef struct dfx_link {
    struct dfx_link *older;
    struct dfx_link *newer;
} dfx_link;

typedef struct dfx_list {
    dfx_link *oldest;
    dfx_link *newest;
    uint32_t count;
} dfx_list;

/* The item whose `member` is `link`. */
#define DFX_ITEM(link, type, member) ((type *)(void *)((char *)(link)-offsetof(type, member)))

static inline void dfx_list_append(dfx_list *list, dfx_link *link) {
    *link = (dfx_link){.older = list->newest};
    *(list->newest ? &list->newest->newer : &list->oldest) = link;
    list->newest = link;
    list->count++;
}

static inline void dfx_list_remove(dfx_list *list, dfx_link *link) {
    *(link->older ? &link->older->newer : &list->oldest) = link->newer;
    *(link->newer ? &link->newer->older : &list->newest) = link->older;
    list->count--;
}

static inline void dfx_list_renew(dfx_list *list, dfx_link *link) {
    dfx_list_remove(list, link);
    dfx_list_append(list, link);
}

#endif
