#include "ground/cache_fill.h"

#include "core/numbers.h"
#include "ground/cache_slots.h"

#include <string.h>

enum {
    BLOCK_LEVEL = 3, /* whose pages are as large as a square gets */
    BLOCK = 1 << BLOCK_LEVEL,
    ALL_LEVELS = (1 << DFX_CACHE_LEVELS) - 1,
    FEW_TILES = 1024,   /* in a field: it is then quicker to list them than to look for them */
    FEW_CHANGES = 256,  /* may wait for the coarser levels, and make no burst when they come */
    MOST_CHANGES = 8192 /* that the field's log holds */
};

/* What things cost of `cache->work_left`, in about a tenth of a microsecond each. */
enum { BLOCK_WORK = 2, TILE_WORK = 14, FLAT_TILE_WORK = 2, TEXELS_A_WORK = 32, PAGE_WORK = 100 };

typedef struct copier {
    dfx_cache *cache;
    int32_t first_level; /* of the storey */
    dfx_result result;
    bool is_filling;
    uint32_t details; /* a bit for each level that changes are copied to */
    dfx_tile tile;
    dfx_tile_sums sums;
    dfx_page_texels reduced;
} copier;

static void start_copier(copier *work, dfx_cache *cache, bool is_filling) {
    work->cache = cache;
    work->result = DFX_OK;
    work->is_filling = is_filling;
    work->tile.size = sizeof work->tile;
}

static int32_t detail_of(int32_t level) {
    return level % DFX_CACHE_LEVELS;
}

static int32_t shift_of(const dfx_cache *cache, int32_t level) {
    return cache->info.storey_tiles[level / DFX_CACHE_LEVELS];
}

/* Rounds down. */
static int32_t halved(int32_t value, int32_t times) {
    return value < 0 ? ~(~value >> times) : value >> times;
}

/* The squares of 2^times that a rectangle touches. */
static dfx_rect coarser(dfx_rect rect, int32_t times) {
    return (dfx_rect){halved(rect.x0, times), halved(rect.y0, times), halved(rect.x1 - 1, times) + 1,
                      halved(rect.y1 - 1, times) + 1};
}

static dfx_rect finer(dfx_rect rect, int32_t times) {
    int32_t scale = 1 << times;
    return (dfx_rect){rect.x0 * scale, rect.y0 * scale, rect.x1 * scale, rect.y1 * scale};
}

static dfx_rect square_at(int32_t x, int32_t z) {
    return (dfx_rect){x, z, x + 1, z + 1};
}

static void visit(dfx_cache *cache, int32_t level, dfx_rect tiles, uint64_t since, dfx_tile_visitor visitor,
                  void *user) {
    int32_t shift = shift_of(cache, level);
    const int32_t region[4] = {tiles.x0, tiles.y0 + shift, tiles.x1 - 1, tiles.y1 - 1 + shift};
    dfx_field_visit_tiles(cache->field, region, since, visitor, user);
}

/* ---- What is lacking */

/* A bit for each of a page's squares that `tiles` touches, in rows of four. */
static uint16_t squares_under(int32_t detail, int32_t x, int32_t z, dfx_rect tiles) {
    int32_t above = dfx_max(detail - BLOCK_LEVEL, 0);
    dfx_rect page = finer(square_at(x, z), above);
    dfx_rect part = dfx_rect_move(dfx_rect_intersect(page, coarser(tiles, detail - above)), -page.x0, -page.y0);
    uint32_t columns = (1u << part.x1) - (1u << part.x0);
    return (uint16_t)(columns * 0x1111 & ((1u << 4 * part.y1) - (1u << 4 * part.y0)));
}

