#include "stage/weather.h"

bool weather_follow(dfx_field *field, const scene_snow *described, double time) {
    if (described->weather_count == 0) {
        return true;
    }
    const scene_weather *next = described->weather, *last = next + described->weather_count - 1;
    while (next < last && next->time <= time) {
        next++;
    }
    const bool is_between = next > described->weather && next->time > time;
    const float depth = is_between
                            ? glm_lerp(next[-1].depth, next->depth, glm_percent(next[-1].time, next->time, (float)time))
                            : next->depth;
    return dfx_field_set_depth(field, depth) == DFX_OK;
}

static dfx_result make_edit(dfx_field *field, const scene_edit *edit) {
    if (edit->tool == TOOL_DIG) {
        return dfx_field_dig(field, &edit->brush, edit->depth, NULL);
    }
    if (edit->tool == TOOL_HEAP) {
        return dfx_field_heap(field, &edit->brush, edit->volume);
    }
    return edit->tool == TOOL_SMOOTH ? dfx_field_smooth(field, &edit->brush) : dfx_field_clear(field, NULL);
}

bool weather_edit(dfx_field *field, const scene_snow *described, double time, int *done) {
    for (; *done < described->edit_count && described->edits[*done].time <= (float)time; ++*done) {
        if (make_edit(field, &described->edits[*done]) != DFX_OK) {
            return false;
        }
    }
    return true;
}
