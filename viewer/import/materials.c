/* Base colour and its image, alpha and emission. The viewer's light has no use for the rest of a material. */
#include "base/memory.h"
#include "import/job.h"

#include <assimp/GltfMaterial.h>
#include <assimp/commonMetaData.h>
#include <string.h>

enum { GLTF_NEAREST = 9728 };

/* Each of Assimp's AI_MATKEY names stands for these three arguments. */
static float number_of(const struct aiMaterial *source, float otherwise, const char *key, unsigned type,
                       unsigned index) {
    float value = otherwise;
    return aiGetMaterialFloatArray(source, key, type, index, &value, NULL) == aiReturn_SUCCESS ? value : otherwise;
}

static int integer_of(const struct aiMaterial *source, const char *key, unsigned type, unsigned index) {
    int value = 0;
    return aiGetMaterialIntegerArray(source, key, type, index, &value, NULL) == aiReturn_SUCCESS ? value : 0;
}

static struct aiString text_of(const struct aiMaterial *source, const char *key, unsigned type, unsigned index) {
    struct aiString text = {0};
    aiGetMaterialString(source, key, type, index, &text);
    return text;
}

static color color_of(const struct aiMaterial *source, const char *key, unsigned type, unsigned index) {
    struct aiColor4D value = {0};
    const bool given = aiGetMaterialColor(source, key, type, index, &value) == aiReturn_SUCCESS;
    return (color){{value.r, value.g, value.b, value.a}, given};
}

static wrap_mode wrap_of(int mode) {
    return mode == aiTextureMapMode_Wrap ? WRAP_REPEAT : mode == aiTextureMapMode_Mirror ? WRAP_MIRROR : WRAP_CLAMP;
}

static void read_texture_transform(const cJSON *transform, imported_material *look) {
    float offset[2] = {0, 0}, scale[2] = {1, 1};
    gltf_floats(transform, "offset", offset, 2);
    gltf_floats(transform, "scale", scale, 2);
    const cJSON *rotation = gltf_child(transform, "rotation");
    const float angle = rotation ? (float)rotation->valuedouble : 0;
    look->uv_transform = (mat3s){{{scale[0] * cosf(angle), -scale[0] * sinf(angle), 0},
                                  {scale[1] * sinf(angle), scale[1] * cosf(angle), 0},
                                  {offset[0], offset[1], 1}}};
    look->uv_set = (unsigned)gltf_size(transform, "texCoord", look->uv_set);
}

static void read_gltf_material(const import_job *job, const struct aiMaterial *source, imported_material *look) {
    const struct aiString name = text_of(source, AI_MATKEY_NAME), mode = text_of(source, AI_MATKEY_GLTF_ALPHAMODE);
    const long index = name.length ? strtol(name.data, NULL, 10) : -1;
    const cJSON *own = index >= 0 && index < job->asset->materials.count ? job->asset->materials.items[index] : NULL;
    const cJSON *glossy = gltf_extension(own, "KHR_materials_pbrSpecularGlossiness");
    const cJSON *texture = glossy ? gltf_child(glossy, "diffuseTexture")
                                  : gltf_child(gltf_child(own, "pbrMetallicRoughness"), "baseColorTexture");
    model_material *material = &look->material;
    material->alpha = !strcmp(mode.data, "BLEND")  ? ALPHA_BLENDED
                      : !strcmp(mode.data, "MASK") ? ALPHA_CUTOUT
                                                   : ALPHA_OPAQUE;
    material->cutoff = number_of(source, 0.5f, AI_MATKEY_GLTF_ALPHACUTOFF);
    material->two_sided = cJSON_IsTrue(gltf_child(own, "doubleSided"));
    material->unlit = gltf_extension(own, "KHR_materials_unlit") != NULL;
    material->pixelated =
        integer_of(source, AI_MATKEY_GLTF_MAPPINGFILTER_MAG(aiTextureType_DIFFUSE, 0)) == GLTF_NEAREST;
    look->uv_set = (unsigned)gltf_size(texture, "texCoord", 0);
    read_texture_transform(gltf_extension(texture, "KHR_texture_transform"), look);
}

/* FBX does not say what its colours are. Blender writes linear light, and other programs write sRGB. */
static bool colors_are_srgb(const import_job *job) {
    const struct aiString *program = find_metadata(job, AI_METADATA_SOURCE_GENERATOR, AI_AISTRING);
    return program && !strstr(program->data, "Blender");
}

/* FBX and OBJ. Their images replace the colour, and they do not say which side of a face is to be seen. */
static void read_classic_material(const import_job *job, const struct aiMaterial *source, bool masked,
                                  model_material *material) {
    /* Exporters that mean "not transparent" by 0 are commoner than invisible materials. */
    const float opacity = number_of(source, 1, AI_MATKEY_OPACITY);
    for (int i = 0; i < 3 && colors_are_srgb(job); i++) {
        material->color.rgba[i] = srgb_to_linear(material->color.rgba[i]);
    }
    material->color = material->image ? rgb(0xffffff) : color_or(material->color, rgb(0xcccccc));
    material->color.rgba[3] = opacity > 0 ? fminf(opacity, 1) : 1;
    material->alpha = material->color.rgba[3] < 1 ? ALPHA_BLENDED : masked ? ALPHA_CUTOUT : ALPHA_OPAQUE;
    material->cutoff = 0.5f;
    material->two_sided = true;
}

imported_material import_material(import_job *job, const struct aiMaterial *source) {
    const struct aiString image = text_of(source, AI_MATKEY_TEXTURE_DIFFUSE(0));
    const struct aiString mask = text_of(source, AI_MATKEY_TEXTURE_OPACITY(0));
    imported_material look = {.material = {.color = color_of(source, AI_MATKEY_COLOR_DIFFUSE),
                                           .image = image.length ? import_image(job, image.data, mask.data) : 0,
                                           .wrap = {wrap_of(integer_of(source, AI_MATKEY_MAPPINGMODE_U_DIFFUSE(0))),
                                                    wrap_of(integer_of(source, AI_MATKEY_MAPPINGMODE_V_DIFFUSE(0)))}},
                              .uv_transform = glms_mat3_identity()};
    /* Emission that an image confines to a few spots would light the whole mesh. */
    if (text_of(source, AI_MATKEY_TEXTURE_EMISSIVE(0)).length == 0) {
        look.material.emission = color_of(source, AI_MATKEY_COLOR_EMISSIVE);
    }
    if (job->asset) {
        read_gltf_material(job, source, &look);
    } else {
        read_classic_material(job, source, mask.length > 0, &look.material);
    }
    return look;
}
