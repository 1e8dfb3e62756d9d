#include "field/cover.h"

#include "field/cover_rules.h"

#include <math.h>
#include <string.h>

enum { CHANNELS = 4 /* of a map: thickness, snow, sand and mud */, BLOCK = DFX_COVER_BLOCK };

bool dfx_cover_varies(const dfx_field *field) {
    const dfx_cover_rules *rules = &field->terrain.rules;
    return field->terrain.cover_maps.count > 0 || rules->callback || dfx_cover_rules_apply(rules);
}

dfx_result dfx_cover_copy_map(dfx_base *base, dfx_services *services, const dfx_cover_map *map) {
    DFX_TRY(dfx_base_lay_out_map(base, services, map->columns, map->rows, map->spacing));
    DFX_TRY(dfx_check_range(services, "pixel_bytes", map->pixel_bytes, 0, 256));
    const uint8_t *const given[CHANNELS] = {map->thickness, map->snow, map->sand, map->mud};
    if (!given[0] && !given[1] && !given[2] && !given[3]) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT, "thickness, snow, sand and mud are all NULL. Pass at least one.");
    }
    size_t count = (size_t)map->columns * map->rows;
    size_t stride = map->pixel_bytes ? map->pixel_bytes : 1;
    uint8_t *samples = dfx_allocate(services, count, CHANNELS);
    if (!samples) {
        return DFX_ERROR_MEMORY;
    }
    for (size_t channel = 0; channel < CHANNELS; channel++) {
        uint8_t otherwise = channel == 0 ? UINT8_MAX : 0;
        for (size_t i = 0; i < count; i++) {
            samples[i * CHANNELS + channel] = given[channel] ? given[channel][i * stride] : otherwise;
        }
    }
    base->kind = DFX_BASE_COVER_MAP;
    base->memory = samples;
    base->bytes = count * CHANNELS;
    return DFX_OK;
}

static void make_material(dfx_field *field, uint32_t preset) {
    const dfx_material *own = &field->material;
    dfx_material *other = memset(field->terrain.materials[preset], 0, sizeof *other);
    const dfx_field_settings settings = {.preset = preset,
                                         .units_per_meter = own->units_per_meter,
                                         .cell_size = own->cell_size,
                                         .depth = (float)own->depth_setting};
    dfx_material_init(other, &field->services, &settings);
    dfx_material_build_up(other, dfx_material_built_up(own));
}

static dfx_result add_material(dfx_field *field, uint32_t preset) {
    dfx_material **other = &field->terrain.materials[preset];
    if (!*other) {
        *other = dfx_allocate(&field->services, 1, sizeof **other);
        if (!*other) {
            return DFX_ERROR_MEMORY;
        }
        make_material(field, preset);
    }
    return DFX_OK;
}

dfx_result dfx_cover_make_materials(dfx_field *field) {
    for (uint32_t preset = 0; preset < DFX_PRESETS; preset++) {
        DFX_TRY(preset != field->material.preset ? add_material(field, preset) : DFX_OK);
    }
    return DFX_OK;
}

dfx_result dfx_cover_reserve_materials(dfx_field *field) {
    bool has_others = field->terrain.materials[0] || field->terrain.materials[1];
    return has_others ? add_material(field, field->material.preset) : DFX_OK;
}

void dfx_cover_renew_materials(dfx_field *field) {
    for (uint32_t preset = 0; preset < DFX_PRESETS; preset++) {
        if (field->terrain.materials[preset]) {
            make_material(field, preset);
        }
    }
}

/* ---- A block of points */

typedef struct painting {
    const dfx_probe *probe;
    dfx_cover *covers;
    const dfx_part *painters[BLOCK * BLOCK];
} painting;

