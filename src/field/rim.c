/* A cell's share of the rim is the pressed volume, blurred, so each contact feeds only its own rim. It is then cut
 * back near the dent and its path, and made lumpy. */
#include "field/rim.h"

#include <math.h>
#include <string.h>

enum { MIN_REACH = 3, MAX_REACH = 48, FULL = INT16_MAX, CHUNK = 32768, DEEP_CUT_STEPS = 200 };

typedef struct planes {
    dfx_cell_rect rect;
    int32_t count;
    int16_t *surface;
    int16_t *packed;
    int16_t *target;
    int16_t *cut;     /* how far each cell went down */
    int16_t *weights; /* each cell's share of the rim */
    int16_t *near;    /* FULL inside the dent, falling away outside; later the room for rim */
    int16_t *spare;
} planes;

typedef struct volumes {
    int64_t cut;
    int64_t below_level; /* the part of it that can pack; old rims are only pushed aside */
    int16_t deepest_cut;
} volumes;

/* In chunks whose sums fit 32 bits, which vectorise better. */
static int64_t sum_of(const int16_t *values, int32_t count) {
    int64_t total = 0;
    for (int32_t first = 0; first < count; first += CHUNK) {
        int32_t sum = 0;
        for (int32_t i = first; i < dfx_min(first + CHUNK, count); i++) {
            sum += values[i];
        }
        total += sum;
    }
    return total;
}

typedef struct rim_size {
    int32_t reach; /* in cells */
    float height;  /* in steps: about that of its crest, where nothing crowds it */
} rim_size;

/* The unit direction of a sweep over the ground; all zero for what comes from above. */
typedef struct heading {
    double x;
    double z;
} heading;

static heading heading_of(const double motion[3]) {
    double length = sqrt(motion[0] * motion[0] + motion[2] * motion[2]);
    bool travels = length >= 0.01 && length >= 0.3 * fabs(motion[1]);
    return travels ? (heading){motion[0] / length, motion[2] / length} : (heading){0, 0};
}

static bool is_sweeping(heading way) {
    return way.x != 0 || way.z != 0;
}

static double width_across(const int16_t *dents, dfx_cell_rect rect, heading way) {
    double least = HUGE_VAL;
    double most = -HUGE_VAL;
    for (int32_t z = 0; z < rect.rows; z++) {
        const int16_t *row = dents + z * rect.columns;
        int32_t end = dfx_end_of_set(row, rect.columns);
        const int32_t columns[2] = {dfx_first_set(row, end), end - 1};
        for (int i = 0; end > 0 && i < 2; i++) {
            double aside = columns[i] * way.z - z * way.x;
            least = aside < least ? aside : least;
            most = aside > most ? aside : most;
        }
    }
    return most >= least ? most - least + 1 : 0;
}

static double reach_of(const dfx_material *material, double section) {
    return fmax(fmin(1 + material->rim_width * sqrt(section / material->cell_steps), MAX_REACH), MIN_REACH);
}

int32_t dfx_rim_most_cells(const dfx_material *material, dfx_cell_rect rect, const double motion[3]) {
    heading way = heading_of(motion);
    /* No shape inside a rectangle has more area for each cell of its edge. */
    double cells = 0.5 * dfx_cell_rect_area(rect) / (rect.columns + rect.rows);
    if (is_sweeping(way)) {
        cells = fmin(3 * cells, 0.2 * (rect.columns * fabs(way.z) + rect.rows * fabs(way.x)));
    }
    return (int32_t)reach_of(material, cells * material->depth_steps * (1 - material->compaction));
}

/* Follows the dent's volume for each cell of its edge. That of a groove is taken from its cross-section, so that the
 * length of a piece, and with it the frame rate, does not matter. */
static rim_size size_rim(const dfx_material *material, const dfx_target *target, heading way) {
    int32_t count = dfx_cell_rect_area(target->rect);
    int32_t row = target->rect.columns;
    const int16_t *restrict offsets = target->offsets;
    int16_t *restrict dents = target->spare[1];
    int32_t edges = 1;
    for (int32_t i = 0; i < count; i++) {
        dents[i] = dfx_min16(offsets[i], 0);
    }
    for (int32_t i = 0; i < count - row; i++) {
        bool inside = offsets[i] < 0;
        edges += (int16_t)((inside != (offsets[i + 1] < 0)) + (inside != (offsets[i + row] < 0)));
    }
    double section = (double)-sum_of(dents, count) / edges;
    if (is_sweeping(way)) {
        /* The first bound is for runners with a wide gap between them. */
        section = fmin(3 * section, -0.2 * dfx_plane_lowest(dents, count, 0) * width_across(dents, target->rect, way));
    }
    section *= 1 - material->compaction;
    double reach = reach_of(material, section);
    return (rim_size){(int32_t)reach, (float)(1 + 4 * section / reach)};
}

