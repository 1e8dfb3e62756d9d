/* A sprite of smoke or mist. */
#include "base/memory.h"
#include "base/random.h"
#include "model/sculpt.h"
#include "model/shapes.h"

enum { IMAGE_SIZE = 128, BILLOWS = 48 };

/* Soft round billows, thinned to nothing at the image's edge. */
static model_image paint_cloud(void) {
    vec3s billows[BILLOWS]; /* x, y, radius */
    uint32_t seed = 3;
    for (int i = 0; i < BILLOWS; i++) {
        const float angle = 2.4f * (float)i, out = 0.7f * sqrtf((float)i / BILLOWS) * random_between(&seed, 0.7f, 1);
        billows[i] = VEC3(out * sinf(angle), out * cosf(angle), random_between(&seed, 0.05f, 0.22f));
    }
    model_image image = {allocate(IMAGE_SIZE * IMAGE_SIZE, 4), IMAGE_SIZE, IMAGE_SIZE};
    for (int pixel = 0; pixel < IMAGE_SIZE * IMAGE_SIZE; pixel++) {
        const int row = pixel / IMAGE_SIZE, column = pixel % IMAGE_SIZE;
        const float x = 2 * ((float)column + 0.5f) / IMAGE_SIZE - 1, y = 2 * ((float)row + 0.5f) / IMAGE_SIZE - 1;
        float density = 0;
        for (int i = 0; i < BILLOWS; i++) {
            const float away = hypotf(x - billows[i].x, y - billows[i].y) / billows[i].z;
            density += 0.55f * expf(-away * away);
        }
        const float alpha = (1 - expf(-density)) * (1 - glm_smoothstep(0.6f, 1, hypotf(x, y)));
        uint8_t *texel = &image.pixels[4 * pixel];
        texel[0] = texel[1] = texel[2] = (uint8_t)(215 + 40 * fminf(density / 2, 1));
        texel[3] = (uint8_t)(255 * alpha);
    }
    return image;
}

void build_puff(model *made) {
    APPEND(made->images, made->image_count, paint_cloud());
    sculptor tool = sculpt_mesh(made, (model_material){.image = 1,
                                                       .wrap = {WRAP_CLAMP, WRAP_CLAMP},
                                                       .alpha = ALPHA_BLENDED,
                                                       .two_sided = true,
                                                       .foliage = true,
                                                       .sprite = true});
    tool.dye = 1;
    for (int corner = 0; corner < 4; corner++) {
        const float u = corner & 1 ? 1.0f : 0.0f, v = corner & 2 ? 1.0f : 0.0f;
        sculpt_vertex(&tool, VEC3(u - 0.5f, v - 0.5f, 0), VEC3(0, 0, 1));
        sculpt_last_vertex(&tool)->uv[0] = u;
        sculpt_last_vertex(&tool)->uv[1] = v;
    }
    sculpt_grid(&tool, 2, 2);
    /* Two vertices in no triangle make its bounds hold it whichever way it turns. */
    sculpt_vertex(&tool, glms_vec3_broadcast(-0.5f), VEC3(0, 0, 1));
    sculpt_vertex(&tool, glms_vec3_broadcast(0.5f), VEC3(0, 0, 1));
}
