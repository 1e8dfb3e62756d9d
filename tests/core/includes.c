/* The public GLSL includes leave the rest of a game's shader as it was. */
#include "support/stage.h"

static const struct {
    const char *name;
    GLenum kind;
} includes[] = {{"depthfx/overlap.glsl", GL_FRAGMENT_SHADER},
                {"depthfx/ground.glsl", GL_FRAGMENT_SHADER},
                {"depthfx/ground_vertex.glsl", GL_VERTEX_SHADER},
                {"depthfx/actors.glsl", GL_VERTEX_SHADER},
                {"depthfx/actors_fragment.glsl", GL_FRAGMENT_SHADER}};

static bool compiles(GLenum kind, const char *include, const char *rest, char log[512]) {
    const char *parts[] = {stage_is_es() ? "#version 300 es\n" : "#version 330 core\n", include, rest};
    const GLuint shader = glCreateShader(kind);
    GLint compiled = 0;
    glShaderSource(shader, COUNT_OF(parts), parts, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, 512, NULL, log);
    glDeleteShader(shader);
    return compiled;
}

TEST(the_lines_after_an_include_keep_their_numbers) {
    const char *rest = "\n\n#if __LINE__ != 4\n#error moved\n#endif\nvoid main() {}\n";
    for (int i = 0; i < COUNT_OF(includes); i++) {
        char log[512];
        if (!compiles(includes[i].kind, dfx_glsl_source(includes[i].name), rest, log)) {
            fail_msg("%s: %s", includes[i].name, log);
        }
    }
}

/* On OpenGL ES a fragment shader has no default for floats, so there the test above shows that none is needed. */
TEST(no_include_sets_a_default_precision_or_leaves_its_own_to_one) {
    static const char *const types[] = {"float ", "int ", "vec2 ", "vec3 ", "vec4 ", "mat3 ", "mat4 "};
    for (int i = 0; i < COUNT_OF(includes); i++) {
        const char *text = dfx_glsl_source(includes[i].name);
        assert_null(strstr(text, "precision"));
        for (int type = 0; type < COUNT_OF(types); type++) {
            for (const char *found = strstr(text, types[type]); found; found = strstr(found + 1, types[type])) {
                assert_true(!strchr(" (\n", found[-1]) || strncmp(found - 6, "highp ", 6) == 0);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lines_after_an_include_keep_their_numbers),
        cmocka_unit_test(no_include_sets_a_default_precision_or_leaves_its_own_to_one),
    };
    return cmocka_run_group_tests(tests, stage_set_up, stage_tear_down);
}
