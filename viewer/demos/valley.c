/* A square kilometre that streams: a herd comes down through drifts to the mud by a stream, beside a road. */
#include "base/memory.h"
#include "base/random.h"
#include "demos/demos.h"
#include "demos/props.h"
#include "demos/winter.h"

enum { ROUTE_KEYS = 160, DEER = 11 };

#define SIDE 1024.0f
#define WALKING_SPEED 1.15f

static float lattice_value(int32_t x, int32_t z) {
    uint32_t hash = (uint32_t)x * 0x9e3779b1u + (uint32_t)z * 0x85ebca77u;
    hash = (hash ^ hash >> 15) * 0xc2b2ae3du;
    return (float)((hash ^ hash >> 13) & 0xffff) / 32767.5f - 1;
}

/* From -1 to 1, with bumps about `size` across. The lattice is turned, so that it lines up with nothing else. */
static float noise(float x, float z, float size) {
    const float u = (0.8f * x + 0.6f * z) / size + size, v = (0.8f * z - 0.6f * x) / size;
    const int32_t column = (int32_t)floorf(u), row = (int32_t)floorf(v);
    const float across = glm_smooth(u - (float)column), along = glm_smooth(v - (float)row);
    return glm_lerp(glm_lerp(lattice_value(column, row), lattice_value(column + 1, row), across),
                    glm_lerp(lattice_value(column, row + 1), lattice_value(column + 1, row + 1), across), along);
}

/* The X of the valley's middle, of its stream and of its road. */
static float middle_at(float z) {
    return 40 * (cosf(z / 130) - 1);
}

static float stream_at(float z) {
    return middle_at(z) - 9.5f + 3.2f * sinf(z / 9 + 2.4f) + 3 * sinf(z / 31);
}

static float road_at(float z) {
    return middle_at(z) + 9.3f + 5 * sinf(z / 19 - 0.6f);
}

static float crags(float x, float z) {
    float sum = 0, weight = 1;
    for (int octave = 0; octave < 5; octave++) {
        const float ridge = 1 - fabsf(noise(x, z, 230 * powf(0.47f, (float)octave)));
        sum += weight * ridge * ridge;
        weight *= 0.3f + 0.22f * ridge;
    }
    return sum;
}

/* The water stands at 0. */
static float height_at(float x, float z) {
    const float from_stream = fabsf(x - stream_at(z)) + 0.7f * noise(x, z, 4);
    const float open = glm_smoothstep(2.5f, 12, fabsf(x - road_at(z))) * glm_smoothstep(4, 16, from_stream);
    const float banks = -0.5f + 0.6f * glm_smoothstep(0.3f, 3, from_stream) + 0.6f * glm_smoothstep(2, 12, from_stream);
    const float outwards = hypotf(x - middle_at(z), 0.8f * fmaxf(fabsf(z) - 150, 0));
    const float foothills = glm_smoothstep(14, 130, outwards) * (12 + 6 * noise(x, z, 47));
    const float mountains = glm_smoothstep(50, 330, outwards);
    return banks + open * (0.5f + 0.6f * noise(x, z, 13)) + foothills +
           (mountains > 0 ? mountains * 72 * crags(x, z) : 0);
}

static float land_height(const scene_land *source, float x, float z) {
    (void)source;
    return height_at(x, z);
}

static color paint_ground(vec3s point, vec3s normal) {
    const color soil = color_mix(rgb(0x4c4034), rgb(0x6c6048), 0.5f + 0.5f * noise(point.x, point.z, 2.5f));
    const color rock = color_mix(rgb(0x4c4c54), rgb(0x7c7876), 0.5f + 0.5f * noise(point.x, point.y * 4, 21));
    return color_mix(rock, soil, glm_smoothstep(0.85f, 0.97f, normal.y));
}

/* The wind blows along X, and heaps long drifts with a steeper lee. */
static float drifts_at(float x, float z) {
    const float wave = (x + 0.35f * z) / 0.62f + 3.4f * noise(x, z, 4.5f);
    const float crest = 0.5f + 0.5f * sinf(wave + 0.7f * sinf(wave));
    return 0.27f + 0.05f * noise(x, z, 1.9f) + 0.68f * crest * glm_smoothstep(-0.7f, 0.5f, noise(x, z, 8));
}

