/* Writes the finer levels of a cache's layer map anew, for coat.gdshaderinc. The library's texels have the taper at a
 * brink in their thickness, which suits a mesh that ends where they do. On a game's own meshes their grid would show.
 * So a texel here has: the share of the depth before any taper, the distance in cells to where the layer ends, the
 * gradient of that, and the ground's height. */
#include "ground.h"
#include "survey.h"

#include <math.h>
#include <stdlib.h>

enum { LEVEL_PAGES = DFX_MAP_SIDE * DFX_MAP_SIDE, BARE_CELLS = 2 /* along a brink */, HALF_SIGN = 0x8000 };

/* A point this many steps beyond the taper is in no square that the taper enters. */
static const float BEYOND_TAPER = 1.5f;
/* Over how many degrees before the steepest the field's layer thins out. */
static const float THINNING = 10;
/* Here the last of it ends at a brink, which is found more finely than a slope. */
static const float LEAST_ON_SLOPE = 0.25f;

static float slope_of(float degrees) {
    return tanf(degrees * 0.017453292f);
}

static float share_on_slope(const float slopes[2], float slope) {
    const float held = slope <= slopes[0] ? 1 : fmaxf((slopes[1] - slope) / (slopes[1] - slopes[0]), 0);
    return fmaxf(held * held * (3 - 2 * held), LEAST_ON_SLOPE);
}

/* Its angle, and 8 for each step by which it is shorter than 1. So the angle is finest where it matters most. */
static float pack_gradient(const float gradient[2]) {
    const float squared = gradient[0] * gradient[0] + gradient[1] * gradient[1];
    if (squared == 0) {
        return 8 * DFX_GRADIENT_STEPS;
    }
    return atan2f(gradient[1], gradient[0]) + 8 * roundf(fmaxf(1 - sqrtf(squared), 0) * DFX_GRADIENT_STEPS);
}

static void write_row(ground *self, const ground_survey *survey, const ground_brink *brinks, int row, float cells,
                      uint16_t *texel) {
    const int margin = (survey->side - DFX_PAGE_SIDE) / 2;
    const int first = (row + margin) * survey->side + margin;
    const float *heights = survey->own + first;
    const float slopes[2] = {slope_of(self->rules.steepest - THINNING), survey->steepest};
    const float bare = fminf(BARE_CELLS, survey->taper * cells / 4);
    dfx_terrain_grid run = survey->grid;
    run.columns = DFX_PAGE_SIDE;
    run.rows = 1;
    run.first[0] += margin * run.spacing;
    run.first[1] += (row + margin) * run.spacing;
    dfx_cover covers[DFX_PAGE_SIDE];
    for (int i = 0; i < DFX_PAGE_SIDE; i++) {
        covers[i] = (dfx_cover){.ground = (float)(survey->level + heights[i] * run.spacing), .thickness = 1};
    }
    if (self->rules.callback) {
        self->rules.callback(self, &run, covers);
    }
    for (int i = 0; i < DFX_PAGE_SIDE; i++, texel += DFX_PAGE_CHANNELS) {
        const ground_brink *brink = &brinks[first + i];
        const float height = fminf(fmaxf(heights[i] * cells, -DFX_MOST_HEIGHT), DFX_MOST_HEIGHT);
        texel[0] = dfx_page_half(covers[i].thickness * share_on_slope(slopes, survey->slopes[first + i]));
        texel[1] = dfx_page_half(brink->distance * cells - bare);
        texel[2] = dfx_page_half(pack_gradient(brink->inward));
        texel[3] = dfx_page_half(isinf(heights[i]) ? DFX_NO_GROUND : height);
    }
}

static void write_empty(uint16_t *texel) {
    const uint16_t whole = dfx_page_half(1);
    const uint16_t no_ground = dfx_page_half(DFX_NO_GROUND);
    for (int i = 0; i < DFX_PAGE_TEXELS; i++, texel += DFX_PAGE_CHANNELS) {
        texel[0] = whole;
        texel[1] = texel[2] = 0;
        texel[3] = no_ground;
    }
}

