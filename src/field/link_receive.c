/* dfx_field_apply_changes. A packet is read twice: to check all of it, and then to apply it. */
#include "field/budget.h"
#include "field/districts.h"
#include "field/records.h"

#include <depthfx/field_network.h>

#include <math.h>

enum { MOST_HEARD = 65536 /* of each kind */ };

typedef struct heard {
    dfx_entry entry;
    _Alignas(8) uint64_t packet;
    uint64_t tiles; /* of a district */
} heard;

typedef struct header {
    dfx_scale scale;
    double time;
    uint64_t number;
    uint64_t snowfall;
    uint64_t depth_steps;
} header;

typedef struct change {
    dfx_change_kind kind;
    dfx_tile_record record; /* of a district, only its place */
    uint64_t tiles;
} change;

void dfx_link_forget(dfx_link *link, dfx_services *services) {
    for (int kind = 0; kind < DFX_CHANGE_KINDS; kind++) {
        dfx_table_free(&link->heard[kind], services);
    }
    link->forgotten = link->newest = 0;
}

size_t dfx_link_bytes(const dfx_link *link) {
    return link->packet.bytes + dfx_table_bytes(&link->heard[0]) + dfx_table_bytes(&link->heard[1]);
}

static heard last_heard(const dfx_link *link, dfx_change_kind kind, int32_t x, int32_t z) {
    dfx_unit unit = dfx_table_find(&link->heard[kind], x, z);
    return unit ? *(const heard *)dfx_table_at(&link->heard[kind], unit) : (heard){0};
}

/* There must be room. */
static void note_heard(dfx_link *link, const change *told, uint64_t number) {
    dfx_table *table = &link->heard[told->kind];
    dfx_unit unit = dfx_table_find(table, told->record.x, told->record.z);
    unit = unit ? unit : dfx_table_add(table, told->record.x, told->record.z);
    dfx_table_renew(table, unit);
    heard *noted = (heard *)dfx_table_at(table, unit);
    noted->packet = number;
    noted->tiles = told->tiles;
    if (table->count > MOST_HEARD) {
        uint64_t dropped = ((const heard *)dfx_table_at(table, table->oldest))->packet;
        link->forgotten = dropped > link->forgotten ? dropped : link->forgotten;
        dfx_table_remove(table, table->oldest);
    }
}

static dfx_result get_change(dfx_reader *in, change *told) {
    *told = (change){.kind = (dfx_change_kind)dfx_get_varying(in, DFX_CHANGE_KINDS - 1)};
    if (told->kind == DFX_CHANGE_TILE) {
        return dfx_get_tile(in, &told->record);
    }
    told->record.x = dfx_get_signed(in);
    told->record.z = dfx_get_signed(in);
    told->tiles = dfx_get_varying(in, UINT64_MAX);
    const int64_t most = INT32_MAX / DFX_TILE_CELLS / DFX_DISTRICT_TILES;
    bool is_in_reach =
        told->record.x > -most && told->record.x < most && told->record.z > -most && told->record.z < most;
    return !in->failed && is_in_reach ? DFX_OK : dfx_damaged(in, "a district makes no sense");
}

static dfx_result apply_tile(dfx_field *field, const header *head, const dfx_tile_record *record) {
    heard district =
        last_heard(&field->link, DFX_CHANGE_DISTRICT, dfx_district_of(record->x), dfx_district_of(record->z));
    if (district.packet > head->number && !(district.tiles & dfx_district_bit(record->x, record->z))) {
        return DFX_OK;
    }
    dfx_code code;
    dfx_cells cells;
    code.length = record->length;
    memcpy(code.bytes, record->code, record->length);
    dfx_decode_cells(&cells, &code, record->range, DFX_ALL_ROWS);
    uint64_t since = field->link.snowfall > head->snowfall ? field->link.snowfall - head->snowfall : 0;
    uint64_t lag = since + (uint64_t)record->lag;
    dfx_cells_refill(&cells, (int16_t)(lag < DFX_MAX_OFFSET ? lag : DFX_MAX_OFFSET));
    DFX_TRY(dfx_store_put_newest(field->store, record->x, record->z, &cells, record->pressed));
    return dfx_budget_keep(field);
}