static void note_lacking(dfx_cache *cache, int32_t level, dfx_rect tiles) {
    dfx_cache_level *own = &cache->levels[level];
    dfx_rect pages = dfx_rect_intersect(coarser(tiles, detail_of(level)), own->window);
    for (int32_t z = pages.y0; z < pages.y1; z++) {
        for (int32_t x = pages.x0; x < pages.x1; x++) {
            dfx_cache_page_at(cache, level, x, z)->lacking |= squares_under(detail_of(level), x, z, tiles);
            own->may_lack = true;
        }
    }
}

typedef struct noter {
    dfx_cache *cache;
    int32_t level;
} noter;

static void note_tile(void *user, int32_t x, int32_t z) {
    const noter *work = user;
    note_lacking(work->cache, work->level, square_at(x, z - shift_of(work->cache, work->level)));
}

/* The pages' tiles, and those of their borders. */
static void note_pages(dfx_cache *cache, int32_t level, dfx_rect pages) {
    if (dfx_rect_is_empty(pages)) {
        return;
    }
    dfx_rect tiles = dfx_rect_grow(finer(pages, detail_of(level)), 1);
    if (cache->info.tiles <= FEW_TILES) {
        visit(cache, level, tiles, 0, note_tile, &(noter){cache, level});
    } else {
        note_lacking(cache, level, tiles);
    }
}

void dfx_cache_move_window(dfx_cache *cache, int32_t level, dfx_rect window) {
    dfx_cache_level *own = &cache->levels[level];
    if (memcmp(&own->window, &window, sizeof window) == 0) {
        return;
    }
    dfx_rect kept = dfx_rect_intersect(own->window, window);
    dfx_cache_crop(cache, level, kept);
    own->window = window;
    if (dfx_rect_is_empty(kept)) {
        note_pages(cache, level, window);
        return;
    }
    note_pages(cache, level, (dfx_rect){window.x0, window.y0, window.x1, kept.y0});
    note_pages(cache, level, (dfx_rect){window.x0, kept.y1, window.x1, window.y1});
    note_pages(cache, level, (dfx_rect){window.x0, kept.y0, kept.x0, kept.y1});
    note_pages(cache, level, (dfx_rect){kept.x1, kept.y0, window.x1, kept.y1});
}

void dfx_cache_doubt_all(dfx_cache *cache) {
    for (int32_t level = 0; level < cache->level_count; level++) {
        note_pages(cache, level, cache->levels[level].window);
        cache->levels[level].may_be_wrong = true;
    }
    /* Where only the tiles that there are have been noted, those that have gone must be too. */
    for (int32_t i = 1; cache->info.tiles <= FEW_TILES && i < cache->end; i++) {
        const dfx_cache_slot *slot = &cache->slots[i];
        if (dfx_cache_holds_tracks(slot)) {
            note_lacking(cache, slot->level,
                         dfx_rect_grow(finer(square_at(slot->x, slot->z), detail_of(slot->level)), 1));
        }
    }
}

/* ---- Copying a tile */

/* The reduced tile starts at (x, z) of the page, counted from the corner of its border. */
static dfx_result write_page(copier *work, int32_t level, int32_t page_x, int32_t page_z, int32_t x, int32_t z) {
    dfx_cache *cache = work->cache;
    int32_t side = DFX_TILE_CELLS >> detail_of(level);
    dfx_rect part =
        dfx_rect_intersect((dfx_rect){0, 0, side, side}, (dfx_rect){-x, -z, DFX_PAGE_SIDE - x, DFX_PAGE_SIDE - z});
    dfx_cache_slot *slot = dfx_cache_find(cache, level, page_x, page_z);
    if ((!slot || slot->snowfall != cache->info.snowfall) && dfx_page_part_is_flat(&work->reduced, side, part) &&
        (!slot || dfx_page_part_is_flat(slot->texels, DFX_PAGE_SIDE, dfx_rect_move(part, x, z)))) {
        return DFX_OK;
    }
    if (!slot) {
        DFX_TRY(dfx_cache_claim(cache, level, page_x, page_z, &slot));
    }
    if (slot->snowfall != cache->info.snowfall) {
        dfx_page_refill(slot->texels, cache->info.snowfall - slot->snowfall);
        slot->snowfall = cache->info.snowfall;
    }
    bool differs = dfx_page_write(slot->texels, x + part.x0, z + part.y0, &work->reduced, side, part);
    if (differs && slot->due == DFX_NOT_DUE) {
        cache->work_left -= PAGE_WORK;
        cache->due++;
    }
    if (differs && slot->due < DFX_DUE_WHEN_FILLED) {
        slot->due = work->is_filling || detail_of(level) == 0 ? DFX_DUE_WHEN_FILLED : DFX_DUE_IN_TURN;
    }
    cache->work_left -= 1 + dfx_rect_area(part) / TEXELS_A_WORK;
    return DFX_OK;
}

