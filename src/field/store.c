#include "field/store.h"

#include "field/districts.h"
#include "field/records.h"
#include "field/store_code.h"

#include <string.h>

enum { BUCKET_BYTES = 12 }; /* for each tile, while the table's buckets are being copied to twice the room */

_Static_assert(sizeof(dfx_stored_tile) == DFX_TILE_UNIT_BYTES, "a tile takes one unit");

dfx_store *dfx_store_create(dfx_services *services) {
    dfx_store *store = dfx_allocate(services, 1, sizeof *store);
    if (store) {
        store->services = services;
        store->tiles.units.unit_bytes = DFX_TILE_UNIT_BYTES;
        store->districts.units.unit_bytes = sizeof(dfx_district);
        store->revision = store->edition = 1;
    }
    return store;
}

void dfx_store_destroy(dfx_store *store) {
    if (store) {
        for (size_t i = 0; i < store->busy_count; i++) {
            dfx_release(store->services, store->busy[i].open);
        }
        dfx_store_trim_spares(store, 0);
        dfx_table_free(&store->tiles, store->services);
        dfx_table_free(&store->districts, store->services);
        dfx_release(store->services, store->busy);
        dfx_release(store->services, store);
    }
}

size_t dfx_store_bytes(const dfx_store *store) {
    return sizeof *store + dfx_table_bytes(&store->tiles) + dfx_table_bytes(&store->districts) +
           store->busy_capacity * sizeof *store->busy +
           (store->open_count + store->spare_count) * sizeof(dfx_open_tile);
}

uint64_t dfx_store_track_bytes(const dfx_store *store) {
    return (uint64_t)store->tiles.units.used * DFX_TILE_UNIT_BYTES + (uint64_t)store->tiles.count * BUCKET_BYTES +
           (uint64_t)store->districts.count * (sizeof(dfx_district) + BUCKET_BYTES);
}

static bool is_gone(const dfx_store *store, const dfx_stored_tile *tile) {
    return tile->links[0] != DFX_BUSY && dfx_store_peak(store, tile) == 0;
}

dfx_unit dfx_store_find(const dfx_store *store, int32_t x, int32_t z) {
    dfx_unit unit = dfx_table_find(&store->tiles, x, z);
    return unit && is_gone(store, dfx_store_tile(store, unit)) ? 0 : unit;
}

/* ---- The wheel, and the busy tiles. Each tile is in one or the other. */

static dfx_unit *spoke_of(dfx_store *store, const dfx_stored_tile *tile) {
    return &store->wheel[(tile->snowfall + (uint32_t)dfx_range_peak(tile->range)) % DFX_WHEEL_SPOKES];
}

static void put_on_wheel(dfx_store *store, dfx_unit unit) {
    dfx_stored_tile *tile = dfx_store_tile(store, unit);
    dfx_unit *spoke = spoke_of(store, tile);
    tile->links[0] = 0;
    tile->links[1] = *spoke;
    if (*spoke) {
        dfx_store_tile(store, *spoke)->links[0] = unit;
    }
    *spoke = unit;
}

static void unlink_tile(dfx_store *store, const dfx_stored_tile *tile) {
    dfx_busy_tile *busy = dfx_store_busy(store, tile);
    if (busy) {
        dfx_store_settle(store, busy);
        *busy = store->busy[--store->busy_count];
        dfx_store_tile(store, busy->tile)->links[1] = tile->links[1];
        return;
    }
    *(tile->links[0] ? &dfx_store_tile(store, tile->links[0])->links[1] : spoke_of(store, tile)) = tile->links[1];
    if (tile->links[1]) {
        dfx_store_tile(store, tile->links[1])->links[0] = tile->links[0];
    }
}

