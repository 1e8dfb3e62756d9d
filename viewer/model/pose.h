/* A model at one moment. */
#ifndef VIEWER_POSE_H
#define VIEWER_POSE_H

#include "model/model.h"

typedef struct pose {
    const model *model;
    mat4s *nodes;    /* node to model */
    float **weights; /* each part's morph weights */
    model_node *local;
} pose;

/* At rest. */
void pose_init(pose *posed, const model *made);
void pose_free(pose *posed);

/* The clip loops. */
void pose_play(pose *posed, const model_clip *clip, double time);

/* For a model that is_figure; see figure_pose. */
void pose_walk(pose *posed, float distance, float walking, float time);

/* Takes a joint's vertices from rest to the pose. */
mat4s pose_joint(const pose *posed, const model_joint *joint);

/* The part's vertex with its morph targets added. */
model_vertex pose_morphed(const pose *posed, int part, int vertex);

/* Where each of the part's vertices is after `transform`, for the caller to free. */
vec3s *pose_points(const pose *posed, int part, mat4s transform);

/* A box round the pose after `transform`: a quick one that may be loose, and the least one, from every vertex. */
bounds pose_bounds(const pose *posed, mat4s transform);
bounds pose_exact_bounds(const pose *posed, mat4s transform);

#endif