static dfx_result write_level(copier *work, int32_t detail, int32_t x, int32_t z) {
    int32_t level = work->first_level + detail;
    dfx_rect pages =
        dfx_rect_intersect(coarser(dfx_rect_grow(square_at(x, z), 1), detail), work->cache->levels[level].window);
    if (dfx_rect_is_empty(pages)) {
        return DFX_OK;
    }
    dfx_page_reduce_tile(&work->tile, detail, &work->sums, &work->reduced);
    int32_t tiles = 1 << detail; /* along a page */
    int32_t side = DFX_TILE_CELLS / tiles;
    for (int32_t page_z = pages.y0; page_z < pages.y1; page_z++) {
        for (int32_t page_x = pages.x0; page_x < pages.x1; page_x++) {
            DFX_TRY(write_page(work, level, page_x, page_z, (x - page_x * tiles) * side + 1,
                               (z - page_z * tiles) * side + 1));
        }
    }
    return DFX_OK;
}

/* `details` has a bit for each level. */
static dfx_result copy_tile(copier *work, int32_t x, int32_t z, uint32_t details, bool has_tracks) {
    work->tile.peak = 0;
    work->sums.level = 0;
    work->cache->work_left -= has_tracks ? TILE_WORK : FLAT_TILE_WORK;
    if (has_tracks) {
        DFX_TRY(dfx_field_read_tile(work->cache->field, x, z + shift_of(work->cache, work->first_level), &work->tile));
    }
    for (int32_t detail = 0; detail < DFX_CACHE_LEVELS; detail++) {
        DFX_TRY(details >> detail & 1 ? write_level(work, detail, x, z) : DFX_OK);
    }
    return DFX_OK;
}

static void put_off(copier *work, dfx_rect tiles) {
    for (int32_t level = work->first_level; level < work->first_level + DFX_CACHE_LEVELS; level++) {
        note_lacking(work->cache, level, tiles);
        work->cache->levels[level].may_be_wrong = true;
    }
}

/* Far changes leave some of the work for near ones, and all leave some for filling. */
static void follow_change(void *user, int32_t x, int32_t z) {
    copier *work = user;
    dfx_cache *cache = work->cache;
    z -= shift_of(cache, work->first_level);
    bool is_near = !dfx_rect_is_empty(dfx_rect_intersect(square_at(x, z), cache->levels[0].window));
    bool has_time = cache->work_left > (is_near ? DFX_UPDATE_WORK / 4 : DFX_UPDATE_WORK / 2);
    if (has_time && work->result == DFX_OK) {
        work->result = copy_tile(work, x, z, work->details, true);
    }
    if (!has_time || work->result != DFX_OK) {
        put_off(work, square_at(x, z));
    }
}