/* Drifts and ragged edges are left out where the grid is too coarse to show them. */
static void cover_point(float x, float z, float spacing, dfx_cover *cover) {
    const float sharp = 1 - glm_smoothstep(0.5f, 2, spacing), low = 1 - glm_smoothstep(1.5f, 4, cover->ground);
    const float ragged = sharp > 0 ? sharp * (0.6f * noise(x, z, 1.7f) + 0.35f * noise(x, z, 0.55f)) : 0;
    const float from_stream = fabsf(x - stream_at(z)) + ragged + noise(x, z, 6), from_road = fabsf(x - road_at(z));
    const float ploughed = low * (1 - glm_smoothstep(1.6f, 2.2f, from_road + 0.15f * ragged));
    const float bank = low * (1 - glm_smoothstep(0, 0.9f, fabsf(from_road - 2.5f)));
    const float wheels = 1 - glm_smoothstep(0.05f, 0.55f, fabsf(from_road - 0.75f));
    const float drifts = glm_lerp(0.5f, sharp > 0 ? drifts_at(x, z) : 0, sharp);
    const float snow = glm_lerp(0.17f, drifts, glm_smoothstep(5, 8, from_stream));
    cover->thickness = glm_lerp(glm_lerp(snow, 0.72f + 0.2f * ragged, bank), 0.2f - 0.08f * wheels, ploughed);
    cover->mud = fmaxf(low * (1 - glm_smoothstep(4.2f, 5.8f, from_stream)),
                       ploughed * (0.22f + wheels * (0.5f + 0.1f * ragged)));
}

static void cover_valley(void *user, const dfx_terrain_grid *grid, dfx_cover *covers) {
    (void)user;
    for (uint32_t row = 0; row < grid->rows; row++) {
        for (uint32_t column = 0; column < grid->columns; column++) {
            cover_point((float)(grid->first[0] + column * grid->spacing), (float)(grid->first[1] + row * grid->spacing),
                        (float)grid->spacing, covers++);
        }
    }
}

static void add_land(scene *world) {
    const scene_land land = {.size = VEC3(SIDE, 200, SIDE), .finest = 1, .height = land_height, .paint = paint_ground};
    const scene_snow layer = {
        .settings = {.size = sizeof layer.settings, .cell_size = 0.02, .depth = 0.5f, .refill = 0.0004f},
        .rules = {.steepest = 42, .callback = cover_valley}};
    scene_add(world, (scene_object){.shape = SHAPE_LAND,
                                    .land = scene_keep(world, &land, 1, sizeof land),
                                    .snow = scene_keep(world, &layer, 1, sizeof layer)});
    const scene_object stream = {
        .shape = SHAPE_PLANE, .size = VEC3(160, 0, 420), .position = VEC3(-30, 0, 0), .color = rgb(0x203c48)};
    dfx_overlap *water = scene_add(world, scene_with_overlap(world, stream, DFX_OVERLAP_WATER))->overlap;
    water->distance = 0.09f;
    color_copy(rgba(0xdce8f050), water->color); /* a faint rim of ice */
    color_copy(rgba(0x587068a0), water->shallow_color);
    water->clarity = 0.4f;
    water->pattern_size = 0.25f;
}

/* Where trees grow: in stands, off the road and the stream, and below the tree line. */
static bool is_wooded(vec3s place) {
    return fabsf(place.x - road_at(place.z)) > 5 && fabsf(place.x - stream_at(place.z)) > 7 &&
           hypotf(place.x / 16, (place.z + 2) / 27) > 1 && place.y < 24 + 10 * noise(place.x, place.z, 60) &&
           noise(place.x, place.z, 26) > -0.05f;
}

static bool is_stony(vec3s place) {
    return fabsf(fabsf(place.x - stream_at(place.z)) - 1.5f) < 0.9f && hypotf(place.x + 2, place.z + 2) > 9;
}

typedef struct planting {
    void (*build)(model *made);
    bool (*suits)(vec3s place);
    int count;
    float nearest, farthest, least_scale, most_scale;
} planting;

static void plant(scene *world, planting plan, uint32_t seed) {
    scene_instance *copies = allocate(plan.count, sizeof *copies);
    for (int i = 0; i < plan.count;) {
        const float angle = random_between(&seed, 0, 2 * GLM_PIf),
                    away = random_between(&seed, plan.nearest, plan.farthest);
        const vec3s place =
            VEC3(away * sinf(angle), height_at(away * sinf(angle), away * cosf(angle)), away * cosf(angle));
        copies[i] = (scene_instance){place, random_between(&seed, 0, 360), 0};
        copies[i].scale = random_between(&seed, plan.least_scale, plan.most_scale);
        i += plan.suits(place);
    }
    scene_add(world, (scene_object){.shape = SHAPE_PROP,
                                    .build_prop = plan.build,
                                    .instances = scene_keep(world, copies, plan.count, sizeof *copies),
                                    .instance_count = plan.count});
    free(copies);
}