static dfx_busy_tile *add_busy(dfx_store *store, dfx_unit unit) {
    dfx_stored_tile *tile = dfx_store_tile(store, unit);
    tile->links[0] = DFX_BUSY;
    tile->links[1] = (uint32_t)store->busy_count;
    store->busy[store->busy_count] = (dfx_busy_tile){.tile = unit, .touched = store->beat};
    return &store->busy[store->busy_count++];
}

dfx_busy_tile *dfx_store_make_busy(dfx_store *store, dfx_unit unit) {
    const dfx_stored_tile *tile = dfx_store_tile(store, unit);
    if (tile->links[0] == DFX_BUSY) {
        return dfx_store_busy(store, tile);
    }
    unlink_tile(store, tile);
    return add_busy(store, unit);
}

void dfx_store_rest(dfx_store *store, dfx_busy_tile *busy) {
    dfx_unit unit = busy->tile;
    if (dfx_store_peak(store, dfx_store_tile(store, unit)) == 0) {
        dfx_store_remove(store, unit);
    } else {
        unlink_tile(store, dfx_store_tile(store, unit));
        put_on_wheel(store, unit);
    }
}

void dfx_store_unsettle(dfx_store *store, dfx_unit unit, dfx_cell_rect cells, uint32_t wait) {
    dfx_busy_tile *busy = dfx_store_make_busy(store, unit);
    bool was_settled = dfx_cell_rect_is_empty(busy->unsettled);
    if (was_settled || dfx_beats_until(store, busy->due) == 0) {
        busy->due = store->beat + wait;
    }
    store->unsettled_count += was_settled;
    busy->unsettled = dfx_cell_rect_unite(busy->unsettled, cells);
}

dfx_result dfx_store_unsettle_all(dfx_store *store, dfx_cell_rect cells) {
    for (dfx_span span = {.whole = cells}; dfx_span_next(&span);) {
        dfx_unit unit = dfx_store_find(store, span.x, span.z);
        if (unit) {
            DFX_TRY(dfx_store_reserve(store, 1));
            dfx_store_unsettle(store, unit, span.part, 0);
        }
    }
    return DFX_OK;
}

void dfx_store_settle(dfx_store *store, dfx_busy_tile *busy) {
    store->unsettled_count -= !dfx_cell_rect_is_empty(busy->unsettled);
    busy->unsettled = (dfx_cell_rect){0};
}

/* ---- Opening and closing */

dfx_result dfx_store_reserve(dfx_store *store, size_t count) {
    dfx_busy_tile *busy =
        dfx_reserve(store->services, store->busy, &store->busy_capacity, store->busy_count + count, sizeof *busy);
    if (!busy) {
        return DFX_ERROR_MEMORY;
    }
    store->busy = busy;
    DFX_TRY(dfx_table_reserve(&store->districts, store->services, count));
    return dfx_table_reserve(&store->tiles, store->services, count);
}

dfx_open_tile *dfx_store_take_spare(dfx_store *store) {
    dfx_open_tile *open = store->spares;
    if (!open) {
        return dfx_allocate(store->services, 1, sizeof *open);
    }
    store->spares = open->next_spare;
    store->spare_count--;
    return open;
}

void dfx_store_give_spare(dfx_store *store, dfx_open_tile *open) {
    open->next_spare = store->spares;
    store->spares = open;
    store->spare_count++;
}

void dfx_store_trim_spares(dfx_store *store, size_t most) {
    while (store->spare_count > most) {
        dfx_release(store->services, dfx_store_take_spare(store));
    }
}

static dfx_unit make_tile(dfx_store *store, int32_t x, int32_t z, uint32_t pressed) {
    dfx_unit gone = dfx_table_find(&store->tiles, x, z);
    if (gone) {
        dfx_store_remove(store, gone);
    }
    dfx_unit unit = dfx_table_add(&store->tiles, x, z);
    dfx_store_tile(store, unit)->pressed = pressed;
    dfx_districts_toggle(&store->districts, x, z);
    return unit;
}