/* `x` and `z` count samples. */
static void sample_map(const dfx_base *map, double x, double z, dfx_cover *cover) {
    int32_t column = dfx_min((int32_t)x, map->columns - 2);
    int32_t row = dfx_min((int32_t)z, map->rows - 2);
    const uint8_t *before =
        (const uint8_t *)map->memory + ((size_t)row * (size_t)map->columns + (size_t)column) * CHANNELS;
    const uint8_t *after = before + map->columns * CHANNELS;
    float values[CHANNELS];
    for (int i = 0; i < CHANNELS; i++) {
        float first = (float)before[i] + (float)(before[i + CHANNELS] - before[i]) * (float)(x - column);
        float second = (float)after[i] + (float)(after[i + CHANNELS] - after[i]) * (float)(x - column);
        values[i] = (first + (second - first) * (float)(z - row)) / UINT8_MAX;
    }
    *cover = (dfx_cover){cover->ground, values[0], values[1], values[2], values[3]};
}

static void paint_map(void *user, const dfx_part *part) {
    painting *work = user;
    const dfx_probe *probe = work->probe;
    const dfx_base *map = &part->base;
    for (int32_t row = 0; row < probe->rows; row++) {
        double z = probe->first[2] + probe->spacing * row - map->position[2];
        for (int32_t column = 0; z >= map->area.low[1] && z <= map->area.high[1] && column < probe->columns; column++) {
            double x = probe->first[0] + probe->spacing * column - map->position[0];
            int32_t i = row * probe->columns + column;
            if (x >= map->area.low[0] && x <= map->area.high[0] &&
                (!work->painters[i] || work->painters[i]->number < part->number)) {
                work->painters[i] = part;
                sample_map(map, x / map->spacing[0], z / map->spacing[1], &work->covers[i]);
            }
        }
    }
}

/* A NaN becomes 0. */
static float share_of(float value) {
    return dfx_minf(dfx_maxf(value, 0), 1);
}

static void balance_shares(dfx_cover *cover, uint32_t preset) {
    float shares[DFX_PRESETS] = {share_of(cover->snow), share_of(cover->sand), share_of(cover->mud)};
    shares[preset] = 0;
    float others = shares[0] + shares[1] + shares[2];
    shares[preset] = dfx_maxf(1 - others, 0);
    float total = dfx_maxf(others, 1);
    *cover =
        (dfx_cover){cover->ground, share_of(cover->thickness), shares[0] / total, shares[1] / total, shares[2] / total};
}

/* Up to BLOCK points a side. Unless `is_whole`, only the shares are right. */
static void read_block(const dfx_field *field, int32_t storey, const dfx_probe *probe, bool is_whole,
                       dfx_cover *covers) {
    const dfx_terrain *terrain = &field->terrain;
    int32_t count = probe->columns * probe->rows;
    float grounds[BLOCK * BLOCK];
    float kept[BLOCK * BLOCK];
    painting work;
    work.probe = probe;
    work.covers = covers;
    dfx_cover_rules_survey(field, storey, probe, is_whole, grounds, kept);
    for (int32_t i = 0; i < count; i++) {
        covers[i] = (dfx_cover){.ground = grounds[i], .thickness = 1};
        work.painters[i] = NULL;
    }
    dfx_parts_visit(&terrain->cover_maps, dfx_probe_area(probe), paint_map, &work);
    if (terrain->rules.callback) {
        const dfx_terrain_grid grid = {sizeof grid,
                                       (uint32_t)storey,
                                       (uint32_t)probe->columns,
                                       (uint32_t)probe->rows,
                                       {probe->first[0] - field->origin[0], probe->first[2] - field->origin[2]},
                                       probe->spacing};
        terrain->rules.callback(terrain->rules.user, &grid, covers);
    }
    for (int32_t i = 0; i < count; i++) {
        balance_shares(&covers[i], field->material.preset);
        covers[i].ground = grounds[i];
        covers[i].thickness *= kept[i];
    }
}

/* ---- The lattice */

/* `points` counts points of the lattice. */
static void read_lattice(const dfx_field *field, int32_t storey, dfx_cell_rect points, bool is_whole,
                         dfx_cover *covers) {
    double spacing = DFX_COVER_CELLS * field->material.cell_size;
    const dfx_probe probe = {
        {points.x * spacing, field->origin[1], points.z * spacing}, spacing, points.columns, points.rows};
    read_block(field, storey, &probe, is_whole, covers);
}