static volumes cut_dent(const planes *work) {
    int16_t *restrict surface = work->surface;
    int16_t *restrict cut = work->cut;
    int16_t *restrict below_level = work->spare;
    const int16_t *restrict target = work->target;
    int16_t deepest = 0;
    for (int32_t i = 0; i < work->count; i++) {
        int16_t lowered = dfx_min16(surface[i], target[i]);
        cut[i] = (int16_t)(surface[i] - lowered);
        below_level[i] = (int16_t)(dfx_min16(surface[i], 0) - dfx_min16(lowered, 0));
        deepest = dfx_max16(deepest, cut[i]);
        surface[i] = lowered;
    }
    return (volumes){sum_of(cut, work->count), sum_of(below_level, work->count), deepest};
}

/* The radius is that of a disc with the same spread. */
static dfx_cut measure_cut(const planes *work, dfx_cell_rect bitten, volumes pressed) {
    int64_t sums[2] = {0};
    int64_t squares = 0;
    for (int32_t z = 0; z < bitten.rows; z++) {
        const int16_t *row = work->cut + dfx_cell_rect_index(work->rect, bitten.x, bitten.z + z);
        for (int32_t x = 0; x < bitten.columns; x++) {
            sums[0] += (int64_t)row[x] * x;
            sums[1] += (int64_t)row[x] * z;
            squares += (int64_t)row[x] * (x * x + z * z);
        }
    }
    double volume = fmax((double)pressed.cut, 1);
    const double mean[2] = {(double)sums[0] / volume, (double)sums[1] / volume};
    double spread = fmax((double)squares / volume - mean[0] * mean[0] - mean[1] * mean[1], 0);
    return (dfx_cut){pressed.cut,
                     {bitten.x + mean[0] + 0.5, bitten.z + mean[1] + 0.5},
                     (float)sqrt(2 * spread + 1.0 / 3),
                     pressed.deepest_cut};
}

/* Extends the dent ahead and behind. A rim that fell there would be pressed again, by an amount that depends on the
 * frame rate, or would rib the groove. */
static void extend_along_path(const planes *work, heading way, int32_t reach) {
    int16_t *restrict near = work->near;
    int16_t *restrict before = work->spare;
    for (int32_t done = 0; done < reach;) {
        int32_t step = dfx_min(2 * done + 2, reach - done);
        int32_t x = (int32_t)floor(way.x * step + 0.5);
        int32_t z = (int32_t)floor(way.z * step + 0.5);
        int32_t gap = dfx_max(z * work->rect.columns + x, -z * work->rect.columns - x);
        memcpy(before, near, (size_t)work->count * sizeof *near);
        for (int32_t i = gap; i < work->count; i++) {
            near[i] = dfx_max16(near[i], before[i - gap]);
        }
        for (int32_t i = gap; i < work->count; i++) {
            near[i - gap] = dfx_max16(near[i - gap], before[i]);
        }
        done += step;
    }
}

/* FULL inside the dent. Its edge is graded, or the rim would show the steps of the grid. */
static void outline_dent(const planes *work) {
    int16_t *restrict near = work->near;
    const int16_t *restrict target = work->target;
    int16_t inside = (int16_t)(1 - dfx_plane_lowest(target, work->count, 0) / 8);
    int16_t gain = (int16_t)(FULL / inside);
    for (int32_t i = 0; i < work->count; i++) {
        near[i] = (int16_t)(dfx_min16((int16_t)-dfx_min16(target[i], 0), inside) * gain);
    }
}

/* Replaces `near` with how readily each cell takes rim: not at all in a dent, and most a little way outside. */
static void find_room(const dfx_material *material, const planes *work, rim_size size) {
    dfx_plane_blur(work->near, work->spare, work->rect, size.reach);
    dfx_material_noise(material, work->rect, work->spare);
    int16_t *restrict near = work->near;
    int16_t *restrict shares = work->spare;
    const int16_t *restrict packed = work->packed;
    const int16_t *restrict surface = work->surface;
    const int16_t *restrict target = work->target;
    int16_t variation = (int16_t)(material->roughness * (FULL / 2.0f) / DFX_NOISE_PEAK);
    for (int32_t i = 0; i < work->count; i++) {
        int16_t is_free = (int16_t)((packed[i] == 0) & (target[i] > surface[i]));
        int16_t clearance = (int16_t)(dfx_max16((int16_t)(FULL * 9 / 20 - near[i]), 0) * 2);
        int16_t lumps = (int16_t)(FULL / 2 + shares[i] * variation);
        shares[i] = (int16_t)((int16_t)(clearance * lumps >> 16) * is_free);
    }
    float per_height = 1 / size.height;
    for (int32_t i = 0; i < work->count; i++) {
        /* The supply will thin out with the square of the distance, which alone would make a narrow rim. */
        float thinning = sqrtf((float)near[i] * (1 / 512.0f) + 0.25f);
        /* A heap sheds what lands on it, as on the inside of a bend. */
        float heap = (float)dfx_max16(surface[i], 0) * per_height;
        near[i] = (int16_t)((float)shares[i] / (thinning * (1 + heap * heap)));
    }
}

