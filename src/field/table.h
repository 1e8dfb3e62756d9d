/* A hash table whose entries lie inside its items. All zero is empty. */
#ifndef DFX_FIELD_TABLE_H
#define DFX_FIELD_TABLE_H

#include "core/services.h"

typedef struct dfx_entry {
    uint64_t key;
    struct dfx_entry *next;
} dfx_entry;

typedef struct dfx_bucket {
    dfx_entry *first;
} dfx_bucket;

typedef struct dfx_table {
    dfx_bucket *buckets;
    size_t bucket_count; /* a power of two */
    size_t count;
} dfx_table;

static inline uint64_t dfx_key(uint32_t high, uint32_t low) {
    return (uint64_t)high << 32 | low;
}

/* Every bit of the result depends on every bit of the key. */
uint64_t dfx_hash(uint64_t key);

dfx_entry *dfx_table_find(const dfx_table *table, uint64_t key);
/* Makes room for one more entry, after which dfx_table_insert cannot fail. */
dfx_result dfx_table_reserve(dfx_table *table, dfx_services *services);
void dfx_table_insert(dfx_table *table, dfx_entry *entry);
void dfx_table_remove(dfx_table *table, const dfx_entry *entry);

#endif
