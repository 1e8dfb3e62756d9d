#include "app/report.h"

#include "base/memory.h"

#include <cjson/cJSON.h>
#include <string.h>

bool report_check(const stage *set, problem *why) {
    if (set->subject_count > DFX_MAX_MEASURED) {
        return fail(why, "--report: the scene has %d subjects, and the limit for a report is %d.", set->subject_count,
                    DFX_MAX_MEASURED);
    }
    for (int i = 0; i < set->subject_count; i++) {
        for (int earlier = 0; earlier < i; earlier++) {
            if (strcmp(set->subjects[i].name, set->subjects[earlier].name) == 0) {
                return fail(why, "%s.name: two subjects are named \"%s\", so --report cannot tell them apart.",
                            set->actors[set->subjects[i].actors[0]].object->source, set->subjects[i].name);
            }
        }
    }
    return true;
}

static void add_subjects(renderer *drawer, cJSON *subjects) {
    for (int i = 0; i < drawer->stage->subject_count; i++) {
        dfx_visibility seen = {.size = sizeof seen};
        cJSON *entry = cJSON_AddObjectToObject(subjects, drawer->stage->subjects[i].name);
        if (dfx_gl_get_visibility(drawer->fx, (uint32_t)i + 1, &seen) == DFX_OK && seen.pixels > 0) {
            cJSON_AddNumberToObject(entry, "hidden", round(seen.hidden * 1e7) / 1e7);
        } else {
            cJSON_AddNullToObject(entry, "hidden");
        }
    }
}

static void add_probes(const renderer *drawer, cJSON *probes) {
    const scene *world = drawer->stage->scene;
    for (int i = 0; i < world->probe_count; i++) {
        cJSON *entry = cJSON_CreateObject();
        const double dent = snow_dent_at(&drawer->snow, world->probes[i].point) * world->units_per_meter;
        cJSON_AddNumberToObject(entry, "dent", round(dent * 1e6) / 1e6);
        cJSON_AddItemToArray(probes, entry);
    }
}

bool report_write(renderer *drawer, outputs *files, const char *file, problem *why) {
    if (dfx_gl_wait(drawer->fx) != DFX_OK) {
        return fail(why, "%s", dfx_gl_message(drawer->fx));
    }
    cJSON *report = cJSON_CreateObject();
    add_subjects(drawer, cJSON_AddObjectToObject(report, "subjects"));
    add_probes(drawer, cJSON_AddArrayToObject(report, "probes"));
    char *json = cJSON_Print(report);
    cJSON_Delete(report);
    if (!json) {
        out_of_memory();
    }
    char *text = format_text("%s\n", json);
    const bool written = outputs_write(files, file, text, strlen(text), why);
    free(text);
    cJSON_free(json);
    return written;
}
