/* A reindeer, and its walk. */
#include "base/memory.h"
#include "demos/winter.h"
#include "model/sculpt.h"

enum { LEGS = 4, WALK_KEYS = 32 };

#define BONE 0.475f /* each of a leg's two */
#define HIP_HEIGHT 0.92f
#define STANCE 0.64f /* the share of a stride for which a hoof is down */
#define COAT 0xb89870
#define PALE 0xe0d4c0

static int add_node(model *made, int parent, vec3s translation) {
    model_node node = {parent, .translation = translation, .scale = VEC3(1, 1, 1), .rotation = glms_quat_identity()};
    node.rest = node_matrix(&node);
    return APPEND(made->nodes, made->node_count, node);
}

static sculptor sculpt_at(model *made, int node, uint32_t tone) {
    sculptor tool = sculpt_mesh(made, (model_material){0});
    made->parts[made->part_count - 1].node = node;
    tool.color = rgb(tone);
    tool.dye = tone == COAT;
    return tool;
}

static void add_antler(sculptor *tool, float side) {
    static const float beam[][3] = {
        {0.05f, 0.5f, 0.3f}, {0.14f, 0.68f, 0.16f}, {0.25f, 0.9f, 0.12f}, {0.22f, 1.1f, 0.3f}};
    for (int i = 0; i + 1 < COUNT_OF(beam); i++) {
        const vec3s from = VEC3(side * beam[i][0], beam[i][1], beam[i][2]);
        const vec3s to = VEC3(side * beam[i + 1][0], beam[i + 1][1], beam[i + 1][2]);
        const vec3s fork = glms_vec3_lerp(from, to, 0.55f);
        sculpt_rod(tool, from, to, 0.022f - 0.004f * (float)i, 0.018f - 0.005f * (float)i, 6);
        sculpt_rod(tool, fork, glms_vec3_add(fork, VEC3(0.03f * side, 0.12f, i < 2 ? 0.2f : -0.14f)), 0.014f, 0.005f,
                   6);
    }
}

static void add_head(model *made, int neck, bool has_antlers) {
    sculptor tool = sculpt_at(made, neck, COAT);
    sculpt_ball(&tool, placement(VEC3(0, 0.43f, 0.37f), VEC3(15, 0, 0), VEC3(0.18f, 0.19f, 0.27f)), 12, 0);
    sculpt_rod(&tool, VEC3(0, 0.42f, 0.42f), VEC3(0, 0.36f, 0.62f), 0.075f, 0.05f, 10);
    for (int side = -1; side <= 1; side += 2) {
        const float x = (float)side;
        sculpt_ball(&tool, placement(VEC3(0.13f * x, 0.52f, 0.28f), VEC3(0, 0, -55 * x), VEC3(0.06f, 0.16f, 0.03f)), 8,
                    0);
    }
    tool.dye = 0;
    tool.color = rgb(PALE);
    sculpt_rod(&tool, VEC3(0, -0.05f, -0.03f), VEC3(0, 0.42f, 0.31f), 0.17f, 0.085f, 12);
    tool.color = rgb(0x241c18);
    sculpt_ball(&tool, placement(VEC3(0, 0.36f, 0.62f), UPRIGHT, VEC3(0.1f, 0.09f, 0.07f)), 8, 0);
    sculpt_ball(&tool, placement(VEC3(0, 0.47f, 0.43f), UPRIGHT, VEC3(0.17f, 0.035f, 0.035f)), 8, 0);
    tool.color = rgb(0xb49c78);
    for (int side = -1; has_antlers && side <= 1; side += 2) {
        add_antler(&tool, (float)side);
    }
}

static void add_body(model *made) {
    sculptor tool = sculpt_at(made, 0, COAT);
    sculpt_ball(&tool, placement(VEC3(0, 0.97f, 0), VEC3(88, 0, 0), VEC3(0.42f, 0.46f, 0.48f)), 16, 1.6f);
    sculpt_ball(&tool, placement(VEC3(0, 1, 0.33f), UPRIGHT, VEC3(0.42f, 0.56f, 0.5f)), 12, 0);
    tool.dye = 0;
    tool.color = rgb(PALE);
    sculpt_ball(&tool, placement(VEC3(0, 0.98f, -0.5f), UPRIGHT, VEC3(0.3f, 0.34f, 0.24f)), 12, 0);
    sculpt_ball(&tool, placement(VEC3(0, 1.09f, -0.63f), VEC3(40, 0, 0), VEC3(0.08f, 0.18f, 0.07f)), 8, 0);
}