/* By the library's texels, which have heights only where there are storeys. */
static bool may_have_ground(const uint16_t *texel) {
    const uint16_t most = dfx_page_half(DFX_MOST_HEIGHT);
    for (int i = 0; i < DFX_PAGE_TEXELS; i++, texel += DFX_PAGE_CHANNELS) {
        if (texel[3] < most || texel[3] & HALF_SIGN) {
            return true;
        }
    }
    return false;
}

static void write_page(ground *self, const dfx_cache *cache, const dfx_cache_slot *slot, int storey, int level) {
    const dfx_field_info *info = &cache->info;
    const float cells = (float)(DFX_COVER_CELLS << level);
    const double spacing = cells * info->cell_size;
    const float taper = (float)(self->rules.edge_width / spacing);
    const float reach = taper + BEYOND_TAPER;
    const int margin = (int)reach + 2;
    const int side = DFX_PAGE_SIDE + 2 * margin;
    ground_survey survey = {
        .field = self->field,
        .grid = {.size = sizeof(dfx_terrain_grid),
                 .storey = (uint32_t)storey,
                 .columns = (uint32_t)side,
                 .rows = (uint32_t)side,
                 .first = {((double)slot->x * DFX_TILE_CELLS - 1 - margin) * spacing - info->origin[0],
                           ((double)slot->z * DFX_TILE_CELLS - 1 - margin) * spacing - info->origin[2]},
                 .spacing = spacing},
        .level = cache->map.level * info->cell_size - info->origin[1],
        .side = side,
        .storeys = (int)info->storeys,
        .depth = (float)(info->depth / spacing),
        .steepest = slope_of(self->rules.steepest),
        .taper = taper};
    uint16_t *texels = (uint16_t *)slot->texels;
    const bool has_ground = may_have_ground(texels) && ground_survey_take(&survey);
    ground_brink *brinks = has_ground ? malloc((size_t)side * (size_t)side * sizeof *brinks) : NULL;
    if (brinks) {
        ground_find_brinks(&survey, reach, brinks);
        for (int row = 0; row < DFX_PAGE_SIDE; row++) {
            write_row(self, &survey, brinks, row, cells, texels + row * DFX_PAGE_SIDE * DFX_PAGE_CHANNELS);
        }
    } else {
        write_empty(texels);
    }
    free(brinks);
    free(survey.heights);
}

void ground_write_coat(ground *self, const dfx_cache *cache) {
    for (int32_t page = 0; page < cache->map.pages && !isnan(cache->map.level); page++) {
        const int index = page / LEVEL_PAGES;
        const int upper = index - DFX_MAP_LEVELS;
        const int level = upper < 0 ? index : upper % DFX_STOREY_MAP_LEVELS;
        if (cache->slots[1 + page].changed && level < DFX_STOREY_MAP_LEVELS) {
            write_page(self, cache, &cache->slots[1 + page], upper < 0 ? 0 : 1 + upper / DFX_STOREY_MAP_LEVELS, level);
        }
    }
}

void ground_doubt_a_page(dfx_cache *cache, ground_doubt *doubt) {
    if (doubt->left == 0 || cache->map.pages == 0) {
        return;
    }
    doubt->left--;
    const int32_t page = doubt->turn;
    doubt->turn = doubt->left > 0 ? (page + 1) % (DFX_MAP_LEVELS * LEVEL_PAGES) : 0;
    cache->slots[1 + page].is_stale = true;
    /* The storeys over one place must agree on their numbers. */
    const int32_t storey_pages = DFX_STOREY_MAP_LEVELS * LEVEL_PAGES;
    for (int32_t upper = DFX_MAP_LEVELS * LEVEL_PAGES + page; page < storey_pages && upper < cache->map.pages;
         upper += storey_pages) {
        cache->slots[1 + upper].is_stale = true;
    }
    cache->map.stale = cache->map.pages;
}

void ground_doubt_coat(ground *self, uint64_t revision, uint64_t new_revision) {
    for (int view = 0; view < DFX_GROUND_VIEWS; view++) {
        if (self->caches[view] && self->caches[view]->map.revision == revision) {
            self->caches[view]->map.revision = new_revision;
            self->doubts[view].left = DFX_MAP_LEVELS * LEVEL_PAGES;
        }
    }
}
