/* The figure's walk and idle. Feet are placed first, and each leg is then bent to reach its foot. */
#include "figure.h"
#include "figure_skeleton.h"

#include <cglm/cglm.h>
#include <string.h>

#define STANCE 0.56f      /* of a cycle, with the foot on the ground */
#define HEEL_STRIKE 0.09f /* until then the foot rolls down about its heel */
#define TOE_OFF 0.36f     /* from then it rolls up about its toe */
#define LEG_BONE (HIP_Y - KNEE_Y)

typedef struct foot_place {
    float y, z;  /* of the ankle */
    float pitch; /* radians, toe down */
} foot_place;

static foot_place planted_foot(float phase) {
    const float z = FIGURE_STRIDE * (STANCE / 2 - phase) - 0.04f;
    const float landing = glm_max(1 - phase / HEEL_STRIKE, 0);
    const float leaving = glm_max((phase - TOE_OFF) / (STANCE - TOE_OFF), 0);
    const float pitch = 0.65f * leaving * leaving - 0.3f * landing;
    const float pivot = pitch < 0 ? HEEL_Z : TOE_Z;
    return (foot_place){ANKLE_Y * cosf(pitch) + pivot * sinf(pitch),
                        z + pivot + ANKLE_Y * sinf(pitch) - pivot * cosf(pitch), pitch};
}

static foot_place walking_foot(float phase) {
    if (phase < STANCE) {
        return planted_foot(phase);
    }
    const foot_place from = planted_foot(STANCE), to = planted_foot(0);
    const float swing = (phase - STANCE) / (1 - STANCE), eased = glm_smooth(swing);
    /* Leaves and lands at rest on the ground, which moves backwards under the body. */
    const float drift = FIGURE_STRIDE * (1 - STANCE) * (eased - swing);
    return (foot_place){glm_lerp(from.y, to.y, eased) + 0.11f * sinf(GLM_PIf * swing),
                        glm_lerp(from.z, to.z, eased) + drift, glm_lerp(from.pitch, to.pitch, eased)};
}

static void turn_about(mat4 parent, vec3 pivot, vec3 angles, mat4 joint) {
    glm_translate_to(parent, pivot, joint);
    glm_rotate_y(joint, angles[1], joint);
    glm_rotate_x(joint, angles[0], joint);
    glm_rotate_z(joint, angles[2], joint);
    glm_translate(joint, (vec3){-pivot[0], -pivot[1], -pivot[2]});
}

/* Takes the point at height `rest_y` to (y, z), and pitches about it. */
static void place_bone(float rest_y, float y, float z, float pitch, mat4 joint) {
    glm_translate_make(joint, (vec3){0, y, z});
    glm_rotate_x(joint, pitch, joint);
    glm_translate_y(joint, -rest_y);
}

static void pose_leg(foot_place foot, float hip_y, int right, mat4 *pose) {
    const float drop = hip_y - foot.y;
    const float lean = atan2f(-foot.z, drop);
    const float bend = acosf(glm_min(hypotf(drop, foot.z) / (2 * LEG_BONE), 1));
    place_bone(HIP_Y, hip_y, 0, lean - bend, pose[FIGURE_THIGH + right]);
    place_bone(ANKLE_Y, foot.y, foot.z, lean + bend, pose[FIGURE_SHIN + right]);
    place_bone(ANKLE_Y, foot.y, foot.z, foot.pitch, pose[FIGURE_FOOT + right]);
}

void figure_pose(float distance, float walking, float time, float joints[FIGURE_JOINTS][16]) {
    const float cycle = distance / FIGURE_STRIDE, idle = 1 - walking;
    const float swing = walking * cosf(2 * GLM_PIf * cycle), breath = idle * sinf(1.9f * time);
    const float sink = walking * (0.04f + 0.022f * cosf(4 * GLM_PIf * (cycle - 0.02f))) + 0.004f * breath * breath;
    mat4 pose[FIGURE_JOINTS], root;
    glm_translate_make(root, (vec3){0, -sink, 0});
    turn_about(root, (vec3){0, HIP_Y, 0}, (vec3){0, -0.08f * swing, 0}, pose[FIGURE_PELVIS]);
    turn_about(root, (vec3){0, WAIST_Y, 0}, (vec3){0.07f * walking + 0.012f * breath, 0.13f * swing, 0},
               pose[FIGURE_CHEST]);
    turn_about(pose[FIGURE_CHEST], (vec3){0, NECK_Y, 0},
               (vec3){-0.06f * walking, 0.35f * idle * sinf(0.7f * time) - 0.1f * swing, 0.02f * breath},
               pose[FIGURE_HEAD]);
    for (int right = 0; right < 2; right++) {
        const float side = right ? -1.0f : 1.0f, phase = cycle + 0.5f * (float)right;
        foot_place foot = walking_foot(phase - floorf(phase));
        foot = (foot_place){glm_lerp(ANKLE_Y, foot.y, walking), foot.z * walking, foot.pitch * walking};
        pose_leg(foot, HIP_Y - sink, right, pose);
        turn_about(pose[FIGURE_CHEST], (vec3){side * SHOULDER_X, SHOULDER_Y, 0},
                   (vec3){0.5f * side * swing, 0, 0.02f * side * breath}, pose[FIGURE_UPPER_ARM + right]);
        turn_about(pose[FIGURE_UPPER_ARM + right], (vec3){side * ELBOW_X, ELBOW_Y, 0},
                   (vec3){-0.2f - 0.25f * walking + 0.25f * side * swing, 0, 0}, pose[FIGURE_FOREARM + right]);
    }
    memcpy(joints, pose, sizeof pose);
}