/* Returns the hip's node; the knee's is the next. */
static int add_leg(model *made, vec3s hip_position) {
    const int hip = add_node(made, 0, hip_position), knee = add_node(made, hip, VEC3(0, -BONE, 0));
    sculptor tool = sculpt_at(made, hip, COAT);
    sculpt_rod(&tool, VEC3(0, 0, 0), VEC3(0, -BONE, 0), 0.1f, 0.04f, 10);
    sculpt_ball(&tool, placement(VEC3(0, -0.02f, 0), UPRIGHT, VEC3(0.2f, 0.34f, 0.26f)), 8, 0);
    tool = sculpt_at(made, knee, 0x54402e);
    sculpt_ball(&tool, placement(VEC3(0, 0, 0), UPRIGHT, VEC3(0.085f, 0.1f, 0.085f)), 8, 0);
    sculpt_rod(&tool, VEC3(0, 0, 0), VEC3(0, 0.07f - BONE, 0), 0.036f, 0.028f, 8);
    sculpt_rod(&tool, VEC3(0, 0.08f - BONE, 0), VEC3(0, -BONE, 0), 0.03f, 0.052f, 8);
    made->feet[made->foot_count++] = (model_foot){knee, .radius = 0.055f, .length = BONE + 0.02f};
    return hip;
}

/* Turns about X, by one angle for each key. */
static void add_track(model_clip *walk, int node, const float angles[WALK_KEYS + 1]) {
    model_track track = {node,
                         TRACK_ROTATION,
                         CURVE_LINEAR,
                         WALK_KEYS + 1,
                         4,
                         allocate(WALK_KEYS + 1, sizeof(float)),
                         allocate(WALK_KEYS + 1, sizeof(versor))};
    for (int key = 0; key <= WALK_KEYS; key++) {
        track.times[key] = (float)key / WALK_KEYS;
        track.values[4 * key] = sinf(angles[key] / 2);
        track.values[4 * key + 3] = cosf(angles[key] / 2);
    }
    APPEND(walk->tracks, walk->track_count, track);
}

/* A hoof that is down moves back as fast as the deer goes on, so it stays in its print. `bend` is 1 for a hock, which
 * points back, and -1 for a knee. */
static void add_steps(model_clip *walk, int hip, float lead, float bend) {
    float thighs[WALK_KEYS + 1], shins[WALK_KEYS + 1];
    for (int key = 0; key <= WALK_KEYS; key++) {
        const float phase = fmodf((float)key / WALK_KEYS + lead, 1), swing = fmaxf(phase - STANCE, 0) / (1 - STANCE);
        const float ahead = DEER_STRIDE * (STANCE / 2 - phase + glm_smoothstep(0.08f, 0.92f, swing));
        const float down = HIP_HEIGHT - 0.05f - 0.26f * sqrtf(fmaxf(sinf(GLM_PIf * swing), 0));
        const float fold = bend * acosf(fminf(hypotf(ahead, down) / (2 * BONE), 1));
        thighs[key] = atan2f(-ahead, down) + fold;
        shins[key] = -2 * fold;
    }
    add_track(walk, hip, thighs);
    add_track(walk, hip + 1, shins);
}

static void build_deer(model *made, bool has_antlers) {
    add_node(made, -1, VEC3(0, 0, 0));
    add_body(made);
    const int neck = add_node(made, 0, VEC3(0, 1.05f, 0.45f));
    add_head(made, neck, has_antlers);
    model_clip walk = {format_text("walk"), .duration = 1};
    float nods[WALK_KEYS + 1];
    for (int key = 0; key <= WALK_KEYS; key++) {
        nods[key] = (has_antlers ? 0.1f : 0.3f) + 0.06f * sinf(4 * GLM_PIf * (float)key / WALK_KEYS);
    }
    add_track(&walk, neck, nods);
    for (int leg = 0; leg < LEGS; leg++) {
        const bool is_front = leg % 2;
        const int hip = add_leg(made, VEC3(leg < 2 ? 0.12f : -0.12f, HIP_HEIGHT, is_front ? 0.38f : -0.38f));
        add_steps(&walk, hip, 1 - (float)leg / LEGS, is_front ? -1 : 1);
    }
    APPEND(made->clips, made->clip_count, walk);
    made->size = VEC3(0.5f, DEER_HEIGHT, 1.8f);
}

void build_stag(model *made) {
    build_deer(made, true);
}

void build_hind(model *made) {
    build_deer(made, false);
}
