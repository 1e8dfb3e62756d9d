#include "import/import.h"

#include "base/file.h"

bool import_knows(const char *file) {
    return path_has_extension(file, ".gltf") || path_has_extension(file, ".glb") || path_has_extension(file, ".fbx") ||
           path_has_extension(file, ".obj");
}

bool import_model(model *made, const char *file, problem *why) {
    (void)made;
    return fail(why, "%s: model files cannot be read yet.", file);
}
