#include "scene/path.h"

#define EASING 0.15 /* seconds before and after a moment over which heading and gait are averaged */

void path_measure(path_key *keys, int count) {
    bool headed = false;
    for (int i = 1; i < count; i++) {
        path_key *from = &keys[i - 1], *to = &keys[i];
        const vec3s step = glms_vec3_sub(to->position, from->position);
        const double seconds = to->time - from->time;
        const float length = seconds > 0 ? hypotf(step.x, step.z) : 0;
        if (length > 0) {
            from->heading += remainderf(atan2f(step.x, step.z) - from->heading, 2 * GLM_PIf);
            for (int earlier = 0; !headed && earlier < i; earlier++) {
                keys[earlier].heading = from->heading;
                keys[earlier].turned = from->heading * (keys[earlier].time - keys[0].time);
            }
            headed = true;
        }
        to->heading = from->heading;
        to->distance = from->distance + length;
        to->moving = from->moving + (length > 0 ? seconds : 0);
        to->turned = from->turned + from->heading * seconds;
        to->teleports = from->teleports + (seconds <= 0);
    }
}

/* The last key that is not after `time`, or else the first. */
static int key_before(const path *route, double time) {
    int low = 0, high = route->count;
    while (high - low > 1) {
        const int middle = (low + high) / 2;
        *(route->keys[middle].time <= time ? &low : &high) = middle;
    }
    return low;
}

static path_key between_keys(const path *route, double time) {
    const int low = key_before(route, time), high = low + 1;
    path_key at = route->keys[low];
    at.turned += at.heading * (time - at.time);
    if (time > at.time && high < route->count) {
        const path_key *next = &route->keys[high];
        const double part = (time - at.time) / (next->time - at.time);
        at.position = glms_vec3_lerp(at.position, next->position, (float)part);
        at.distance += part * (next->distance - at.distance);
        at.moving += part * (next->moving - at.moving);
    }
    return at;
}

static path_key on_any_lap(const path *route, double time) {
    const path_key *first = route->keys, *last = &route->keys[route->count - 1];
    const double period = last->time - first->time;
    if (!route->loops || period < 1e-3) {
        return between_keys(route, time);
    }
    const double laps = floor((time - first->time) / period), into_lap = time - first->time - laps * period;
    const double winding = 2 * GLM_PI * round((last->heading - first->heading) / (2 * GLM_PI));
    path_key at = between_keys(route, first->time + into_lap);
    at.distance += laps * last->distance;
    at.moving += laps * last->moving;
    at.turned += laps * last->turned + winding * laps * (period * (laps - 1) / 2 + into_lap);
    const int each_lap = last->teleports + !glms_vec3_eqv(first->position, last->position);
    at.teleports += (int)fmod(laps * each_lap, 1e9);
    return at;
}

motion path_motion(const path *route, double time) {
    const path_key now = on_any_lap(route, time);
    const path_key before = on_any_lap(route, time - EASING), after = on_any_lap(route, time + EASING);
    return (motion){.position = now.position,
                    .heading = (float)remainder((after.turned - before.turned) / (2 * EASING), 2 * GLM_PI),
                    .distance = (float)now.distance,
                    .walking = glm_smoothstep(0, 1, (float)((after.moving - before.moving) / (2 * EASING))),
                    .teleports = now.teleports};
}

double path_next_key_time(const path *route, double time) {
    if (route->count == 0) {
        return INFINITY;
    }
    const double start = route->keys[0].time, period = route->keys[route->count - 1].time - start;
    const double past_laps = route->loops && period >= 1e-3 ? floor((time - start) / period) * period : 0;
    const int next = time - past_laps < start ? 0 : key_before(route, time - past_laps) + 1;
    return next < route->count ? past_laps + route->keys[next].time : INFINITY;
}
