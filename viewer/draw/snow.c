#include "draw/snow.h"

#include "base/memory.h"
#include "stage/weather.h"

enum { MAX_LAYERS = 64 };

static void keep_message(void *user, dfx_result result, const char *message) {
    (void)result;
    fail(user, "%s", message);
}

/* The blanket is left for the caller to free. */
static bool make_field(snow *cover, const actor *player, layer_base *base, blanket *mesh, dfx_gl_ground **ground) {
    const dfx_host host = {.size = sizeof host, .user = &cover->said, .log = keep_message};
    if (!layer_lay(base, mesh, player, &host, &cover->said)) {
        return false;
    }
    return dfx_gl_create_ground(cover->fx, base->field, NULL, ground) == DFX_OK ||
           fail(&cover->said, "%s", dfx_gl_message(cover->fx));
}

static void upload_blanket(snow_layer *layer, const blanket *mesh) {
    glGenVertexArrays(1, &layer->vertex_array);
    glBindVertexArray(layer->vertex_array);
    glGenBuffers(1, &layer->vertices);
    glBindBuffer(GL_ARRAY_BUFFER, layer->vertices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)((size_t)mesh->vertex_count * sizeof *mesh->vertices), mesh->vertices,
                 GL_STATIC_DRAW);
    for (GLuint i = 0; i < 3; i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribPointer(i, i < 2 ? 3 : 1, GL_FLOAT, GL_FALSE, sizeof *mesh->vertices,
                              (const void *)(i * sizeof(vec3s))); /* NOLINT(performance-no-int-to-ptr): GL's way */
    }
    layer->vertex_count = mesh->vertex_count;
    layer->bounds = mesh->bounds;
    layer->is_level = mesh->is_level;
}

static bool add_layer(snow *cover, actor *player) {
    if (cover->layer_count == MAX_LAYERS) {
        return fail(&cover->said, "the limit is %d layers in a scene.", MAX_LAYERS);
    }
    snow_layer *layer = &cover->layers[cover->layer_count++];
    *layer = (snow_layer){.actor = player, .teleports = allocate(cover->stage->actor_count, sizeof *layer->teleports)};
    blanket mesh = {0};
    const bool laid = make_field(cover, player, &layer->base, &mesh, &layer->ground);
    layer->field = layer->base.field;
    if (laid) {
        upload_blanket(layer, &mesh);
        layer->spray = player->object->snow->sprays ? spray_create(layer->field, cover->stage) : NULL;
    }
    free(mesh.vertices);
    return laid;
}

bool snow_init(snow *cover, stage *set, painter *brush, dfx_gl *fx, problem *why) {
    *cover = (snow){.stage = set, .painter = brush, .fx = fx, .layers = allocate(MAX_LAYERS, sizeof *cover->layers)};
    for (int i = 0; i < set->actor_count; i++) {
        const scene_object *object = set->actors[i].object;
        if (object->snow && !add_layer(cover, &set->actors[i])) {
            return fail(why, "%s.snow: %s", object->source ? object->source : "an object", cover->said.text);
        }
    }
    return true;
}

static void free_layer(snow_layer *layer) {
    dfx_gl_destroy_ground(layer->ground);
    dfx_field_destroy(layer->field);
    spray_free(layer->spray);
    dfx_gl_destroy_ground(layer->unpressed_ground);
    dfx_field_destroy(layer->unpressed.field);
    glDeleteVertexArrays(1, &layer->vertex_array);
    glDeleteBuffers(1, &layer->vertices);
    free(layer->teleports);
}

void snow_free(snow *cover) {
    for (int i = 0; i < cover->layer_count; i++) {
        free_layer(&cover->layers[i]);
    }
    free(cover->layers);
    *cover = (snow){0};
}

/* A little beyond the nearest ground that is seen, taking the ground to be level with the target. */
static vec3s where_detail_matters(const scene_camera *camera) {
    const vec3s to_target = glms_vec3_sub(camera->target, camera->position);
    const float distance = glms_vec3_norm(to_target);
    const float steepest = asinf(fminf(fabsf(to_target.y) / distance, 1)) + glm_rad(camera->fov) / 2;
    const float nearest = fabsf(to_target.y) / sinf(fminf(steepest, GLM_PI_2f));
    return glms_vec3_scale(to_target, camera->ortho_height > 0 ? 1 : fminf((nearest + 6) / distance, 1));
}

bool snow_update(snow *cover, const scene_camera *camera, bool wait, problem *why) {
    const vec3s eye = camera->position, center = where_detail_matters(camera);
    const dfx_ground_view view = {.size = sizeof view,
                                  .flags = wait ? DFX_GROUND_WAIT : 0,
                                  .center = {center.x, center.y, center.z},
                                  .origin = {eye.x, eye.y, eye.z}};
    cover->view = view;
    bool updated = true;
    for (int i = 0; updated && i < cover->layer_count; i++) {
        updated = dfx_gl_update_ground(cover->layers[i].ground, &view) == DFX_OK;
    }
    return updated || fail(why, "%s", dfx_gl_message(cover->fx));
}

