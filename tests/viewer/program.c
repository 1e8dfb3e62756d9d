#include "program.h"

#include <cjson/cJSON.h>
#include <fcntl.h>
#include <ftw.h>
#include <spawn.h>
#include <stb/stb_image.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_TEXT = 1 << 16, MAX_WORDS = 32 };

extern char **environ;

static char folder[] = "/tmp/depthfx-test-XXXXXX";

int enter_scratch_folder(void **state) {
    (void)state;
    /* A sanitizer's report must not pass for the status of bad input. */
    setenv("ASAN_OPTIONS", "exitcode=99:" SANITIZER_OPTIONS, 1);
    setenv("UBSAN_OPTIONS", "exitcode=99", 1);
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place) {
    (void)facts, (void)kind, (void)place;
    return remove(path);
}

int leave_scratch_folder(void **state) {
    (void)state;
    picture_free_all();
    return nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

void write_bytes(const char *file, const void *content, size_t bytes) {
    FILE *stream = fopen(file, "wb");
    assert_non_null(stream);
    assert_int_equal(fwrite(content, 1, bytes, stream), bytes);
    assert_int_equal(fclose(stream), 0);
}

void write_scene(const char *file, const char *format, ...) {
    static char text[MAX_TEXT];
    va_list arguments;
    va_start(arguments, format);
    assert_in_range(vsnprintf(text, sizeof text, format, arguments), 0, sizeof text - 1);
    va_end(arguments);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    write_bytes(file, text, strlen(text));
}

const char *read_text(const char *file) {
    static char text[MAX_TEXT];
    FILE *stream = fopen(file, "rb");
    text[stream ? fread(text, 1, sizeof text - 1, stream) : 0] = 0;
    if (stream) {
        fclose(stream);
    }
    return text;
}

pid_t start_program(const char *program, const char *name, const char *arguments) {
    char line[2048], out[64], err[64], *words[MAX_WORDS] = {(char *)program};
    snprintf(line, sizeof line, "%s", arguments);
    snprintf(out, sizeof out, "%s.out", name);
    snprintf(err, sizeof err, "%s.err", name);
    int count = 1;
    for (char *word = strtok(line, " "); word && count < MAX_WORDS - 1; word = strtok(NULL, " ")) {
        words[count++] = word;
    }
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, out, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, err, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    pid_t child = 0;
    assert_int_equal(posix_spawnp(&child, program, &files, NULL, words, environ), 0);
    posix_spawn_file_actions_destroy(&files);
    return child;
}

int finish_program(pid_t child) {
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

pid_t start_viewer(const char *format, ...) {
    char line[2048];
    const int used = snprintf(line, sizeof line, "--api %s ", getenv("DFX_TEST_API") ? getenv("DFX_TEST_API") : "gl");
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line + used, sizeof line - (size_t)used, format, arguments);
    va_end(arguments);
    return start_program(VIEWER_PROGRAM, "viewer", line);
}

const char *viewer_errors(void) {
    return read_text("viewer.err");
}

picture load_picture(const char *file) {
    int width = 0, height = 0;
    stbi_set_flip_vertically_on_load(1);
    uint8_t *pixels = stbi_load(file, &width, &height, NULL, 4);
    assert_non_null(pixels);
    const picture image = picture_make(width, height);
    memcpy(image.bytes, pixels, (size_t)width * height * 4);
    stbi_image_free(pixels);
    return image;
}

picture render(const char *flags) {
    const int status = run_viewer("render scene.json -o out.png " PICTURE_SIZE " %s", flags);
    if (status != 0) {
        fail_msg("status %d with \"%s\": %s", status, flags, viewer_errors());
    }
    return load_picture("out.png");
}

uint32_t color_at(picture image, int x, int y) {
    return picture_rgb(image, x, image.height - 1 - y);
}

region find_color(picture image, uint32_t color) {
    region found = {.left = image.width, .top = image.height};
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++) {
            if (color_at(image, x, y) == color) {
                found = (region){found.count + 1, x < found.left ? x : found.left, y < found.top ? y : found.top,
                                 x < found.right ? found.right : x + 1, y + 1};
            }
        }
    }
    return found;
}

void check_spans(picture image, uint32_t color, const double metres[4], const char *file, int line) {
    const region found = find_color(image, color);
    const double x = image.width / 2.0, y = image.height / 2.0, half_pixel = 0.51 / PIXELS_A_METRE;
    check_near((found.left - x) / PIXELS_A_METRE, metres[0], half_pixel, "left", file, line);
    check_near((found.right - x) / PIXELS_A_METRE, metres[1], half_pixel, "right", file, line);
    check_near((y - found.bottom) / PIXELS_A_METRE, metres[2], half_pixel, "bottom", file, line);
    check_near((y - found.top) / PIXELS_A_METRE, metres[3], half_pixel, "top", file, line);
}

double reported_hidden(const char *subject) {
    cJSON *report = cJSON_Parse(read_text("report.json"));
    const cJSON *subjects = cJSON_GetObjectItemCaseSensitive(report, "subjects");
    const cJSON *hidden =
        cJSON_GetObjectItemCaseSensitive(cJSON_GetObjectItemCaseSensitive(subjects, subject), "hidden");
    assert_true(cJSON_IsNumber(hidden) || cJSON_IsNull(hidden));
    const double fraction = cJSON_GetNumberValue(hidden);
    cJSON_Delete(report);
    return fraction;
}

double reported_dent(int probe) {
    cJSON *report = cJSON_Parse(read_text("report.json"));
    const cJSON *entry = cJSON_GetArrayItem(cJSON_GetObjectItemCaseSensitive(report, "probes"), probe);
    const double dent = cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(entry, "dent"));
    cJSON_Delete(report);
    return dent;
}
