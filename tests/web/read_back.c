/* Prints the settings that copied text holds: read_back SCENE_TEXT FIELD INDEX [FIELD INDEX]...
 * Each line has a value as the viewer reads it from the scene, then as the copied C has it, which the test
 * links in as `paste`. */
#include "reader/reader.h"
#include "tuning.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void paste(tunable *item);

int main(int count, char **words) {
    static problem why;
    scene world;
    stage set;
    tuning tuned;
    if (!scene_read(&world, "copied.json", words[1], strlen(words[1]), &why) || !stage_init(&set, &world, NULL, &why)) {
        tell("%s", why.text);
        return 1;
    }
    tuning_init(&tuned, &set, (view_settings){0});
    const tunable *from_json = &tuned.items[1];
    /* C has no field for these two. */
    tunable from_c = {.kind = from_json->kind, .unlit = from_json->unlit, .both_sides = from_json->both_sides};
    paste(&from_c);
    for (int i = 2; i + 1 < count; i += 2) {
        const int index = (int)strtol(words[i + 1], NULL, 10);
        printf("%.6g %.6g\n", tunable_get(from_json, words[i], index), tunable_get(&from_c, words[i], index));
    }
    return 0;
}