/* The tile under a foot changes in every frame, but each coarser level is sent only once in a round of turns. */
dfx_result dfx_cache_follow_changes(dfx_cache *cache, bool complete) {
    bool is_for_all = complete || cache->turn == 1 || cache->info.revision - cache->coarse_revision > FEW_CHANGES;
    uint64_t since = is_for_all ? cache->coarse_revision : cache->revision;
    cache->revision = cache->info.revision;
    cache->coarse_revision = is_for_all ? cache->revision : cache->coarse_revision;
    if (since == cache->revision) {
        return DFX_OK;
    }
    if (cache->revision - since > MOST_CHANGES) {
        dfx_cache_doubt_all(cache);
        return DFX_OK;
    }
    copier work;
    start_copier(&work, cache, false);
    work.details = is_for_all ? ALL_LEVELS : 1;
    dfx_rect tiles = is_for_all ? finer(cache->levels[DFX_CACHE_LEVELS - 1].window, DFX_CACHE_LEVELS - 1)
                                : dfx_rect_grow(cache->levels[0].window, 1);
    for (work.first_level = 0; work.first_level < cache->level_count; work.first_level += DFX_CACHE_LEVELS) {
        visit(cache, work.first_level, tiles, since, follow_change, &work);
    }
    return work.result;
}

/* ---- Filling. A set of a block's tiles has a bit for each, in rows. */

static uint64_t tiles_in(dfx_rect block, dfx_rect tiles) {
    dfx_rect part = dfx_rect_move(dfx_rect_intersect(block, tiles), -block.x0, -block.y0);
    uint64_t rows = UINT64_MAX >> BLOCK * (BLOCK - (part.y1 - part.y0)) << BLOCK * part.y0;
    return ((1u << part.x1) - (1u << part.x0)) * UINT64_C(0x0101010101010101) & rows;
}

/* The tiles that a level lacks, which it then no longer notes. */
static uint64_t take_lacking(dfx_cache *cache, int32_t level, dfx_rect block) {
    int32_t detail = detail_of(level);
    dfx_rect pages = dfx_rect_intersect(coarser(block, detail), cache->levels[level].window);
    uint64_t lacking = 0;
    for (int32_t z = pages.y0; z < pages.y1 && cache->levels[level].may_lack; z++) {
        for (int32_t x = pages.x0; x < pages.x1; x++) {
            dfx_cache_page *page = dfx_cache_page_at(cache, level, x, z);
            uint16_t taken = page->lacking ? page->lacking & squares_under(detail, x, z, block) : 0;
            page->lacking ^= taken;
            lacking |= taken ? tiles_in(block, finer(square_at(x, z), detail)) : 0;
        }
    }
    return lacking;
}

static void add_to_set(void *user, int32_t x, int32_t z) {
    *(uint64_t *)user |= UINT64_C(1) << ((uint32_t)z % BLOCK * BLOCK + (uint32_t)x % BLOCK);
}

static bool has_pages_near(dfx_cache *cache, int32_t level, dfx_rect block) {
    dfx_rect pages =
        dfx_rect_intersect(coarser(dfx_rect_grow(block, 1), detail_of(level)), cache->levels[level].window);
    bool any = false;
    for (int32_t z = pages.y0; z < pages.y1; z++) {
        for (int32_t x = pages.x0; x < pages.x1; x++) {
            any = any || dfx_cache_find(cache, level, x, z);
        }
    }
    return any;
}

static dfx_result fill_block(copier *work, int32_t block_x, int32_t block_z) {
    dfx_cache *cache = work->cache;
    dfx_rect block = finer(square_at(block_x, block_z), BLOCK_LEVEL);
    uint64_t tracks = 0;
    visit(cache, work->first_level, block, 0, add_to_set, &tracks);
    cache->work_left -= BLOCK_WORK;
    uint64_t wanted[DFX_CACHE_LEVELS];
    uint64_t any = 0;
    for (int32_t detail = 0; detail < DFX_CACHE_LEVELS; detail++) {
        int32_t level = work->first_level + detail;
        wanted[detail] = take_lacking(cache, level, block);
        bool may_erase = wanted[detail] && cache->levels[level].may_be_wrong && has_pages_near(cache, level, block);
        wanted[detail] &= may_erase ? UINT64_MAX : tracks;
        any |= wanted[detail];
    }
    for (int32_t i = 0; i < BLOCK * BLOCK && any >> i; i++) {
        uint32_t details = 0;
        for (int32_t detail = 0; detail < DFX_CACHE_LEVELS; detail++) {
            details |= (uint32_t)(wanted[detail] >> i & 1) << detail;
        }
        dfx_result result =
            details ? copy_tile(work, block.x0 + i % BLOCK, block.y0 + i / BLOCK, details, tracks >> i & 1) : DFX_OK;
        if (result != DFX_OK) {
            put_off(work, block);
            return result;
        }
    }
    return DFX_OK;
}