/* A loop over the ground at a steady pace, which is `ahead` metres past its first point at time 0. */
static path over_the_ground(scene *world, path_key *keys, float speed, float ahead) {
    keys[ROUTE_KEYS].position = keys[0].position;
    keys[0].time = -ahead / speed;
    for (int i = 0; i <= ROUTE_KEYS; i++) {
        vec3s *place = &keys[i].position;
        place->y = height_at(place->x, place->z);
        if (i > 0) {
            const vec3s last = keys[i - 1].position;
            keys[i].time = keys[i - 1].time + hypotf(place->x - last.x, place->z - last.z) / speed;
        }
    }
    return scene_keep_path(world, keys, ROUTE_KEYS + 1, true);
}

/* Each deer keeps to its own wavering line round one loop, from the drifts to the stream and back. */
static void add_herd(scene *world) {
    uint32_t seed = 5;
    for (int deer = 0; deer < DEER; deer++) {
        const float aside = 1.5f * sinf(2.4f * (float)deer), waver = random_between(&seed, 0, 6);
        path_key keys[ROUTE_KEYS + 1] = {{0}};
        for (int i = 0; i < ROUTE_KEYS; i++) {
            const float angle = 2 * GLM_PIf * (float)i / ROUTE_KEYS, out = aside + 0.35f * sinf(5 * angle + waver);
            keys[i].position = VEC3(-1.3f + (3.9f + 0.6f * out) * cosf(angle), 0,
                                    -1 + (7 + 1.1f * out) * sinf(angle) + 2 * cosf(angle));
        }
        const float tone = random_between(&seed, 0, 1);
        scene_add(world, (scene_object){.shape = SHAPE_PROP,
                                        .build_prop = deer % 3 == 0 ? build_stag : build_hind,
                                        .height = DEER_HEIGHT * (deer % 3 == 0   ? 1.08f
                                                                 : deer % 5 == 2 ? 0.68f
                                                                                 : 0.95f),
                                        .color = color_mix(rgb(0xffffff), rgb(0xc0b8b8), tone),
                                        .animation = "walk",
                                        .stride = DEER_STRIDE,
                                        .path = over_the_ground(world, keys, WALKING_SPEED, 19 - 2.2f * (float)deer),
                                        .faces_path = true,
                                        .presses = true});
    }
}

/* Down one side of the road, and back up the other. */
static path along_the_road(scene *world, float ahead) {
    path_key keys[ROUTE_KEYS + 1] = {{0}};
    for (int i = 0; i < ROUTE_KEYS; i++) {
        const float angle = 2 * GLM_PIf * (float)i / ROUTE_KEYS, z = -10 + 30 * cosf(angle);
        keys[i].position = VEC3(road_at(z) + glm_clamp(5 * sinf(angle), -0.5f, 0.5f), 0, z);
    }
    return over_the_ground(world, keys, 1.3f, ahead);
}

void demo_valley(scene *world) {
    world->background = rgb(0xd8e2f0);
    world->sky = rgb(0x5c94dc);
    world->haze = 620;
    world->light = (scene_light){VEC3(-0.85f, 0.33f, -0.12f), .sun = rgb(0xffecc4), .ambient = rgb(0xa0bce4)};
    world->camera = (scene_camera){
        VEC3(2.2f, 4.9f, 15.5f), VEC3(-0.6f, 2.9f, 0), VEC3(0, 1, 0), .fov = 52, .near = 0.3f, .far = 1600};
    world->head_start = 20;
    world->head_start_stride = 4;
    add_land(world);
    add_herd(world);
    scene_add(world, (scene_object){.name = "player",
                                    .shape = SHAPE_FIGURE,
                                    .path = along_the_road(world, 21),
                                    .faces_path = true,
                                    .presses = true});
    plant(world, (planting){build_snowy_pine, is_wooded, 70, 15, 60, 0.9f, 1.8f}, 3);
    plant(world, (planting){build_distant_pine, is_wooded, 1000, 60, 300, 1.1f, 2}, 4);
    plant(world, (planting){build_rock, is_stony, 40, 4, 60, 0.3f, 1.1f}, 5);
}