static float blend(float first, float second, float share) {
    return first + (second - first) * share;
}

static dfx_cover blend_covers(dfx_cover a, dfx_cover b, float share) {
    return (dfx_cover){0, blend(a.thickness, b.thickness, share), blend(a.snow, b.snow, share),
                       blend(a.sand, b.sand, share), blend(a.mud, b.mud, share)};
}

dfx_cover dfx_cover_at(const dfx_field *field, int32_t storey, const double place[3], double thickening[2]) {
    if (!dfx_cover_varies(field)) {
        uint32_t preset = field->material.preset;
        thickening[0] = thickening[1] = 0;
        return (dfx_cover){0, 1, preset == DFX_FIELD_SNOW, preset == DFX_FIELD_SAND, preset == DFX_FIELD_MUD};
    }
    double spacing = DFX_COVER_CELLS * field->material.cell_size;
    double x = fmax(fmin(place[0] / spacing, DFX_MAX_CELL), -DFX_MAX_CELL);
    double z = fmax(fmin(place[2] / spacing, DFX_MAX_CELL), -DFX_MAX_CELL);
    const dfx_cell_rect points = {(int32_t)floor(x), (int32_t)floor(z), 2, 2};
    dfx_cover corners[4];
    read_lattice(field, storey, points, true, corners);
    const float shares[2] = {(float)(x - points.x), (float)(z - points.z)};
    dfx_cover before = blend_covers(corners[0], corners[1], shares[0]);
    dfx_cover after = blend_covers(corners[2], corners[3], shares[0]);
    float along_x =
        blend(corners[1].thickness - corners[0].thickness, corners[3].thickness - corners[2].thickness, shares[1]);
    thickening[0] = along_x * field->material.depth / spacing;
    thickening[1] = (after.thickness - before.thickness) * field->material.depth / spacing;
    return blend_covers(before, after, shares[1]);
}

/* For a grid that is finer than the lattice. */
static void blend_block(const dfx_field *field, int32_t storey, const dfx_probe *probe, dfx_cover *covers) {
    float grounds[BLOCK * BLOCK];
    float kept[BLOCK * BLOCK];
    dfx_cover_rules_survey(field, storey, probe, false, grounds, kept);
    for (int32_t i = 0; i < probe->columns * probe->rows; i++) {
        const dfx_probe point = dfx_probe_part(probe, (dfx_cell_rect){i % probe->columns, i / probe->columns, 1, 1});
        double thickening[2];
        covers[i] = dfx_cover_at(field, storey, point.first, thickening);
        covers[i].ground = grounds[i];
    }
}

void dfx_cover_read(const dfx_field *field, int32_t storey, const dfx_probe *probe, dfx_cover *covers) {
    bool is_fine = probe->spacing < 0.999 * DFX_COVER_CELLS * field->material.cell_size;
    const dfx_cell_rect whole = {0, 0, probe->columns, probe->rows};
    for (int32_t z = 0; z < probe->rows; z += BLOCK) {
        for (int32_t x = 0; x < probe->columns; x += BLOCK) {
            const dfx_cell_rect points = dfx_cell_rect_intersect(whole, (dfx_cell_rect){x, z, BLOCK, BLOCK});
            const dfx_probe part = dfx_probe_part(probe, points);
            dfx_cover block[BLOCK * BLOCK];
            if (is_fine) {
                blend_block(field, storey, &part, block);
            } else {
                read_block(field, storey, &part, true, block);
            }
            for (int32_t row = 0; row < points.rows; row++) {
                memcpy(covers + dfx_cell_rect_index(whole, x, z + row), block + row * points.columns,
                       (size_t)points.columns * sizeof *block);
            }
        }
    }
}

/* ---- Pressing */

uint32_t dfx_cover_preset(const dfx_field *field, const dfx_cover *cover) {
    const float shares[DFX_PRESETS] = {cover->snow, cover->sand, cover->mud};
    uint32_t most = field->material.preset;
    for (uint32_t preset = 0; preset < DFX_PRESETS; preset++) {
        most = shares[preset] > shares[most] ? preset : most;
    }
    return most;
}

