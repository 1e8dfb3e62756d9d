/* Any bytes are either refused with their place in the file, or give a scene whose settings the library accepts. */
#include "reader/reader.h"
#include "stress/fuzz/fuzz.h"

#include <depthfx/depthfx.h>
#include <math.h>
#include <string.h>

static void check_object(const scene_object *object) {
    if (object->overlap) {
        REQUIRE(dfx_overlap_check(object->overlap, NULL) == DFX_OK);
    }
    if (object->snow) {
        dfx_field *field = NULL;
        REQUIRE(dfx_field_create(&object->snow->settings, NULL, &field) == DFX_OK);
        dfx_field_destroy(field);
    }
    for (int second = 0; second < 3 && object->path.count > 0; second++) {
        const motion now = path_motion(&object->path, second * 0.7);
        REQUIRE(glms_vec3_isvalid(now.position) && isfinite(now.heading) && isfinite(now.distance + now.walking));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size) {
    scene world;
    problem why = {""};
    if (scene_read(&world, "fuzz.json", (const char *)input, size, &why)) {
        for (int i = 0; i < world.object_count; i++) {
            check_object(&world.objects[i]);
        }
        scene_free(&world);
    } else {
        REQUIRE(strncmp(why.text, "fuzz.json:", strlen("fuzz.json:")) == 0 && world.object_count == 0);
    }
    return 0;
}