static void apply_district(dfx_field *field, uint64_t number, const change *told) {
    dfx_search search = {.tiles = dfx_district_tiles(told->record.x, told->record.z)};
    while (dfx_search_next(field->store, &search)) {
        const int32_t *key = dfx_store_tile(field->store, search.found)->entry.key;
        if (!(told->tiles & dfx_district_bit(key[0], key[1])) &&
            last_heard(&field->link, DFX_CHANGE_TILE, key[0], key[1]).packet < number) {
            dfx_store_remove(field->store, search.found);
        }
    }
}

static dfx_result apply_change(dfx_field *field, const header *head, const change *told) {
    dfx_link *link = &field->link;
    if (last_heard(link, told->kind, told->record.x, told->record.z).packet >= head->number) {
        return DFX_OK;
    }
    link->heard[told->kind].units.unit_bytes = sizeof(heard);
    DFX_TRY(dfx_table_reserve(&link->heard[told->kind], &field->services, 1));
    if (told->kind == DFX_CHANGE_TILE) {
        DFX_TRY(apply_tile(field, head, &told->record));
    } else {
        apply_district(field, head->number, told);
    }
    note_heard(link, told, head->number);
    return DFX_OK;
}

/* Before its first packet a field may hold one of the sender's saves, which lacks the snow that has fallen since. */
static void follow_weather(dfx_field *field, const header *head) {
    dfx_link *link = &field->link;
    uint64_t known = link->newest > 0 ? link->snowfall : field->store->snowfall;
    dfx_store_snow(field->store, head->snowfall > known ? head->snowfall - known : 0);
    link->snowfall = head->snowfall;
    link->newest = head->number;
    field->refill = 0;
    field->store->time = fmax(field->store->time, head->time);
    dfx_field_build_up(field, (double)head->depth_steps * field->material.height_step - field->material.depth_setting);
}

static dfx_result get_header(const dfx_field *field, dfx_reader *in, header *head) {
    head->scale = dfx_get_scale(in);
    head->time = dfx_get_double(in, 0, DFX_MAX_CLOCK);
    head->number = dfx_get_varying(in, UINT64_MAX);
    head->snowfall = dfx_get_varying(in, DFX_MAX_SNOWFALL);
    head->depth_steps = dfx_get_varying(in, DFX_MAX_OFFSET);
    if (in->failed || head->number == 0 || head->depth_steps == 0) {
        return dfx_damaged(in, "its header makes no sense");
    }
    dfx_scale own = dfx_material_scale(&field->material);
    if (fabs(head->scale.cell_size / own.cell_size - 1) > 1e-6 ||
        fabs(head->scale.height_step / own.height_step - 1) > 1e-6) {
        return DFX_FAIL(in->services, DFX_ERROR_DATA,
                        "the sender has cells of %g and height steps of %g, and this field %g and %g. Give both the "
                        "same cell_size and depth.",
                        head->scale.cell_size, head->scale.height_step, own.cell_size, own.height_step);
    }
    return DFX_OK;
}

dfx_result dfx_field_apply_changes(dfx_field *field, const void *bytes, size_t byte_count) {
    DFX_TRY(dfx_field_enter(field, __func__));
    dfx_reader in;
    header head;
    change told;
    DFX_TRY(dfx_open_frame(&in, &dfx_packet_frame, &field->services, bytes, byte_count));
    DFX_TRY(get_header(field, &in, &head));
    for (dfx_reader trial = in; trial.left > 0;) {
        DFX_TRY(get_change(&trial, &told));
    }
    if (head.number < field->link.forgotten) {
        return DFX_FAIL(&field->services, DFX_ERROR_ORDER,
                        "over %d newer changes came before this packet. Have its area written again.", MOST_HEARD);
    }
    if (head.number > field->link.newest) {
        follow_weather(field, &head);
    }
    while (in.left > 0) {
        DFX_TRY(get_change(&in, &told));
        DFX_TRY(apply_change(field, &head, &told));
    }
    return DFX_OK;
}
