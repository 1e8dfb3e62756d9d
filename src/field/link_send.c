/* dfx_field_write_changes. Each change has the edition that made it, and they go out in that order, so a packet that
 * is cut short is whole up to its last. */
#include "core/sort.h"
#include "field/districts.h"
#include "field/records.h"
#include "field/state.h"

#include <depthfx/field_network.h>

const dfx_frame_kind dfx_packet_frame = {"DFXDELTA", 1, "packet", "dfx_field_write_changes gave"};

enum { MOST_TILES = 2048, MOST_PACKET_BYTES = 1 << 30 };

/* A change's `key` is its edition, its `tie` its place, and its `index` its kind. */
typedef struct change_list {
    dfx_ranked *changes; /* NULL: they are only counted */
    size_t count;
} change_list;

static void add_change(change_list *list, uint64_t edition, int32_t x, int32_t z, dfx_change_kind kind) {
    if (list->changes) {
        list->changes[list->count] = (dfx_ranked){edition, dfx_key((uint32_t)x, (uint32_t)z), kind};
    }
    list->count++;
}

static void list_district(const dfx_store *store, int32_t x, int32_t z, dfx_cell_rect tiles, uint64_t since,
                          change_list *list) {
    dfx_news news = store->news[dfx_news_index(x, z)];
    if (news.erased > since) {
        add_change(list, news.erased, x, z, DFX_CHANGE_DISTRICT);
    }
    dfx_search search = {.tiles = dfx_cell_rect_intersect(tiles, dfx_district_tiles(x, z))};
    while (news.changed > since && dfx_search_next(store, &search)) {
        const dfx_stored_tile *tile = dfx_store_tile(store, search.found);
        if (tile->edition > since) {
            add_change(list, tile->edition, tile->entry.key[0], tile->entry.key[1], DFX_CHANGE_TILE);
        }
    }
}

static void list_changes(const dfx_field *field, dfx_cell_rect cells, uint64_t since, change_list *list) {
    list->count = 0;
    for (int32_t storey = 0; storey < field->terrain.storeys; storey++) {
        dfx_cell_rect band = dfx_cell_rect_on_storey(cells, storey);
        if (dfx_cell_rect_is_empty(band)) {
            continue;
        }
        dfx_cell_rect tiles = dfx_tiles_under(band);
        for (int32_t z = dfx_district_of(tiles.z); z <= dfx_district_of(tiles.z + tiles.rows - 1); z++) {
            for (int32_t x = dfx_district_of(tiles.x); x <= dfx_district_of(tiles.x + tiles.columns - 1); x++) {
                list_district(field->store, x, z, tiles, since, list);
            }
        }
    }
}

static void put_header(dfx_writer *out, const dfx_field *field) {
    dfx_begin_frame(out, &dfx_packet_frame);
    dfx_put_scale(out, dfx_material_scale(&field->material));
    dfx_put_double(out, field->store->time);
    dfx_put_varying(out, field->link.written);
    dfx_put_varying(out, field->store->snowfall);
    dfx_put_varying(out, (uint64_t)field->material.depth_steps);
}

static void put_change(dfx_writer *out, const dfx_store *store, const dfx_ranked *change) {
    int32_t place[2];
    memcpy(place, (uint32_t[]){(uint32_t)(change->tie >> 32), (uint32_t)change->tie}, sizeof place);
    dfx_put_varying(out, change->index);
    if (change->index == DFX_CHANGE_TILE) {
        dfx_put_tile(out, store, dfx_store_tile(store, dfx_table_find(&store->tiles, place[0], place[1])));
    } else {
        dfx_put_signed(out, place[0]);
        dfx_put_signed(out, place[1]);
        dfx_put_varying(out, dfx_district_bits(&store->districts, place[0], place[1]));
    }
}

/* How many changes go in, and the bytes that they make. Those of one edition are never parted. */
static size_t count_fitting(const dfx_field *field, const change_list *list, size_t most_bytes, size_t *bytes) {
    dfx_writer out = {0};
    put_header(&out, field);
    dfx_end_frame(&out, &dfx_packet_frame, NULL, bytes);
    size_t fitting = 0;
    for (size_t i = 0, size = 0; i < list->count; i++) {
        put_change(&out, field->store, &list->changes[i]);
        dfx_end_frame(&out, &dfx_packet_frame, NULL, &size);
        if (size > most_bytes && fitting > 0) {
            break;
        }
        if (i + 1 == list->count || list->changes[i + 1].key != list->changes[i].key) {
            fitting = i + 1;
            *bytes = size;
        }
    }
    return fitting;
}

static dfx_result write_packet(dfx_field *field, const change_list *list, size_t most_bytes, dfx_packet *packet) {
    size_t size = 0;
    field->link.written++;
    size_t count = count_fitting(field, list, most_bytes, &size);
    dfx_writer out = {dfx_buffer_fit(&field->link.packet, &field->services, size), size, 0};
    if (!out.bytes) {
        return DFX_ERROR_MEMORY;
    }
    put_header(&out, field);
    for (size_t i = 0; i < count; i++) {
        put_change(&out, field->store, &list->changes[i]);
    }
    *packet = (dfx_packet){.byte_count = (uint32_t)size,
                           .changes = (uint32_t)count,
                           .changes_left = (uint32_t)(list->count - count),
                           .revision = count < list->count ? list->changes[count - 1].key : field->store->edition,
                           .bytes = out.bytes};
    return dfx_end_frame(&out, &dfx_packet_frame, &field->services, &size);
}

dfx_result dfx_field_write_changes(dfx_field *field, const double area[4], uint64_t since, uint32_t most_bytes,
                                   dfx_packet *packet) {
    DFX_TRY(dfx_field_enter(field, __func__));
    dfx_services *services = &field->services;
    dfx_packet made = {0};
    dfx_cell_rect cells;
    DFX_TRY(DFX_WRITE_STRUCT(services, packet, &made, dfx_packet, revision));
    DFX_TRY(dfx_field_locate_area(field, area, &cells));
    DFX_TRY(dfx_check_range(services, "since", (double)since, 0, (double)field->store->edition));
    if (dfx_max(cells.columns, cells.rows) > MOST_TILES * DFX_TILE_CELLS) {
        return DFX_FAIL(services, DFX_ERROR_LIMIT, "the area is over %g a side. Send it in parts.",
                        MOST_TILES * DFX_TILE_CELLS * field->material.cell_size);
    }
    dfx_store_reap(field->store, UINT32_MAX);
    change_list list = {0};
    list_changes(field, cells, since, &list);
    if (list.count > 0) {
        list.changes = dfx_field_scratch(field, DFX_SCRATCH_ORDER, list.count, sizeof *list.changes);
        if (!list.changes) {
            return DFX_ERROR_MEMORY;
        }
        list_changes(field, cells, since, &list);
        dfx_sort(list.changes, list.count);
    }
    DFX_TRY(write_packet(field, &list, most_bytes - 1 < MOST_PACKET_BYTES ? most_bytes : MOST_PACKET_BYTES, &made));
    return DFX_WRITE_STRUCT(services, packet, &made, dfx_packet, revision);
}
