/* Linear hashing (Litwin, 1980): the table grows by splitting one bucket at a time, so no insertion stalls. */
#include "field/table.h"

#include <string.h>

/* A square of 4 by 4 keys has its buckets side by side. */
static dfx_unit *bucket_of(const dfx_table *table, int32_t first, int32_t second) {
    uint32_t square = (uint32_t)dfx_hash(dfx_key((uint32_t)first / 4, (uint32_t)second / 4));
    uint32_t bucket = (square ^ ((uint32_t)first % 4 + (uint32_t)second % 4 * 4)) & table->mask;
    return &table->buckets[bucket < table->bucket_count ? bucket : bucket & table->mask >> 1];
}

dfx_unit dfx_table_find(const dfx_table *table, int32_t first, int32_t second) {
    dfx_unit unit = table->count ? *bucket_of(table, first, second) : 0;
    while (unit) {
        const dfx_entry *entry = dfx_table_at(table, unit);
        if (entry->key[0] == first && entry->key[1] == second) {
            break;
        }
        unit = entry->in_bucket;
    }
    return unit;
}

void dfx_table_prefetch(const dfx_table *table, int32_t first, int32_t second) {
    dfx_pool_prefetch(&table->units, table->count ? *bucket_of(table, first, second) : 0);
}

dfx_result dfx_table_reserve(dfx_table *table, dfx_services *services, size_t count) {
    dfx_unit *buckets =
        dfx_reserve(services, table->buckets, &table->bucket_capacity, table->count + count + 1, sizeof *buckets);
    if (!buckets) {
        return DFX_ERROR_MEMORY;
    }
    table->buckets = buckets;
    return dfx_pool_reserve(&table->units, services, count);
}

static void put_in_bucket(dfx_table *table, dfx_unit unit) {
    dfx_entry *entry = dfx_table_at(table, unit);
    dfx_unit *bucket = bucket_of(table, entry->key[0], entry->key[1]);
    entry->in_bucket = *bucket;
    *bucket = unit;
}

static void split_a_bucket(dfx_table *table) {
    uint32_t added = table->bucket_count++;
    table->mask = added > table->mask ? table->mask * 2 + 1 : table->mask;
    dfx_unit *split = &table->buckets[added & table->mask >> 1];
    dfx_unit unit = *split;
    *split = 0;
    while (unit) {
        dfx_unit next = dfx_table_at(table, unit)->in_bucket;
        put_in_bucket(table, unit);
        unit = next;
    }
}

static void append(dfx_table *table, dfx_unit unit) {
    dfx_entry *entry = dfx_table_at(table, unit);
    entry->older = table->newest;
    entry->newer = 0;
    *(table->newest ? &dfx_table_at(table, table->newest)->newer : &table->oldest) = unit;
    table->newest = unit;
}

static void unlist(dfx_table *table, const dfx_entry *entry) {
    *(entry->older ? &dfx_table_at(table, entry->older)->newer : &table->oldest) = entry->newer;
    *(entry->newer ? &dfx_table_at(table, entry->newer)->older : &table->newest) = entry->older;
}

dfx_unit dfx_table_add(dfx_table *table, int32_t first, int32_t second) {
    if (++table->count > table->bucket_count) {
        split_a_bucket(table);
    }
    dfx_unit unit = dfx_pool_take(&table->units);
    dfx_entry *entry = memset(dfx_table_at(table, unit), 0, table->units.unit_bytes);
    entry->key[0] = first;
    entry->key[1] = second;
    put_in_bucket(table, unit);
    append(table, unit);
    return unit;
}

void dfx_table_renew(dfx_table *table, dfx_unit unit) {
    if (unit != table->newest) {
        unlist(table, dfx_table_at(table, unit));
        append(table, unit);
    }
}

void dfx_table_remove(dfx_table *table, dfx_unit unit) {
    const dfx_entry *entry = dfx_table_at(table, unit);
    dfx_unit *link = bucket_of(table, entry->key[0], entry->key[1]);
    while (*link != unit) {
        link = &dfx_table_at(table, *link)->in_bucket;
    }
    *link = entry->in_bucket;
    unlist(table, entry);
    dfx_pool_give(&table->units, unit);
    table->count--;
}

void dfx_table_free(dfx_table *table, dfx_services *services) {
    dfx_pool_free(&table->units, services);
    dfx_release(services, table->buckets);
    *table = (dfx_table){.units.unit_bytes = table->units.unit_bytes};
}

size_t dfx_table_bytes(const dfx_table *table) {
    return dfx_pool_bytes(&table->units) + table->bucket_capacity * sizeof *table->buckets;
}
