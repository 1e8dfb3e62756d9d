/* Where the figure's joints lie at rest, in metres. Its mesh and its poses are both built on these. */
#ifndef SUPPORT_FIGURE_SKELETON_H
#define SUPPORT_FIGURE_SKELETON_H

#define HIP_X 0.115f
#define HIP_Y 0.76f
#define KNEE_Y 0.44f
#define ANKLE_Y 0.12f
#define HEEL_Z (-0.09f) /* the sole's ends, about which the foot rolls */
#define TOE_Z 0.21f
#define WAIST_Y 0.86f
#define NECK_Y 1.27f
#define SHOULDER_X 0.215f
#define SHOULDER_Y 1.17f
#define ELBOW_X 0.28f
#define ELBOW_Y 0.95f

#endif
