/* Snow in a game's own lighting: hills, a shadow map and a deferred light. The game has one mesh of the hard ground,
 * which it hands to the field, draws into its shadow map, and draws as snow. */
#include "game/game.h"

#include <cglm/cglm.h>
#include <depthfx/depthfx.h>
#include <string.h>

enum { ALBEDO, NORMAL, GLOW, DEPTH, SHADOW_MAP, TEXTURES };
enum { SIDE = 129, SHADOW_SIDE = 2048 };

#define SPACING 0.25f
#define CORNER (-SPACING * (SIDE - 1) / 2)

typedef struct renderer {
    GLuint g_buffer, shadows; /* framebuffers */
    GLuint textures[TEXTURES];
    GLuint hills, hero_program, hills_program, snow_program, rims_program, light_program;
    float sun_view[16], sun_projection[16], to_shadow[16];
    int width, height;
} renderer;

static const float to_sun[3] = {-0.86f, 0.42f, -0.29f};

static float height_at(float x, float z) {
    return 0.3f * sinf(0.6f * x + 0.5f) * cosf(0.45f * z) + 2.6f * expf(-0.25f * (powf(x + 6, 2) + powf(z, 2))) +
           1.1f * expf(-0.1f * (powf(x - 4, 2) + powf(z + 6, 2)));
}

static GLuint make_hills(dfx_field *snow) {
    static vec3 vertices[SIDE * SIDE][2];
    static uint32_t indices[(SIDE - 1) * (SIDE - 1) * 6];
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int column = i % SIDE, row = i / SIDE;
        const float x = CORNER + SPACING * (float)column, z = CORNER + SPACING * (float)row, y = height_at(x, z);
        glm_vec3_copy((vec3){x, y, z}, vertices[i][0]);
        glm_normalize_to((vec3){y - height_at(x + 0.01f, z), 0.01f, y - height_at(x, z + 0.01f)}, vertices[i][1]);
    }
    for (uint32_t i = 0; i < sizeof indices / sizeof *indices; i++) {
        indices[i] = i / 6 + i / 6 / (SIDE - 1) + (const uint32_t[]){0, SIDE, 1, 1, SIDE, SIDE + 1}[i % 6];
    }
    dfx_field_set_mesh(snow, &(dfx_ground_mesh){.size = sizeof(dfx_ground_mesh),
                                                .vertex_count = SIDE * SIDE,
                                                .stride = sizeof *vertices,
                                                .index_count = sizeof indices / sizeof *indices,
                                                .vertices = vertices[0][0],
                                                .indices = indices});
    GLuint hills = 0, buffers[2];
    glGenVertexArrays(1, &hills);
    glBindVertexArray(hills);
    glGenBuffers(2, buffers);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, sizeof vertices, vertices, GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    for (GLuint i = 0; i < 2; i++) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): as OpenGL wants it
        glVertexAttribPointer(i, 3, GL_FLOAT, GL_FALSE, sizeof *vertices, (const void *)(i * sizeof(vec3)));
        glEnableVertexAttribArray(i);
    }
    return hills;
}

static void attach(const renderer *r, GLuint index, int width, int height) {
    const bool is_depth = index >= DEPTH;
    glActiveTexture(GL_TEXTURE0 + index);
    glBindTexture(GL_TEXTURE_2D, r->textures[index]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, is_depth ? GL_DEPTH_COMPONENT24 : GL_RGBA16F, width, height, 0,
                 is_depth ? GL_DEPTH_COMPONENT : GL_RGBA, GL_FLOAT, NULL);
    glFramebufferTexture(GL_FRAMEBUFFER, is_depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0 + index,
                         r->textures[index], 0);
}

static void make_renderer(renderer *r, dfx_field *snow) {
    const char *raise = dfx_glsl_source("depthfx/ground_vertex.glsl"), *trace = dfx_glsl_source("depthfx/ground.glsl");
    r->hills = make_hills(snow);
    r->hero_program = game_program("mesh.vert.glsl", "matte.frag.glsl", NULL);
    r->hills_program = game_program("hills.vert.glsl", "matte.frag.glsl", NULL);
    r->snow_program = game_program_with("snow_hills.vert.glsl", raise, "snow_hills.frag.glsl", trace);
    r->rims_program = game_program_with("snow_rims.vert.glsl", raise, "snow_rims.frag.glsl", trace);
    r->light_program = game_program("screen.vert.glsl", "sun.frag.glsl", NULL);
    glGenTextures(TEXTURES, r->textures);
    glGenFramebuffers(1, &r->g_buffer);
    glGenFramebuffers(1, &r->shadows);
    glBindFramebuffer(GL_FRAMEBUFFER, r->shadows);
    attach(r, SHADOW_MAP, SHADOW_SIDE, SHADOW_SIDE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glDrawBuffer(GL_NONE);
    mat4 view, projection;
    glm_lookat((vec3){to_sun[0], to_sun[1], to_sun[2]}, GLM_VEC3_ZERO, GLM_YUP, view);
    glm_ortho(-16, 16, -8, 8, -30, 30, projection);
    memcpy(r->sun_view, view, sizeof view);
    memcpy(r->sun_projection, projection, sizeof projection);
    glm_mat4_mul(projection, view, projection);
    memcpy(r->to_shadow, projection, sizeof projection);
}

static void draw_hills(const renderer *r, GLuint program, const game *g, const float *view, const float *projection) {
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "u_view"), 1, GL_FALSE, view);
    glUniformMatrix4fv(glGetUniformLocation(program, "u_projection"), 1, GL_FALSE, projection);
    glUniform3fv(glGetUniformLocation(program, "u_camera"), 1, g->camera);
    glUniform3fv(glGetUniformLocation(program, "u_to_sun"), 1, to_sun);
    glBindVertexArray(r->hills);
    glDrawElements(GL_TRIANGLES, (SIDE - 1) * (SIDE - 1) * 6, GL_UNSIGNED_INT, NULL);
}

