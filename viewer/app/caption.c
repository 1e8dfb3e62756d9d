#include "app/caption.h"

#include "base/memory.h"

#include <stb/stb_easy_font.h>
#include <string.h>

/* In the font's own pixels. */
enum { MARGIN = 5, PADDING = 4, BYTES_A_LETTER = 1024, VERTEX_BYTES = 16, QUAD_BYTES = 4 * VERTEX_BYTES };

/* The caller frees it. */
static char *wrapped(const char *text, int width) {
    char *lines = allocate(2 * (int)strlen(text) + 1, 1), *line = lines, *end = lines;
    for (; *text; text++) {
        *end++ = *text == '\n' || (*text >= ' ' && *text <= '~') ? *text : '?';
        if (*text == '\n') {
            line = end;
        } else if (stb_easy_font_width(line) > width) {
            char *space = strrchr(line, ' ');
            line = (space ? space : end++) + 1;
            line[-1] = '\n';
        }
    }
    return lines;
}

/* Each quad is an instance, made from its first and third corners. */
static void draw_quads(GLuint program, const void *quads, int count, color ink) {
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)count * QUAD_BYTES, quads, GL_STREAM_DRAW);
    for (GLuint corner = 0; corner < 2; corner++) {
        const size_t offset = (size_t)corner * 2 * VERTEX_BYTES;
        glEnableVertexAttribArray(corner);
        glVertexAttribPointer(corner, 2, GL_FLOAT, GL_FALSE, QUAD_BYTES, (const void *)offset); /* NOLINT: GL's way */
        glVertexAttribDivisor(corner, 1);
    }
    glUniform4fv(glGetUniformLocation(program, "ink"), 1, ink.rgba);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
}

void caption_draw(renderer *drawer, const char *text, caption_place place, color panel) {
    const float zoom = fmaxf(roundf((float)drawer->settings.height / 440), 1);
    const float width = (float)drawer->settings.width / zoom, height = (float)drawer->settings.height / zoom;
    char *lines = wrapped(text, (int)width - 2 * (MARGIN + PADDING) - 8);
    const float wide = (float)(stb_easy_font_width(lines) + 2 * PADDING);
    const float tall = (float)(stb_easy_font_height(lines) + 2 * PADDING - 3);
    const float top = place == CAPTION_TOP ? MARGIN : floorf(height) - MARGIN - tall;
    const float backing[4][4] = {[0] = {MARGIN, top}, [2] = {MARGIN + wide, top + tall}};
    const int room = (int)strlen(lines) * BYTES_A_LETTER;
    void *letters = allocate(room, 1);
    const int quads = stb_easy_font_print(MARGIN + PADDING, top + PADDING, lines, NULL, letters, room);

    GLuint vertex_array = 0, buffer = 0;
    glGenVertexArrays(1, &vertex_array);
    glGenBuffers(1, &buffer);
    glBindVertexArray(vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    const GLuint program = painter_use(&drawer->painter, "caption.glsl");
    glUniform2f(glGetUniformLocation(program, "page_size"), width, height);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    draw_quads(program, backing, 1, panel);
    draw_quads(program, letters, quads, rgb(0xffffff));
    glDisable(GL_BLEND);
    glDeleteBuffers(1, &buffer);
    glDeleteVertexArrays(1, &vertex_array);
    free(letters);
    free(lines);
}