dfx_unit dfx_store_adopt(dfx_store *store, dfx_unit unit, int32_t x, int32_t z, dfx_open_tile *open) {
    if (!unit) {
        unit = make_tile(store, x, z, dfx_moment(store->time));
        add_busy(store, unit);
    }
    dfx_stored_tile *tile = dfx_store_tile(store, unit);
    dfx_busy_tile *busy = dfx_store_make_busy(store, unit);
    if (!busy->open) {
        dfx_store_drop_code(store, tile);
        busy->open = open;
        store->open_count++;
    }
    tile->range = open->range;
    tile->snowfall = open->snowfall;
    return unit;
}

static void drop_cells(dfx_store *store, dfx_busy_tile *busy) {
    if (busy && busy->open) {
        dfx_store_give_spare(store, busy->open);
        busy->open = NULL;
        store->open_count--;
    }
}

dfx_result dfx_store_close(dfx_store *store, dfx_busy_tile *busy, const uint8_t *code, size_t length) {
    DFX_TRY(dfx_pool_reserve(&store->tiles.units, store->services, dfx_code_units(length)));
    dfx_store_keep_code(store, dfx_store_tile(store, busy->tile), code, length);
    drop_cells(store, busy);
    return DFX_OK;
}

/* ---- Changes */

static dfx_news *news_of(dfx_store *store, const dfx_stored_tile *tile) {
    return &store->news[dfx_news_index(dfx_district_of(tile->entry.key[0]), dfx_district_of(tile->entry.key[1]))];
}

/* Each has an edition of its own, so that a packet can end after any. */
void dfx_store_succeed(dfx_store *store, const dfx_store *old) {
    store->revision += old->revision;
    store->edition += old->edition;
    for (dfx_unit unit = store->tiles.oldest; unit; unit = dfx_table_at(&store->tiles, unit)->newer) {
        dfx_store_tile(store, unit)->edition += old->edition;
    }
    for (int i = 0; i < DFX_NEWS_SIDE * DFX_NEWS_SIDE; i++) {
        store->news[i].changed = store->news[i].erased = ++store->edition;
    }
    store->first_logged = ++store->revision;
}

void dfx_store_marked(dfx_store *store, dfx_stored_tile *tile) {
    tile->edition = news_of(store, tile)->changed = ++store->edition;
}

void dfx_store_changed(dfx_store *store, dfx_stored_tile *tile) {
    dfx_store_marked(store, tile);
    tile->logged = (uint16_t)(++store->revision % DFX_CHANGE_LOG_LENGTH);
    memcpy(store->changes[tile->logged], tile->entry.key, sizeof tile->entry.key);
}

static void leave_its_place(dfx_store *store, dfx_unit unit) {
    if (unit == store->last_watched) {
        store->last_watched = dfx_store_tile(store, unit)->entry.older;
    }
}

void dfx_store_renew(dfx_store *store, dfx_unit unit, uint32_t moment) {
    dfx_stored_tile *tile = dfx_store_tile(store, unit);
    leave_its_place(store, unit);
    dfx_table_renew(&store->tiles, unit);
    store->saved_bytes -= tile->code_length ? dfx_record_bytes(tile, tile->code_length) : 0;
    tile->pressed = moment;
    store->saved_bytes += tile->code_length ? dfx_record_bytes(tile, tile->code_length) : 0;
}

dfx_result dfx_store_add(dfx_store *store, const dfx_tile_record *record, dfx_unit *added) {
    DFX_TRY(dfx_table_reserve(&store->districts, store->services, 1));
    DFX_TRY(dfx_table_reserve(&store->tiles, store->services, 1));
    DFX_TRY(dfx_pool_reserve(&store->tiles.units, store->services, 1 + dfx_code_units(record->length)));
    *added = make_tile(store, record->x, record->z, record->pressed);
    dfx_stored_tile *tile = dfx_store_tile(store, *added);
    tile->range = record->range;
    tile->snowfall = store->fallen - (uint16_t)record->lag;
    dfx_store_changed(store, tile);
    dfx_store_keep_code(store, tile, record->code, record->length);
    put_on_wheel(store, *added);
    return DFX_OK;
}

