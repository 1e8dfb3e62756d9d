#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier)
#include "support/vulkan/glsl.h"

#include "support/testing.h"
#include "support/vulkan/pipeline_store.h"

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static const char *next_line(const char *line) {
    line += strcspn(line, "\n");
    return *line ? line + 1 : line;
}

/* Whether the line is "[flat] KEYWORD type PREFIX...;". */
static bool declares(const char *line, const char *keyword, const char *prefix, glsl_name *found) {
    char copy[128];
    char first[16];
    snprintf(copy, sizeof copy, "%.*s", (int)strcspn(line, "\n"), line);
    const char *words = strncmp(copy, "flat ", 5) == 0 ? copy + 5 : copy;
    return sscanf(words, "%15s %15s %47[a-z0-9_]", first, found->type, found->name) == 3 &&
           strcmp(first, keyword) == 0 && strncmp(found->name, prefix, strlen(prefix)) == 0;
}

const glsl_name *glsl_find(const glsl_names *names, const char *name) {
    for (int i = 0; i < names->count; i++) {
        if (strcmp(names->all[i].name, name) == 0) {
            return &names->all[i];
        }
    }
    return NULL;
}

static void add(glsl_names *names, glsl_name added, int *next_place, int size) {
    if (!glsl_find(names, added.name)) {
        assert_true(names->count < GLSL_NAMES);
        added.place = *next_place;
        *next_place += size;
        names->all[names->count++] = added;
    }
}

glsl_program glsl_parse(const char *defines, const char *vertex, const char *fragment) {
    glsl_program program = {strdup(defines), {strdup(vertex), strdup(fragment)}};
    int offset = 0;
    int location = 0;
    for (int i = 0; i < 2; i++) {
        for (const char *line = program.texts[i]; *line; line = next_line(line)) {
            glsl_name found;
            if (declares(line, "uniform", "u_", &found)) {
                add(&program.uniforms, found, &offset, strcmp(found.type, "mat4") == 0 ? 64 : 16);
            } else if (declares(line, "in", "v_", &found)) {
                add(&program.varyings, found, &location, 1);
            }
        }
    }
    assert_between(offset, 0, GLSL_BLOCK_BYTES);
    return program;
}

void glsl_release(glsl_program *program) {
    free(program->defines);
    free(program->texts[0]);
    free(program->texts[1]);
    *program = (glsl_program){0};
}

/* An output that nothing takes becomes a plain variable, since the layers would mention it. */
static void write_line(FILE *out, const glsl_program *program, glsl_stage stage, const char *line) {
    glsl_name found;
    int location = -1;
    if (declares(line, "uniform", "u_", &found)) {
        return;
    }
    bool is_varying = declares(line, "in", "v_", &found) || declares(line, "out", "v_", &found);
    if (is_varying || declares(line, "out", "o_", &found)) {
        const glsl_name *taken = glsl_find(&program->varyings, found.name);
        location = taken ? taken->place : !is_varying && stage == GLSL_FRAGMENT ? 0 : -1;
        if (location < 0) {
            fprintf(out, "%s %s;\n", found.type, found.name);
            return;
        }
        fprintf(out, "layout(location = %d) ", location);
    }
    fprintf(out, "%.*s\n", (int)strcspn(line, "\n"), line);
}

static char *translate(const glsl_program *program, glsl_stage stage) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    fprintf(out, "#version 450\n#define gl_VertexID gl_VertexIndex\n#define gl_InstanceID gl_InstanceIndex\n%s\n",
            program->defines);
    fprintf(out, "precision highp float;\nprecision highp int;\n");
    fprintf(out, "layout(set = 0, binding = 0) uniform stage_block {\n");
    for (const glsl_name *u = program->uniforms.all; u < program->uniforms.all + program->uniforms.count; u++) {
        fprintf(out, "layout(offset = %d) %s %s;\n", u->place, u->type, u->name);
    }
    fprintf(out, "%s};\n", program->uniforms.count ? "" : "float nothing;\n");
    for (const char *line = program->texts[stage != GLSL_VERTEX]; *line; line = next_line(line)) {
        write_line(out, program, stage, line);
    }
    fclose(out);
    return text;
}

/* By way of names of this process's own, since tests run side by side. */
static void run_glslang(const char *text, glsl_stage stage, const char *path) {
    char source[1200];
    char output[1200];
    snprintf(source, sizeof source, "%s.%d.%s", path, (int)getpid(), stage == GLSL_VERTEX ? "vert" : "frag");
    snprintf(output, sizeof output, "%s.%d", path, (int)getpid());
    FILE *file = fopen(source, "w");
    assert_non_null(file);
    fputs(text, file);
    fclose(file);
    pid_t child = 0;
    int status = -1;
    char *arguments[] = {GLSLANG, "-V", "--quiet", "-o", output, source, NULL};
    assert_int_equal(posix_spawn(&child, GLSLANG, NULL, NULL, arguments, environ), 0);
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
    assert_int_equal(rename(output, path), 0);
    remove(source);
}

VkShaderModule glsl_compile(const headless_vk *vk, const glsl_program *program, glsl_stage stage) {
    static uint32_t words[1 << 18];
    const char *chosen = getenv("DFX_TEST_SPIRV");
    const char *folder = chosen ? chosen : SPIRV_FOLDER;
    char *text = translate(program, stage);
    char path[1024];
    snprintf(path, sizeof path, "%s/%016llx.spv", folder, (unsigned long long)store_hash(0, text, strlen(text)));
    if (access(path, R_OK) != 0) {
        mkdir(folder, 0777);
        run_glslang(text, stage, path);
    }
    free(text);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    size_t bytes = fread(words, 1, sizeof words, file);
    fclose(file);
    assert_between(bytes, 1, sizeof words - 1);
    VkShaderModule module = headless_vk_shader(vk, words, bytes);
    store_note(module, words, bytes);
    return module;
}