/* Nothing here knows of the snow. */
static void draw_shadow_map(const renderer *r, const game *g) {
    glBindFramebuffer(GL_FRAMEBUFFER, r->shadows);
    glViewport(0, 0, SHADOW_SIDE, SHADOW_SIDE);
    glClear(GL_DEPTH_BUFFER_BIT);
    draw_hills(r, r->hills_program, g, r->sun_view, r->sun_projection);
    glUseProgram(r->hero_program);
    game_draw_hero_from(g, r->sun_view, r->sun_projection);
}

static void draw_g_buffer(renderer *r, const game *g, dfx_gl_ground *ground) {
    glBindFramebuffer(GL_FRAMEBUFFER, r->g_buffer);
    for (GLuint i = 0; (r->width != g->width || r->height != g->height) && i <= DEPTH; i++) {
        attach(r, i, g->width, g->height);
    }
    r->width = g->width;
    r->height = g->height;
    glDrawBuffers(3, (const GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1, GL_COLOR_ATTACHMENT2});
    glViewport(0, 0, g->width, g->height);
    glClear(GL_DEPTH_BUFFER_BIT);
    game_draw_hero(g);
    dfx_gl_set_ground(ground, r->snow_program);
    draw_hills(r, r->snow_program, g, g->view, g->projection);
    dfx_gl_set_ground(ground, r->rims_program);
    draw_hills(r, r->rims_program, g, g->view, g->projection);
}

static void draw_light(const renderer *r, const game *g) {
    static const char *const samplers[TEXTURES] = {"u_albedo", "u_normal", "u_glow", "u_depth", "u_shadow_map"};
    const GLuint program = r->light_program;
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glUseProgram(program);
    for (int i = 0; i < TEXTURES; i++) {
        glUniform1i(glGetUniformLocation(program, samplers[i]), i);
    }
    glUniformMatrix4fv(glGetUniformLocation(program, "u_view"), 1, GL_FALSE, g->view);
    glUniformMatrix4fv(glGetUniformLocation(program, "u_projection"), 1, GL_FALSE, g->projection);
    glUniformMatrix4fv(glGetUniformLocation(program, "u_to_shadow"), 1, GL_FALSE, r->to_shadow);
    glUniform3fv(glGetUniformLocation(program, "u_camera"), 1, g->camera);
    glUniform3fv(glGetUniformLocation(program, "u_to_sun"), 1, to_sun);
    game_draw_screen();
}

static void walk(game *g, const renderer *r, dfx_gl_ground *ground) {
    const float angle = 0.55f * g->time - 1.3f, x = 2.6f * sinf(angle), z = 0.6f + 1.8f * cosf(angle);
    game_move_hero(g, (const float[]){x, height_at(x, z), z});
    dfx_actor hero = {.size = sizeof hero, .id = 1};
    memcpy(hero.min, g->hero_min, sizeof hero.min);
    memcpy(hero.max, g->hero_max, sizeof hero.max);
    dfx_capture_camera below = {.size = sizeof below};
    glUseProgram(r->hero_program);
    if (dfx_gl_begin_actor(ground, &hero, &below)) {
        game_draw_hero_from(g, below.view, below.projection);
        dfx_gl_end_actor(ground);
    }
}

int main(int count, char **arguments) {
    game *g = game_open(count, arguments);
    g->steered = true;
    g->camera[2] = 8.5f;
    g->target[1] = 0.4f;
    dfx_gl *fx = NULL;
    dfx_field *snow = NULL;
    dfx_gl_ground *ground = NULL;
    dfx_gl_create(&(dfx_gl_desc){.size = sizeof(dfx_gl_desc), .loader = g->loader}, &fx);
    dfx_field_create(&(dfx_field_settings){.size = sizeof(dfx_field_settings), .depth = 0.12f}, NULL, &snow);
    dfx_gl_create_ground(fx, snow, NULL, &ground);
    renderer r = {0};
    make_renderer(&r, snow);

    while (game_next_frame(g)) {
        dfx_field_advance(snow, g->time_step);
        walk(g, &r, ground);
        dfx_gl_update_ground(ground, &(dfx_ground_view){.size = sizeof(dfx_ground_view)});
        if (g->is_shown) {
            draw_shadow_map(&r, g);
            draw_g_buffer(&r, g, ground);
            draw_light(&r, g);
        }
    }
    dfx_gl_destroy_ground(ground);
    dfx_field_destroy(snow);
    dfx_gl_destroy(fx);
    return game_close(g);
}
