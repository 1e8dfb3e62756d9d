/* Any bytes are either refused with their place in the file, or give a scene whose settings the library accepts. */
#include "reader/reader.h"
#include "stress/dice.h"
#include "stress/fuzz/fuzz.h"

#include <ctype.h>
#include <depthfx/depthfx.h>
#include <math.h>
#include <string.h>

static bool is_in_number(uint8_t letter) {
    return isdigit(letter) || letter == '.' || letter == '-' || letter == 'e';
}

/* Changes to single bytes mostly break the JSON, so every other change puts a new number in place of a whole one. */
size_t LLVMFuzzerCustomMutator(uint8_t *input, size_t size, size_t capacity, unsigned seed) {
    dice d = {seed};
    size_t start = (size_t)dice_below(&d, (int)size + 1);
    while (start < size && !(start > 0 && isdigit(input[start]) && strchr(" ,:[", input[start - 1]))) {
        start++;
    }
    size_t end = start;
    while (end < size && is_in_number(input[end])) {
        end++;
    }
    char number[32];
    const int decades = dice_one_in(&d, 8) ? 400 : 7;
    const size_t length =
        (size_t)snprintf(number, sizeof number, "%de%d", dice_below(&d, 12) - 2, dice_below(&d, 2 * decades) - decades);
    if (start == size || size + length > capacity || dice_one_in(&d, 2)) {
        return LLVMFuzzerMutate(input, size, capacity);
    }
    memmove(input + start + length, input + end, size - end);
    memcpy(input + start, number, length);
    return size + length - (end - start);
}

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
