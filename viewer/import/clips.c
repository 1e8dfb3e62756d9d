/* Clips as Assimp gives them, with straight lines between keys. */
#include "base/memory.h"
#include "import/job.h"

#include <string.h>

static model_track *add_track(model_clip *clip, int node, track_target target, unsigned key_count, int width) {
    APPEND(clip->tracks, clip->track_count,
           (model_track){.node = node,
                         .target = target,
                         .key_count = (int)key_count,
                         .width = width,
                         .times = allocate((int)key_count, sizeof(float)),
                         .values = allocate((int)key_count, (size_t)width * sizeof(float))});
    return &clip->tracks[clip->track_count - 1];
}

static void add_vectors(model_clip *clip, int node, track_target target, const struct aiVectorKey *keys,
                        unsigned count) {
    model_track *track = count ? add_track(clip, node, target, count, 3) : NULL;
    for (unsigned i = 0; i < count; i++) {
        track->times[i] = (float)keys[i].mTime;
        memcpy(&track->values[3 * i], &keys[i].mValue, 3 * sizeof(float));
    }
}

static void add_channel(model_clip *clip, int node, const struct aiNodeAnim *channel) {
    add_vectors(clip, node, TRACK_TRANSLATION, channel->mPositionKeys, channel->mNumPositionKeys);
    add_vectors(clip, node, TRACK_SCALE, channel->mScalingKeys, channel->mNumScalingKeys);
    const unsigned count = channel->mNumRotationKeys;
    model_track *track = count ? add_track(clip, node, TRACK_ROTATION, count, 4) : NULL;
    for (unsigned i = 0; i < count; i++) {
        const struct aiQuaternion turn = channel->mRotationKeys[i].mValue;
        track->times[i] = (float)channel->mRotationKeys[i].mTime;
        glm_quat_init(&track->values[4 * i], turn.x, turn.y, turn.z, turn.w);
    }
}

/* The channel is named "NODE*MESH", and each key lists only the targets that have a key at its time. */
static void add_morph_channel(const import_job *job, model_clip *clip, const struct aiMeshMorphAnim *channel) {
    struct aiString name = channel->mName;
    name.data[strcspn(name.data, "*")] = 0;
    const int node = find_node(job, name.data);
    int width = 0;
    for (int i = 0; i < job->made->part_count; i++) {
        const int targets = model_part_mesh(job->made, i)->morph_count;
        width = job->made->parts[i].node == node && targets > width ? targets : width;
    }
    model_track *track =
        width && channel->mNumKeys ? add_track(clip, node, TRACK_WEIGHTS, channel->mNumKeys, width) : NULL;
    for (int i = 0; track && i < track->key_count; i++) {
        const struct aiMeshMorphKey *key = &channel->mKeys[i];
        float *weights = &track->values[i * width];
        track->times[i] = (float)key->mTime;
        if (i > 0) {
            memcpy(weights, weights - width, (size_t)width * sizeof *weights);
        }
        for (unsigned slot = 0; slot < key->mNumValuesAndWeights; slot++) {
            if (key->mValues[slot] < (unsigned)width) {
                weights[key->mValues[slot]] = (float)key->mWeights[slot];
            }
        }
    }
}

static model_clip import_clip(const import_job *job, const struct aiAnimation *source) {
    const float tick = source->mTicksPerSecond > 0 ? (float)(1 / source->mTicksPerSecond) : 0.04f;
    model_clip clip = {.name = format_text("%s", source->mName.data), .duration = (float)source->mDuration * tick};
    for (unsigned i = 0; i < source->mNumChannels; i++) {
        const int node = find_node(job, source->mChannels[i]->mNodeName.data);
        if (node >= 0) {
            add_channel(&clip, node, source->mChannels[i]);
        }
    }
    for (unsigned i = 0; i < source->mNumMorphMeshChannels; i++) {
        add_morph_channel(job, &clip, source->mMorphMeshChannels[i]);
    }
    for (int i = 0; i < clip.track_count; i++) {
        for (int key = 0; key < clip.tracks[i].key_count; key++) {
            clip.tracks[i].times[key] *= tick;
        }
    }
    return clip;
}

void import_clips(import_job *job) {
    for (unsigned i = 0; i < job->source->mNumAnimations; i++) {
        APPEND(job->made->clips, job->made->clip_count, import_clip(job, job->source->mAnimations[i]));
    }
}
