/* Records that can be found by key and walked by age. Each takes one unit of the table's pool. */
#ifndef DFX_FIELD_TABLE_H
#define DFX_FIELD_TABLE_H

#include "field/pool.h"

/* The start of a record. */
typedef struct dfx_entry {
    int32_t key[2];
    dfx_unit in_bucket;
    dfx_unit older;
    dfx_unit newer;
} dfx_entry;

/* Start from {.units.unit_bytes = ...}. */
typedef struct dfx_table {
    dfx_pool units;
    dfx_unit *buckets;
    size_t bucket_capacity;
    uint32_t bucket_count;
    uint32_t mask; /* the least 2^n - 1 that covers every bucket's number */
    uint32_t count;
    dfx_unit oldest;
    dfx_unit newest;
} dfx_table;

static inline uint64_t dfx_key(uint32_t high, uint32_t low) {
    return (uint64_t)high << 32 | low;
}

/* Every bit of the result depends on every bit of the key. */
static inline uint64_t dfx_hash(uint64_t key) {
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15u;
    key = (key ^ key >> 32) * golden_ratio;
    key = (key ^ key >> 29) * golden_ratio;
    return key ^ key >> 32;
}

static inline dfx_entry *dfx_table_at(const dfx_table *table, dfx_unit unit) {
    return dfx_pool_at(&table->units, unit);
}

dfx_unit dfx_table_find(const dfx_table *table, int32_t first, int32_t second);
/* For a key that will soon be looked for, among many: their waits for memory then overlap. */
void dfx_table_prefetch(const dfx_table *table, int32_t first, int32_t second);
/* Makes room for `count` more records, after which dfx_table_add cannot fail. */
dfx_result dfx_table_reserve(dfx_table *table, dfx_services *services, size_t count);
/* As the newest, and otherwise zero. */
dfx_unit dfx_table_add(dfx_table *table, int32_t first, int32_t second);
/* Makes it the newest. */
void dfx_table_renew(dfx_table *table, dfx_unit unit);
void dfx_table_remove(dfx_table *table, dfx_unit unit);
/* Leaves an empty table. */
void dfx_table_free(dfx_table *table, dfx_services *services);
size_t dfx_table_bytes(const dfx_table *table);

#endif
