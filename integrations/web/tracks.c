#include "tracks.h"

#include "base/memory.h"

void tracks_keep(kept_tracks *kept, const snow *cover) {
    if (!cover->has_run) {
        return;
    }
    tracks_free(kept);
    kept->tick = cover->tick;
    for (int i = 0; i < cover->layer_count; i++) {
        const spray *thrown = cover->layers[i].spray;
        struct kept_layer layer = {.cloud = thrown ? spray_copy_cloud(thrown) : NULL};
        dfx_field_save(cover->layers[i].field, NULL, 0, &layer.bytes);
        layer.save = allocate(1, layer.bytes);
        dfx_field_save(cover->layers[i].field, layer.save, layer.bytes, &layer.bytes);
        APPEND(kept->layers, kept->count, layer);
    }
}

bool tracks_restore(kept_tracks *kept, snow *cover, problem *why) {
    for (int i = 0; i < kept->count; i++) {
        if (dfx_field_load(cover->layers[i].field, kept->layers[i].save, kept->layers[i].bytes) != DFX_OK) {
            *why = cover->said;
            return false;
        }
        if (kept->layers[i].cloud) {
            spray_set_cloud(cover->layers[i].spray, kept->layers[i].cloud);
        }
    }
    if (kept->count > 0) {
        cover->tick = kept->tick;
        cover->has_run = true;
    }
    tracks_free(kept);
    return true;
}

void tracks_free(kept_tracks *kept) {
    for (int i = 0; i < kept->count; i++) {
        free(kept->layers[i].save);
        free(kept->layers[i].cloud);
    }
    free(kept->layers);
    *kept = (kept_tracks){0};
}
