/* See-through in a deferred renderer that keeps a material number in all eight stencil bits. The highlight is drawn
 * between two lighting passes that both test the stencil, which shows that it is left alone. */
#include "game/game.h"

#include <depthfx/depthfx.h>
#include <string.h>

enum { ALBEDO, NORMAL, LIT, DEPTH, TEXTURES };
enum { SCENERY = 0xA5, SKIN = 0x5A };

typedef struct g_buffer {
    GLuint geometry, lighting; /* framebuffers that share the depth and stencil */
    GLuint textures[TEXTURES];
    int width, height;
} g_buffer;

static void resize(g_buffer *buffer, int width, int height) {
    buffer->width = width;
    buffer->height = height;
    for (GLuint i = 0; i < TEXTURES; i++) {
        glActiveTexture(GL_TEXTURE0 + i);
        glBindTexture(GL_TEXTURE_2D, buffer->textures[i]);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexImage2D(GL_TEXTURE_2D, 0, i == DEPTH ? GL_DEPTH24_STENCIL8 : GL_RGBA16F, width, height, 0,
                     i == DEPTH ? GL_DEPTH_STENCIL : GL_RGBA, i == DEPTH ? GL_UNSIGNED_INT_24_8 : GL_FLOAT, NULL);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, buffer->geometry);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, buffer->textures[ALBEDO], 0);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, buffer->textures[NORMAL], 0);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, buffer->textures[DEPTH], 0);
    glDrawBuffers(2, (const GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
    glBindFramebuffer(GL_FRAMEBUFFER, buffer->lighting);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, buffer->textures[LIT], 0);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, buffer->textures[DEPTH], 0);
}

static void draw_geometry(const game *g, const g_buffer *buffer, GLuint program) {
    glBindFramebuffer(GL_FRAMEBUFFER, buffer->geometry);
    glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    glUseProgram(program);
    glEnable(GL_STENCIL_TEST);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    glStencilFunc(GL_ALWAYS, SCENERY, 0xFF);
    game_draw_floor(g);
    game_draw_props(g);
    glStencilFunc(GL_ALWAYS, SKIN, 0xFF);
    game_draw_hero(g);
}

static void light_material(GLuint program, int material, float brightness) {
    glDisable(GL_DEPTH_TEST);
    glStencilFunc(GL_EQUAL, material, 0xFF);
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "u_normal"), NORMAL);
    glUniform1f(glGetUniformLocation(program, "u_brightness"), brightness);
    game_draw_screen();
}

static void highlight_hero(dfx_gl *fx, const game *g, const g_buffer *buffer, GLuint geometry_program) {
    const dfx_style style = {.size = sizeof style, .fill_color = {1, 0.3f, 0, 1}, .pattern = DFX_PATTERN_STRIPES};
    dfx_gl_frame frame = {.size = sizeof frame,
                          .viewport = {0, 0, g->width, g->height},
                          .scene_depth = buffer->textures[DEPTH],
                          .target = buffer->lighting};
    dfx_subject hero = {.size = sizeof hero};
    memcpy(frame.view, g->view, sizeof frame.view);
    memcpy(frame.projection, g->projection, sizeof frame.projection);
    memcpy(hero.min, g->hero_min, sizeof hero.min);
    memcpy(hero.max, g->hero_max, sizeof hero.max);

    dfx_gl_begin_frame(fx, &frame);
    glUseProgram(geometry_program);
    if (dfx_gl_begin_subject(fx, &style, &hero)) {
        game_draw_hero(g); /* the G-buffer material as it is: only its depth is kept */
        dfx_gl_end_subject(fx);
    }
    dfx_gl_end_frame(fx);
}

int main(int count, char **arguments) {
    game *g = game_open(count, arguments);
    GLuint geometry_program = game_program("mesh.vert.glsl", "g_buffer.frag.glsl", NULL);
    GLuint light_program = game_program("screen.vert.glsl", "deferred_light.frag.glsl", NULL);
    g_buffer buffer = {0};
    glGenFramebuffers(1, &buffer.geometry);
    glGenFramebuffers(1, &buffer.lighting);
    glGenTextures(TEXTURES, buffer.textures);
    dfx_gl *fx = NULL;
    dfx_gl_create(&(dfx_gl_desc){.size = sizeof(dfx_gl_desc), .loader = g->loader}, &fx);

    while (game_next_frame(g)) {
        if (buffer.width != g->width || buffer.height != g->height) {
            resize(&buffer, g->width, g->height);
        }
        draw_geometry(g, &buffer, geometry_program);
        glBindFramebuffer(GL_FRAMEBUFFER, buffer.lighting);
        glClear(GL_COLOR_BUFFER_BIT);
        light_material(light_program, SCENERY, 1);
        highlight_hero(fx, g, &buffer, geometry_program);
        light_material(light_program, SKIN, 1.3f);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
        glBlitFramebuffer(0, 0, g->width, g->height, 0, 0, g->width, g->height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    dfx_gl_destroy(fx);
    return game_close(g);
}