static void draw_mesh(const snow *cover, const snow_layer *layer) {
    const model *shape = layer->actor->pose.model;
    for (int i = 0; layer->actor->land && i < shape->mesh_count; i++) {
        if (shape->meshes[i].index_count > 0) {
            glBindVertexArray(cover->painter->models[layer->actor->model].meshes[i].vertex_array);
            glDrawElements(GL_TRIANGLES, shape->meshes[i].index_count, GL_UNSIGNED_INT, NULL);
        }
    }
    glBindVertexArray(layer->vertex_array);
    glDrawArrays(GL_TRIANGLES, 0, layer->vertex_count);
}

static color color_of(const snow_layer *layer) {
    static const uint32_t colors[] = {
        [DFX_FIELD_SNOW] = 0xf6f8fb, [DFX_FIELD_SAND] = 0xe4c494, [DFX_FIELD_MUD] = 0x64513f};
    const scene_snow *described = layer->actor->object->snow;
    return color_or(described->color, rgb(colors[described->settings.preset]));
}

static void draw_layer(snow *cover, const snow_layer *layer, dfx_gl_ground *ground, const char *shader,
                       bool multisampled) {
    const GLuint program = painter_use(cover->painter, shader);
    const vec3s origin = glms_vec3_sub(layer->actor->motion.position, cover->painter->viewpoint.eye);
    const color albedo = color_of(layer);
    glUniform3fv(glGetUniformLocation(program, "layer_origin"), 1, origin.raw);
    glUniformMatrix4fv(glGetUniformLocation(program, "layer_turn"), 1, GL_FALSE, layer->base.turn.raw[0]);
    glUniform3fv(glGetUniformLocation(program, "layer_color"), 1, albedo.rgba);
    glUniform1i(glGetUniformLocation(program, "zero_to_one"), cover->painter->viewpoint.zero_to_one);
    glUniform1i(glGetUniformLocation(program, "multisampled"), multisampled);
    dfx_gl_set_ground(ground, program);
    draw_mesh(cover, layer);
}

static dfx_gl_ground *without_tracks(snow *cover, snow_layer *layer) {
    dfx_field_info info = {.size = sizeof info};
    dfx_field_get_info(layer->field, &info);
    if (info.tiles > 0 && !layer->unpressed.field) {
        blanket mesh = {0};
        stage_pose_actor(layer->actor, 0);
        make_field(cover, layer->actor, &layer->unpressed, &mesh, &layer->unpressed_ground);
        stage_pose_actor(layer->actor, cover->stage->time);
        free(mesh.vertices);
    }
    const bool is_ready = layer->unpressed_ground && layer_follow(&layer->unpressed, layer->actor) &&
                          weather_follow(layer->unpressed.field, layer->actor->object->snow, cover->stage->time) &&
                          dfx_gl_update_ground(layer->unpressed_ground, &cover->view) == DFX_OK;
    return is_ready ? layer->unpressed_ground : layer->ground;
}

void snow_draw(snow *cover, bool dented, bool multisampled) {
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    for (int i = 0; i < cover->layer_count; i++) {
        snow_layer *layer = &cover->layers[i];
        draw_layer(cover, layer, dented ? layer->ground : without_tracks(cover, layer), "snow.glsl", multisampled);
        if (dented && !layer->is_level) {
            draw_layer(cover, layer, layer->ground, "snow_rims.glsl", multisampled);
        }
    }
    glDisable(GL_BLEND);
}

void snow_draw_spray(snow *cover, int height) {
    for (const snow_layer *layer = cover->layers; layer < cover->layers + cover->layer_count; layer++) {
        if (layer->spray) {
            spray_draw(layer->spray, cover->painter, color_of(layer), height);
        }
    }
}

void snow_draw_debug(snow *cover, const dfx_gl_frame *frame) {
    if (cover->layer_count > 0) {
        dfx_gl_draw_ground_debug(cover->layers[0].ground, frame);
    }
}

double snow_dent_at(const snow *cover, const double point[3]) {
    double dent = 0, least_distance = INFINITY;
    for (int i = 0; i < cover->layer_count; i++) {
        dfx_field_sample sample = {.size = sizeof sample};
        dfx_field_query_at(cover->layers[i].field, point, &sample);
        const double distance = fabs(sample.position[1] + sample.dent - sample.thickness - point[1]);
        if (sample.covered && distance < least_distance) {
            least_distance = distance;
            dent = sample.dent;
        }
    }
    return dent;
}
