#include "core/atlas.h"

bool dfx_atlas_place(dfx_atlas *atlas, int32_t width, int32_t height, dfx_rect *slot) {
    bool same_row = atlas->next_x + width <= atlas->width;
    int32_t x = same_row ? atlas->next_x : 0;
    int32_t y = same_row ? atlas->row_y : atlas->used.y1;
    if (width > atlas->width || y + height > atlas->height) {
        return false;
    }
    *slot = (dfx_rect){x, y, x + width, y + height};
    atlas->next_x = slot->x1;
    atlas->row_y = y;
    atlas->used = dfx_rect_unite(atlas->used, *slot);
    return true;
}