static dfx_result fill_page(copier *work, int32_t level, int32_t x, int32_t z) {
    const dfx_cache_page *page = dfx_cache_page_at(work->cache, level, x, z);
    for (int32_t square = 0; page->lacking >> square && work->cache->work_left > 0; square++) {
        if (page->lacking >> square & 1) {
            dfx_rect blocks = coarser(finer(square_at(x, z), detail_of(level)), BLOCK_LEVEL);
            DFX_TRY(fill_block(work, blocks.x0 + square % 4, blocks.y0 + square / 4));
        }
    }
    return DFX_OK;
}

/* In rings round the window's middle. */
static dfx_result fill_level(copier *work, int32_t level) {
    dfx_cache_level *own = &work->cache->levels[level];
    for (int32_t inset = (own->window.x1 - own->window.x0) / 2; inset >= 0; inset--) {
        dfx_rect ring = dfx_rect_grow(own->window, -inset);
        for (int32_t z = ring.y0; z < ring.y1; z++) {
            int32_t step = z == ring.y0 || z == ring.y1 - 1 ? 1 : ring.x1 - 1 - ring.x0;
            for (int32_t x = ring.x0; x < ring.x1; x += step) {
                DFX_TRY(fill_page(work, level, x, z));
            }
        }
        if (work->cache->work_left <= 0) {
            return DFX_OK;
        }
    }
    own->may_lack = own->may_be_wrong = false;
    return DFX_OK;
}

dfx_result dfx_cache_fill(dfx_cache *cache) {
    copier work;
    start_copier(&work, cache, true);
    for (int32_t detail = 0; detail < DFX_CACHE_LEVELS; detail++) {
        for (work.first_level = 0; work.first_level < cache->level_count; work.first_level += DFX_CACHE_LEVELS) {
            int32_t level = work.first_level + detail;
            DFX_TRY(cache->levels[level].may_lack && cache->work_left > 0 ? fill_level(&work, level) : DFX_OK);
        }
    }
    return DFX_OK;
}

static void count_tile(void *user, int32_t x, int32_t z) {
    (void)x;
    (void)z;
    ++*(double *)user;
}

int32_t dfx_cache_guess_reach(dfx_cache *cache, const int32_t tile[2]) {
    int32_t room = cache->max_rows * DFX_ATLAS_COLUMNS - cache->map.pages;
    dfx_rect near = dfx_rect_grow(square_at(tile[0], tile[1]), DFX_MOST_REACH / 2);
    double count = 0;
    visit(cache, 0, near, 0, count_tile, &count);
    double density = count / (double)dfx_rect_area(near);
    int32_t reach = DFX_MOST_REACH;
    for (; reach > DFX_LEAST_REACH && count > 0; reach--) {
        double pages = 0;
        for (int32_t detail = 0; detail < DFX_CACHE_LEVELS; detail++) {
            double tiles_a_page = density * (1 << 2 * detail);
            double in_window = (2 * reach + 1) * (2 * reach + 1) * tiles_a_page;
            double tiles = in_window < cache->info.tiles ? in_window : cache->info.tiles;
            /* A tile also shows in the borders of the pages round it. */
            pages += tiles / (tiles_a_page > 0.75 ? tiles_a_page : 0.75);
        }
        if (pages < 0.9 * room) {
            break;
        }
    }
    return reach;
}
