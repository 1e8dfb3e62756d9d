#include "field/table.h"

enum { FIRST_BUCKET_COUNT = 64 };

uint64_t dfx_hash(uint64_t key) {
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15u;
    key = (key ^ key >> 32) * golden_ratio;
    key = (key ^ key >> 29) * golden_ratio;
    return key ^ key >> 32;
}

static dfx_entry **chain_of(const dfx_table *table, uint64_t key) {
    return &table->buckets[dfx_hash(key) & (table->bucket_count - 1)].first;
}

dfx_entry *dfx_table_find(const dfx_table *table, uint64_t key) {
    dfx_entry *entry = table->count ? *chain_of(table, key) : NULL;
    while (entry && entry->key != key) {
        entry = entry->next;
    }
    return entry;
}

dfx_result dfx_table_reserve(dfx_table *table, dfx_services *services) {
    if (table->count < table->bucket_count) {
        return DFX_OK;
    }
    dfx_table larger = {.bucket_count = table->bucket_count ? table->bucket_count * 2 : FIRST_BUCKET_COUNT};
    larger.buckets = dfx_allocate(services, larger.bucket_count, sizeof(dfx_bucket));
    if (!larger.buckets) {
        return DFX_ERROR_MEMORY;
    }
    for (size_t i = 0; i < table->bucket_count; i++) {
        for (dfx_entry *entry = table->buckets[i].first, *next; entry; entry = next) {
            next = entry->next;
            dfx_table_insert(&larger, entry);
        }
    }
    dfx_release(services, table->buckets);
    *table = larger;
    return DFX_OK;
}

void dfx_table_insert(dfx_table *table, dfx_entry *entry) {
    dfx_entry **chain = chain_of(table, entry->key);
    entry->next = *chain;
    *chain = entry;
    table->count++;
}

void dfx_table_remove(dfx_table *table, const dfx_entry *entry) {
    dfx_entry **link = chain_of(table, entry->key);
    while (*link != entry) {
        link = &(*link)->next;
    }
    *link = entry->next;
    table->count--;
}
