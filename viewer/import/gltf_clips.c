/* A glTF file's clips, read from the file itself: Assimp drops their step and spline curves. */
#include "base/memory.h"
#include "import/job.h"

#include <string.h>

static track_curve curve_of(const cJSON *sampler) {
    const char *name = gltf_text(sampler, "interpolation", "");
    return strcmp(name, "STEP") == 0 ? CURVE_STEP : strcmp(name, "CUBICSPLINE") == 0 ? CURVE_CUBIC : CURVE_LINEAR;
}

static bool add_track(import_job *job, model_clip *clip, const cJSON *sampler, int node, track_target target) {
    static const int widths[] = {[TRACK_TRANSLATION] = 3, [TRACK_ROTATION] = 4, [TRACK_SCALE] = 3, [TRACK_WEIGHTS] = 1};
    gltf_numbers times = {0}, values = {0};
    const bool read = gltf_read(job->asset, gltf_child(sampler, "input"), 1, &times) &&
                      gltf_read(job->asset, gltf_child(sampler, "output"), widths[target], &values);
    model_track track = {node, target, curve_of(sampler), times.count, .times = times.values, .values = values.values};
    const int each_key = track.curve == CURVE_CUBIC ? 3 : 1;
    track.width = read ? values.count * values.width / (times.count * each_key) : 0;
    APPEND(clip->tracks, clip->track_count, track);
    if (!read) {
        return false;
    }
    clip->duration = fmaxf(clip->duration, times.values[times.count - 1]);
    return (target == TRACK_WEIGHTS ? track.width > 0 : track.width == widths[target]) ||
           fail(job->why, "it is damaged: the clip \"%.80s\" has %d values for %d keys.", clip->name, values.count,
                times.count);
}

static bool add_channel(import_job *job, model_clip *clip, const cJSON *channel, const gltf_list *samplers) {
    static const char *const paths[] = {[TRACK_TRANSLATION] = "translation",
                                        [TRACK_ROTATION] = "rotation",
                                        [TRACK_SCALE] = "scale",
                                        [TRACK_WEIGHTS] = "weights"};
    const cJSON *target = gltf_child(channel, "target"), *index = gltf_child(target, "node");
    const int node = cJSON_IsNumber(index) ? find_gltf_node(job, index->valueint) : -1;
    for (int i = 0; node >= 0 && i < COUNT_OF(paths); i++) {
        if (strcmp(gltf_text(target, "path", ""), paths[i]) == 0) {
            return add_track(job, clip, gltf_item(samplers, gltf_child(channel, "sampler")), node, (track_target)i);
        }
    }
    return true;
}

bool import_gltf_clips(import_job *job) {
    model *made = job->made;
    bool sound = true;
    const cJSON *source = NULL;
    cJSON_ArrayForEach (source, job->asset->animations) {
        const char *name = gltf_text(source, "name", "");
        model_clip clip = {.name = *name ? format_text("%s", name) : format_text("%d", made->clip_count)};
        const gltf_list samplers = gltf_list_of(gltf_child(source, "samplers"));
        const cJSON *channel = NULL, *channels = gltf_child(source, "channels");
        cJSON_ArrayForEach (channel, channels) {
            sound = sound && add_channel(job, &clip, channel, &samplers);
        }
        free(samplers.items);
        APPEND(made->clips, made->clip_count, clip);
    }
    return sound;
}