const dfx_material *dfx_cover_material(const dfx_field *field, dfx_cell_rect rect) {
    dfx_material *const *others = field->terrain.materials;
    if (!others[0] && !others[1]) {
        return &field->material;
    }
    int32_t storey = dfx_storey_of(rect.z);
    int32_t x = rect.x + (rect.columns + DFX_COVER_CELLS) / 2;
    int32_t z = rect.z - dfx_storey_shift(storey) + (rect.rows + DFX_COVER_CELLS) / 2;
    const dfx_cell_rect point = {dfx_floor_divide(x, DFX_COVER_CELLS), dfx_floor_divide(z, DFX_COVER_CELLS), 1, 1};
    dfx_cover cover;
    read_lattice(field, dfx_min(storey, field->terrain.storeys - 1), point, false, &cover);
    uint32_t preset = dfx_cover_preset(field, &cover);
    return preset != field->material.preset && others[preset] ? others[preset] : &field->material;
}

/* `cells` lies within the imprint, and within the lattice's `points`. Both are without the storey's shift. */
static void thin_cells(const dfx_imprint *imprint, dfx_cell_rect cells, dfx_cell_rect points, const dfx_cover *covers,
                       float depth_steps) {
    int32_t samples = imprint->samples;
    int32_t width = imprint->rect.columns * samples;
    for (int32_t z = cells.z; z < cells.z + cells.rows; z++) {
        int32_t down = z - points.z * DFX_COVER_CELLS;
        const dfx_cover *before = covers + down / DFX_COVER_CELLS * points.columns;
        float lacks[BLOCK];
        for (int32_t i = 0; i < points.columns; i++) {
            float share = ((float)(down % DFX_COVER_CELLS) + 0.5f) / DFX_COVER_CELLS;
            lacks[i] = (1 - blend(before[i].thickness, before[i + points.columns].thickness, share)) * depth_steps;
        }
        int16_t *heights = imprint->heights + ((z - imprint->rect.z) * width + cells.x - imprint->rect.x) * samples;
        for (int32_t x = cells.x; x < cells.x + cells.columns; x++, heights += samples) {
            int32_t across = x - points.x * DFX_COVER_CELLS;
            const float *pair = lacks + across / DFX_COVER_CELLS;
            float share = ((float)(across % DFX_COVER_CELLS) + 0.5f) / DFX_COVER_CELLS;
            int32_t lack = (int32_t)(blend(pair[0], pair[1], share) + 0.5f);
            for (int32_t row = 0; row < samples; row++) {
                for (int32_t i = row * width; i < row * width + samples; i++) {
                    heights[i] = (int16_t)dfx_min(heights[i] + lack, DFX_CLEAR);
                }
            }
        }
    }
}

void dfx_cover_thin(const dfx_field *field, const dfx_imprint *imprint) {
    enum { SIDE = (BLOCK - 2) * DFX_COVER_CELLS };
    if (!dfx_cover_varies(field)) {
        return;
    }
    int32_t storey = dfx_storey_of(imprint->rect.z);
    dfx_imprint level = *imprint;
    level.rect.z -= dfx_storey_shift(storey);
    for (int32_t z = level.rect.z; z < level.rect.z + level.rect.rows; z += SIDE) {
        for (int32_t x = level.rect.x; x < level.rect.x + level.rect.columns; x += SIDE) {
            const dfx_cell_rect cells = dfx_cell_rect_intersect(level.rect, (dfx_cell_rect){x, z, SIDE, SIDE});
            dfx_cell_rect points = {dfx_floor_divide(x, DFX_COVER_CELLS), dfx_floor_divide(z, DFX_COVER_CELLS), 0, 0};
            points.columns = dfx_floor_divide(x + cells.columns - 1, DFX_COVER_CELLS) + 2 - points.x;
            points.rows = dfx_floor_divide(z + cells.rows - 1, DFX_COVER_CELLS) + 2 - points.z;
            dfx_cover covers[BLOCK * BLOCK];
            read_lattice(field, storey, points, true, covers);
            thin_cells(&level, cells, points, covers, field->material.depth_steps);
        }
    }
}
