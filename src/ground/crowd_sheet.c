#include "ground/crowd_sheet.h"

static int32_t words_of(int32_t side) {
    return side / DFX_SHEET_STRIP * (side / DFX_SHEET_BLOCK);
}

dfx_result dfx_sheet_make(dfx_services *services, dfx_crowd_sheet *sheet, int32_t side) {
    *sheet = (dfx_crowd_sheet){.side = side, .taken = dfx_allocate(services, (size_t)words_of(side), sizeof(uint64_t))};
    return sheet->taken ? DFX_OK : DFX_ERROR_MEMORY;
}

void dfx_sheet_release(dfx_backend *backend, dfx_crowd_sheet *sheet) {
    dfx_image_release(backend, &sheet->image);
    dfx_release(backend->services, sheet->taken);
    *sheet = (dfx_crowd_sheet){0};
}

static void flip_blocks(dfx_crowd_sheet *sheet, dfx_rect slot) {
    const int32_t width = (slot.x1 - slot.x0) / DFX_SHEET_BLOCK;
    const uint64_t bits = UINT64_MAX >> (64 - width) << (slot.x0 % DFX_SHEET_STRIP / DFX_SHEET_BLOCK);
    uint64_t *strip = sheet->taken + slot.x0 / DFX_SHEET_STRIP * (sheet->side / DFX_SHEET_BLOCK);
    for (int32_t row = slot.y0 / DFX_SHEET_BLOCK; row < slot.y1 / DFX_SHEET_BLOCK; row++) {
        strip[row] ^= bits;
    }
}

/* The first column from which so many blocks are free, or -1. */
static int32_t find_room(const uint64_t *rows, int32_t width, int32_t height) {
    uint64_t starts = UINT64_MAX;
    for (int32_t row = 0; starts && row < height; row++) {
        starts &= ~rows[row];
    }
    for (int32_t run = 1; starts && run < width; run += dfx_min(run, width - run)) {
        starts &= starts >> dfx_min(run, width - run);
    }
    int32_t column = starts ? 0 : -1;
    while (starts && !(starts >> column & 1)) {
        column++;
    }
    return column;
}

bool dfx_sheet_take(dfx_crowd_sheet *sheet, dfx_rect *slot) {
    const int32_t width = (slot->x1 - slot->x0) / DFX_SHEET_BLOCK;
    const int32_t height = (slot->y1 - slot->y0) / DFX_SHEET_BLOCK;
    const int32_t rows = sheet->side / DFX_SHEET_BLOCK;
    const int32_t words = words_of(sheet->side);
    for (int32_t tried = 0; tried < words; tried++, sheet->cursor = (sheet->cursor + 1) & (words - 1)) {
        const int32_t row = sheet->cursor & (rows - 1);
        const int32_t column = row + height <= rows ? find_room(sheet->taken + sheet->cursor, width, height) : -1;
        if (column >= 0) {
            *slot = dfx_rect_move(*slot, sheet->cursor / rows * DFX_SHEET_STRIP + column * DFX_SHEET_BLOCK - slot->x0,
                                  row * DFX_SHEET_BLOCK - slot->y0);
            flip_blocks(sheet, *slot);
            sheet->slots++;
            return true;
        }
    }
    return false;
}

void dfx_sheet_give_back(dfx_crowd_sheet *sheet, dfx_rect slot) {
    flip_blocks(sheet, slot);
    sheet->slots--;
}

dfx_slot_quad dfx_slot_quad_of(dfx_rect to, dfx_rect from) {
    return (dfx_slot_quad){{(float)to.x0, (float)to.y0, (float)to.x1, (float)to.y1}, {(float)from.x0, (float)from.y0}};
}

void dfx_sheet_plan_quads(dfx_backend *backend, dfx_draw draw, const dfx_slot_quad *quads, int32_t count) {
    draw.shader.vertex = "ground/slots.vert.glsl";
    draw.pass[0][0] = draw.viewport.x1;
    draw.pass[0][1] = draw.viewport.y1;
    draw.vertices = 4;
    for (int32_t first = 0; first < count; first += DFX_QUADS_A_DRAW) {
        draw.bindings.blocks[0] = (dfx_block){"u_quads", quads + first, 2 * DFX_QUADS_A_DRAW};
        draw.instances = dfx_min(count - first, DFX_QUADS_A_DRAW);
        dfx_plan_add(backend, DFX_COMMAND_DRAW)->draw = draw;
    }
}
