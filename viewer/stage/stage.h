/* A scene made ready to play: its models loaded, and every object placed and posed at a time. No OpenGL here. */
#ifndef VIEWER_STAGE_H
#define VIEWER_STAGE_H

#include "base/problem.h"
#include "model/pose.h"
#include "scene/scene.h"
#include "stage/land.h"

/* Reads a model file into an empty model, and measures it. */
typedef bool (*model_importer)(model *made, const char *file, problem *why);

typedef struct actor {
    mat4s fit; /* the model to its size and rotation, about the object's position */
    const scene_object *object;
    const model_clip *clip;
    land *land;
    int model;          /* among the stage's */
    float stride_scale; /* metres walked for each that the model would walk unscaled */
    float stances[2];   /* the shares of a clip with a stride at which the feet pass each other */
    bool steered;       /* `motion` is set by a player, not by the scene */
    /* At the stage's time: */
    mat4s transform; /* `fit` turned to the heading; add motion.position for the world */
    pose pose;
    motion motion;
    bounds bounds; /* in the world, of all its instances */
} actor;

/* One silhouette: a styled object, or a group. */
typedef struct subject {
    char *name;
    const dfx_style *style;
    const dfx_cutout *cutout; /* NULL for none */
    float dimming;
    int *actors;
    int actor_count;
} subject;

typedef struct stage {
    const scene *scene;
    model **models;
    actor *actors; /* one for each of the scene's objects, in order */
    subject *subjects;
    int model_count, actor_count, subject_count;
    double time;
} stage;

/* The scene must outlast the stage. `import` may be NULL where there are no model files. */
bool stage_init(stage *set, const scene *world, model_importer import, problem *why);
void stage_free(stage *set);

/* Any time, in any order: a pose does not depend on the one before. */
void stage_pose(stage *set, double time);
void stage_pose_actor(actor *player, double time);

/* Loads the land round the camera, and under whatever presses, as it is posed now. */
void stage_stream(stage *set, const scene_camera *camera);

/* Round all of it, as it is posed now. */
bounds stage_subject_bounds(const stage *set, const subject *marked);

/* For stage_init. */
bool stage_find_subjects(stage *set, problem *why);

#endif