dfx_result dfx_store_put(dfx_store *store, int32_t x, int32_t z, const dfx_cells *cells, uint32_t pressed) {
    dfx_range range = dfx_cells_measure(cells);
    dfx_unit unit = dfx_store_find(store, x, z);
    if (dfx_range_peak(range) == 0) {
        if (unit) {
            dfx_store_remove(store, unit);
        }
        return DFX_OK;
    }
    dfx_code code;
    dfx_encode_cells(cells, &code);
    if (!unit) {
        return dfx_store_add(store, &(dfx_tile_record){x, z, pressed, range, 0, code.bytes, code.length}, &unit);
    }
    DFX_TRY(dfx_pool_reserve(&store->tiles.units, store->services, dfx_code_units(code.length)));
    dfx_stored_tile *tile = dfx_store_tile(store, unit);
    dfx_busy_tile *busy = dfx_store_busy(store, tile);
    if (!busy) {
        unlink_tile(store, tile);
    }
    dfx_store_drop_code(store, tile);
    tile->range = range;
    tile->snowfall = store->fallen;
    if (busy && busy->open) {
        dfx_cells_copy(&busy->open->cells, cells);
        busy->open->range = range;
        busy->open->snowfall = store->fallen;
    } else {
        dfx_store_keep_code(store, tile, code.bytes, code.length);
    }
    if (!busy) {
        put_on_wheel(store, unit);
    }
    dfx_store_changed(store, tile);
    return DFX_OK;
}

dfx_result dfx_store_put_newest(dfx_store *store, int32_t x, int32_t z, const dfx_cells *cells, uint32_t pressed) {
    DFX_TRY(dfx_store_put(store, x, z, cells, pressed));
    dfx_unit unit = dfx_store_find(store, x, z);
    if (unit) {
        dfx_store_renew(store, unit, pressed);
    }
    return DFX_OK;
}

void dfx_store_remove(dfx_store *store, dfx_unit unit) {
    dfx_stored_tile *tile = dfx_store_tile(store, unit);
    if (dfx_store_peak(store, tile) > 0) {
        dfx_store_changed(store, tile);
    }
    /* Whoever has its last change sees refill flatten it unaided. */
    dfx_news *news = news_of(store, tile);
    news->erased = tile->edition > news->erased ? tile->edition : news->erased;
    drop_cells(store, dfx_store_busy(store, tile));
    dfx_store_drop_code(store, tile);
    unlink_tile(store, tile);
    leave_its_place(store, unit);
    dfx_districts_toggle(&store->districts, tile->entry.key[0], tile->entry.key[1]);
    dfx_table_remove(&store->tiles, unit);
}

void dfx_store_snow(dfx_store *store, uint64_t steps) {
    store->snowfall = steps < DFX_MAX_SNOWFALL - store->snowfall ? store->snowfall + steps : DFX_MAX_SNOWFALL;
    store->fallen += (uint32_t)(steps < DFX_MAX_OFFSET ? steps : DFX_MAX_OFFSET);
    if (store->fallen - store->reaped > DFX_WHEEL_SPOKES) {
        store->reaped = store->fallen - DFX_WHEEL_SPOKES;
    }
}

bool dfx_store_reap(dfx_store *store, uint32_t most) {
    for (; store->reaped != store->fallen; store->reaped++) {
        for (dfx_unit unit = store->wheel[(store->reaped + 1) % DFX_WHEEL_SPOKES], next; unit; unit = next) {
            next = dfx_store_tile(store, unit)->links[1];
            if (is_gone(store, dfx_store_tile(store, unit))) {
                if (most-- == 0) {
                    return true;
                }
                dfx_store_remove(store, unit);
            }
        }
    }
    return false;
}
