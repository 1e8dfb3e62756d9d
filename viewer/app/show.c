#include "app/show.h"

#include "base/file.h"
#include "base/memory.h"
#include "demos/demos.h"
#include "import/import.h"
#include "import/maps.h"
#include "import/textures.h"
#include "reader/reader.h"

#include <string.h>
#include <unistd.h>

static bool refuse_name(const char *name, problem *why) {
    fail(why, "%s is neither a file nor a demo. The demos are", name);
    for (int i = 0; i < demo_count; i++) {
        fail(why, "%s %s%s", why->text, demos[i].name, i + 1 < demo_count ? "," : ".");
    }
    return false;
}

static bool describe(scene *world, const char *name, problem *why) {
    const demo *built_in = demo_find(name);
    scene_init(world);
    if (built_in) {
        built_in->build(world);
        return true;
    }
    if (import_knows(name)) {
        demo_show_model(world, name);
        return true;
    }
    if (!strpbrk(name, "./") && access(name, F_OK) != 0) {
        return refuse_name(name, why);
    }
    size_t bytes = 0;
    char *text = file_read(name, MAX_SCENE_MEGABYTES, &bytes, why);
    const bool read = text && scene_read(world, name, text, bytes, why);
    if (text && !read && !path_has_extension(name, ".json")) {
        fail(why, "%s (It was read as a scene file. Models end in .gltf, .glb, .fbx or .obj.)", why->text);
    }
    free(text);
    return read;
}

show *show_load(const char *name, problem *why) {
    show *loaded = allocate(1, sizeof *loaded);
    if (describe(&loaded->scene, name, why) && import_maps(&loaded->scene, why) &&
        stage_init(&loaded->stage, &loaded->scene, import_model, why) && import_textures(&loaded->stage, why)) {
        return loaded;
    }
    show_free(loaded);
    return NULL;
}

bool show_start(show *loaded, dfx_gl_loader loader, int samples, problem *why) {
    if (!renderer_init(&loaded->renderer, &loaded->stage, loader, why)) {
        return false;
    }
    if (samples > loaded->renderer.max_samples) {
        tell("warning: --msaa %d is more than this GPU has, so %d samples are used.", samples,
             loaded->renderer.max_samples);
    }
    return true;
}

void show_free(show *loaded) {
    if (!loaded) {
        return;
    }
    if (loaded->renderer.stage) {
        renderer_free(&loaded->renderer);
    }
    stage_free(&loaded->stage);
    scene_free(&loaded->scene);
    free(loaded);
}