static void weigh(const planes *work, int32_t reach, int16_t deepest_cut) {
    int16_t *restrict weights = work->weights;
    const int16_t *restrict cut = work->cut;
    const int16_t *restrict room = work->near;
    int16_t gain = (int16_t)(FULL / dfx_max(deepest_cut, 1));
    for (int32_t i = 0; i < work->count; i++) {
        weights[i] = (int16_t)(cut[i] * gain);
    }
    dfx_plane_blur(weights, work->spare, work->rect, reach);
    for (int32_t i = 0; i < work->count; i++) {
        /* The supply's last traces would not show. */
        int16_t supply = dfx_max16((int16_t)(weights[i] - FULL / 2048), 0);
        weights[i] = (int16_t)(supply * room[i] >> 16);
    }
}

/* Shares `volume` out by weight, and replaces each weight with what the cell gained. Under a shallow cut, fractions of
 * a step are dithered, or a slow sweep would make no rim; elsewhere that noise would only cost memory. No cell rises by
 * more than `limit`, so a dent with hardly any loose ground round it makes no spikes. */
static void heap_rim(const planes *work, double volume, float limit) {
    const uint16_t golden_ratio = 40503; /* in 16 bits */
    const uint16_t stride = limit < DEEP_CUT_STEPS * 2 ? golden_ratio : 0;
    int16_t *restrict weights = work->weights;
    int16_t *restrict surface = work->surface;
    int64_t total = sum_of(weights, work->count);
    float scale = total > 0 ? (float)(volume / (double)total) : 0;
    uint16_t dither = stride ? (uint16_t)dfx_hash((uint64_t)total) : INT16_MAX;
    for (int32_t i = 0; i < work->count; i++) {
        dither = (uint16_t)(dither + stride);
        int16_t gain = (int16_t)(dfx_minf((float)weights[i] * scale, limit) + (float)dither * (1 / 65536.0f));
        weights[i] = dfx_min16(gain, (int16_t)(DFX_MAX_OFFSET - surface[i]));
        surface[i] = (int16_t)(surface[i] + weights[i]);
    }
}

dfx_result dfx_displace(dfx_patch *patch, const dfx_press *press, const dfx_target *target, dfx_cell_rect bitten,
                        dfx_cut *cut, dfx_rim *result) {
    const dfx_material *material = press->material;
    heading way = heading_of(press->stroke.motion);
    rim_size size = size_rim(material, target, way);
    size.reach = dfx_min(size.reach, press->most_rim_cells);
    dfx_cell_rect rect = dfx_cell_rect_grow(bitten, size.reach);
    int32_t count = dfx_cell_rect_area(rect);
    int16_t *memory = dfx_patch_scratch(patch, DFX_RIM_PLANES * (size_t)count * sizeof *memory);
    planes work = {.rect = rect,
                   .count = count,
                   .surface = memory,
                   .packed = memory + count,
                   .target = memory + 2 * count,
                   .cut = memory + 3 * count,
                   .weights = memory + 4 * count,
                   .near = memory + 5 * count,
                   .spare = memory + 6 * count};
    DFX_TRY(dfx_patch_read(patch, rect, work.surface, work.packed));
    dfx_plane_fill(work.target, count, DFX_CLEAR);
    dfx_plane_copy(work.target, rect, target->offsets, target->rect,
                   dfx_cell_rect_intersect(dfx_cell_rect_grow(bitten, 1), target->rect));

    int16_t lowest = dfx_plane_lowest(work.surface, count, 0);
    volumes pressed = cut_dent(&work);
    if (cut) {
        *cut = measure_cut(&work, bitten, pressed);
    }
    outline_dent(&work);
    if (is_sweeping(way)) {
        extend_along_path(&work, way, size.reach);
    }
    find_room(material, &work, size);
    weigh(&work, size.reach, pressed.deepest_cut);
    double loose = (double)pressed.cut - (double)pressed.below_level * material->compaction;
    heap_rim(&work, loose, (float)dfx_min(2 * pressed.deepest_cut, DFX_MAX_OFFSET));
    int16_t highest = 0;
    for (int32_t i = 0; i < count; i++) {
        work.cut[i] |= work.weights[i];
        highest = dfx_max16(highest, work.surface[i]);
    }
    *result = (dfx_rim){rect, work.surface, dfx_plane_bounds(work.cut, rect), highest - lowest,
                        pressed.cut - sum_of(work.weights, count)};
    return DFX_OK;
}
