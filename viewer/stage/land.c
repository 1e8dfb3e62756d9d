#include "stage/land.h"

#include "base/memory.h"
#include "model/sculpt.h"

#include <depthfx/terrain.h>

enum { MESH_SIDE = LAND_SAMPLES + 2 /* with a skirt that hides the cracks between levels */, MOST_LEVELS = 16 };

#define SPLIT_DISTANCE 0.8f /* in sides of a chunk */
#define FOOTING 2.0f        /* metres round one who does not look round */

land *land_create(const scene_land *source, model *made) {
    land *terrain = allocate(1, sizeof *terrain);
    terrain->source = source;
    terrain->model = made;
    for (int i = 0; i < MAX_LAND_CHUNKS; i++) {
        sculpt_mesh(made, (model_material){0});
        made->meshes[i].reach = bounds_around(VEC3(0, source->size.y / 2, 0), glms_vec3_scale(source->size, 0.5f));
    }
    made->size = source->size;
    made->dye = source->paint ? made->dye : rgb(0x80786c);
    return terrain;
}

/* From the land's middle; its heights are those of all the land. */
static bounds box_of(const land *terrain, land_square square) {
    const vec3s whole = terrain->source->size;
    const vec3s size = VEC3(ldexpf(whole.x, -square.level), whole.y, ldexpf(whole.z, -square.level));
    const vec3s least = VEC3((float)square.column * size.x - whole.x / 2, 0, (float)square.row * size.z - whole.z / 2);
    return (bounds){least, glms_vec3_add(least, size)};
}

static bool is_too_coarse(const land *terrain, land_square square, const land_visitor *visitors, int count) {
    const bounds box = box_of(terrain, square);
    const float side = fmaxf(bounds_size(box).x, bounds_size(box).z);
    for (int i = 0; i < count && side > LAND_QUADS * terrain->source->finest && square.level < MOST_LEVELS; i++) {
        const vec3s at = visitors[i].position;
        const float across = fmaxf(fmaxf(box.min.x - at.x, at.x - box.max.x), 0);
        const float along = fmaxf(fmaxf(box.min.z - at.z, at.z - box.max.z), 0);
        if (hypotf(across, along) < (visitors[i].looks_round ? SPLIT_DISTANCE * side : FOOTING)) {
            return true;
        }
    }
    return false;
}

/* Level by level, so that with too many visitors all of them lose the same detail. */
static int choose_squares(const land *terrain, const land_visitor *visitors, int count, land_square *squares) {
    int chosen = 1;
    squares[0] = (land_square){0};
    for (int level = 0; level < MOST_LEVELS; level++) {
        for (int i = 0; i < chosen && chosen + 3 <= MAX_LAND_CHUNKS; i++) {
            const land_square whole = squares[i];
            if (whole.level != level || !is_too_coarse(terrain, whole, visitors, count)) {
                continue;
            }
            for (int quarter = 0; quarter < 4; quarter++) {
                squares[quarter ? chosen++ : i] =
                    (land_square){level + 1, 2 * whole.column + quarter % 2, 2 * whole.row + quarter / 2};
            }
        }
    }
    return chosen;
}

static void empty_chunk(land *terrain, int index) {
    model_mesh *mesh = &terrain->model->meshes[index];
    free(mesh->vertices);
    free(mesh->indices);
    *mesh = (model_mesh){.reach = mesh->reach, .revision = ++terrain->model->revision};
    terrain->chunks[index].is_loaded = false;
}

static int inside_skirt(int index) {
    return index + (index == 0) - (index == MESH_SIDE - 1);
}

static void load_chunk(land *terrain, int index, land_square square) {
    const scene_land *source = terrain->source;
    const bounds box = box_of(terrain, square);
    const vec3s quad = glms_vec3_divs(bounds_size(box), LAND_QUADS);
    float heights[MESH_SIDE][MESH_SIDE];
    for (int row = 0; row < MESH_SIDE; row++) {
        for (int column = 0; column < MESH_SIDE; column++) {
            heights[row][column] =
                source->height(source, box.min.x + quad.x * (float)(column - 1), box.min.z + quad.z * (float)(row - 1));
        }
    }
    empty_chunk(terrain, index);
    land_chunk *chunk = &terrain->chunks[index];
    chunk->square = square;
    chunk->is_loaded = true;
    sculptor tool = {.model = terrain->model, .mesh = index, .color = rgb(0xffffff), .dye = source->paint ? 0 : 1};
    for (int i = 0; i < MESH_SIDE * MESH_SIDE; i++) {
        const int wide_row = MESH_SIDE - 1 - i / MESH_SIDE, wide_column = i % MESH_SIDE;
        const int row = inside_skirt(wide_row);
        const int column = inside_skirt(wide_column);
        vec3s point =
            VEC3(box.min.x + quad.x * (float)(column - 1), heights[row][column], box.min.z + quad.z * (float)(row - 1));
        const vec3s normal = glms_vec3_normalize(VEC3((heights[row][column - 1] - heights[row][column + 1]) / quad.x, 2,
                                                      (heights[row - 1][column] - heights[row + 1][column]) / quad.z));
        chunk->heights[row - 1][column - 1] = point.y;
        tool.color = source->paint ? source->paint(point, normal) : tool.color;
        point.y -= row != wide_row || column != wide_column ? quad.x + quad.z : 0;
        sculpt_vertex(&tool, point, normal);
        sculpt_last_vertex(&tool)->uv[0] = 1; /* where a blanket has is_top */
    }
    sculpt_grid(&tool, MESH_SIDE, MESH_SIDE);
}

static bool same_square(land_square a, land_square b) {
    return a.level == b.level && a.column == b.column && a.row == b.row;
}

void land_stream(land *terrain, const land_visitor *visitors, int count) {
    land_square missing[MAX_LAND_CHUNKS];
    int left = choose_squares(terrain, visitors, count, missing);
    for (int i = 0; i < MAX_LAND_CHUNKS; i++) {
        int found = 0;
        while (terrain->chunks[i].is_loaded && found < left &&
               !same_square(missing[found], terrain->chunks[i].square)) {
            found++;
        }
        if (terrain->chunks[i].is_loaded && found < left) {
            missing[found] = missing[--left];
        } else if (terrain->chunks[i].is_loaded) {
            empty_chunk(terrain, i);
        }
    }
    for (int i = 0; left > 0; i++) {
        if (!terrain->chunks[i].is_loaded) {
            load_chunk(terrain, i, missing[--left]);
        }
    }
}

bool land_lay(const land *terrain, vec3s position, unsigned since, dfx_field *field) {
    bool sound = true;
    for (int i = 0; sound && i < MAX_LAND_CHUNKS; i++) {
        const land_chunk *chunk = &terrain->chunks[i];
        if (terrain->model->meshes[i].revision <= since) {
            continue;
        }
        const bounds box = box_of(terrain, chunk->square);
        const dfx_height_map map = {
            .size = sizeof map,
            .columns = LAND_SAMPLES,
            .rows = LAND_SAMPLES,
            .position = {(double)position.x + box.min.x, position.y, (double)position.z + box.min.z},
            .spacing = {bounds_size(box).x / LAND_QUADS, bounds_size(box).z / LAND_QUADS},
            .heights = chunk->heights[0],
            .part = (uint64_t)i + 1};
        sound = (chunk->is_loaded ? dfx_field_set_height_map(field, &map) : dfx_field_remove_part(field, map.part)) ==
                DFX_OK;
    }
    return sound;
}
