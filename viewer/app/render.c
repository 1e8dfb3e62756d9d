/* depthfx render: pictures with no display. */
#include "app/commands.h"
#include "app/report.h"
#include "app/show.h"
#include "base/file.h"
#include "base/memory.h"

#include <ctype.h>
#include <headless.h>
#include <signal.h>
#include <stb/stb_image_write.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { MAX_PICTURES = 100000 };

/* Where a frame's number goes in the output's name. Any other percent sign is text. */
typedef struct numbering {
    int start, length; /* a length of 0: there is one picture */
    int digits;
} numbering;

typedef struct run {
    const options *options;
    numbering numbering;
    show *show;
    outputs files;
    bool written;
    const char *picture_path;
    problem *why;
    time_t last_told;
} run;

static volatile sig_atomic_t interrupted;

static void interrupt(int number) {
    interrupted = 1;
    signal(number, SIG_DFL);
}

static numbering find_numbering(const char *output) {
    for (const char *at = strchr(path_name(output), '%'); at; at = strchr(at + 1, '%')) {
        if (at[1] == '0' && isdigit((unsigned char)at[2]) && at[3] == 'd') {
            return (numbering){(int)(at - output), 4, at[2] - '0'};
        }
        if (at[1] == 'd' && at[2] == '.') {
            return (numbering){(int)(at - output), 2, 1};
        }
    }
    return (numbering){0};
}

static char *picture_name(const run *job, int frame) {
    const char *output = job->options->output;
    const numbering at = job->numbering;
    return at.length ? format_text("%.*s%0*d%s", at.start, output, at.digits, frame, output + at.start + at.length)
                     : format_text("%s", output);
}

/* PNG's alpha is straight. A picture on an opaque background has none. Returns the channels left. */
static int convert_for_png(uint8_t *pixels, size_t count, bool opaque) {
    for (size_t i = 0; i < count; i++) {
        uint8_t *pixel = &pixels[4 * i];
        if (opaque) {
            memmove(&pixels[3 * i], pixel, 3);
        }
        for (int channel = 0; !opaque && channel < 3 && pixel[3] > 0 && pixel[3] < 255; channel++) {
            const float light = srgb_to_linear((float)pixel[channel] / 255) * 255 / (float)pixel[3];
            pixel[channel] = (uint8_t)(255 * linear_to_srgb(fminf(light, 1)) + 0.5f);
        }
    }
    return opaque ? 3 : 4;
}

static void take_png(void *user, void *png, int bytes) {
    run *job = user;
    job->written = outputs_write(&job->files, job->picture_path, png, (size_t)bytes, job->why);
}

static bool write_picture(run *job, int frame) {
    const targets *picture = &job->show->renderer.targets;
    uint8_t *pixels = targets_read(picture);
    const int channels = convert_for_png(pixels, (size_t)picture->width * (size_t)picture->height,
                                         job->show->scene.background.rgba[3] >= 1);
    char *name = picture_name(job, frame);
    job->picture_path = name;
    stbi_flip_vertically_on_write(1);
    if (!stbi_write_png_to_func(take_png, job, picture->width, picture->height, channels, pixels, 0)) {
        out_of_memory();
    }
    free(name);
    free(pixels);
    return job->written;
}

/* Every second on a terminal, and every five in a log. */
static void tell_progress(run *job, double reached) {
    const bool terminal = isatty(STDERR_FILENO);
    if (difftime(time(NULL), job->last_told) >= (terminal ? 1 : 5)) {
        job->last_told = time(NULL);
        fprintf(stderr, "depthfx: %.2f of %.2f s (%.0f%%)%s", reached, job->options->time,
                100 * reached / job->options->time, terminal ? "\r" : "\n");
    }
}

static void erase_progress(void) {
    if (isatty(STDERR_FILENO)) {
        fprintf(stderr, "%48s\r", "");
    }
}

static int last_frame(const options *chosen) {
    return (int)ceil(chosen->time * chosen->fps - 1e-6);
}

static bool draw_frames(run *job) {
    const options *chosen = job->options;
    const int last = last_frame(chosen);
    frame_settings settings = chosen->frame;
    settings.offline = true;
    for (int second = 1; !job->numbering.length && second < chosen->time; second++) {
        if (!renderer_advance(&job->show->renderer, &job->show->scene.camera, &settings, second, job->why)) {
            return false;
        }
        tell_progress(job, second);
    }
    for (int frame = job->numbering.length ? 0 : last; frame <= last; frame++) {
        const double moment = frame == last ? chosen->time : frame / chosen->fps;
        settings.measure = chosen->report && frame == last;
        if (!renderer_draw(&job->show->renderer, &job->show->scene.camera, &settings, moment, job->why) ||
            !write_picture(job, frame)) {
            return false;
        }
        if (interrupted) {
            return fail(job->why, "interrupted. No file was changed.");
        }
        if (frame < last) {
            tell_progress(job, moment);
        }
    }
    return !chosen->report || report_write(&job->show->renderer, &job->files, chosen->report, job->why);
}

static bool same_file(const char *a, const char *b) {
    struct stat first, second;
    return strcmp(a, b) == 0 || (stat(a, &first) == 0 && stat(b, &second) == 0 && S_ISREG(first.st_mode) &&
                                 first.st_dev == second.st_dev && first.st_ino == second.st_ino);
}

static bool check_outputs(const run *job) {
    const options *chosen = job->options;
    if (job->numbering.length && last_frame(chosen) >= MAX_PICTURES) {
        return fail(job->why, "that would be %d pictures, and the limit is %d. Lower --time or --fps.",
                    last_frame(chosen) + 1, MAX_PICTURES);
    }
    if (chosen->report && (same_file(chosen->report, chosen->scene) || same_file(chosen->report, chosen->output))) {
        return fail(job->why, "--report %s would replace the scene or the picture. Choose another name.",
                    chosen->report);
    }
    return outputs_check(chosen->output, job->why) &&
           (!chosen->report || (outputs_check(chosen->report, job->why) && report_check(&job->show->stage, job->why)));
}

bool render_command(const options *chosen, problem *why) {
    run job = {.options = chosen, .numbering = find_numbering(chosen->output), .why = why, .last_told = time(NULL)};
    headless gl = {0};
    job.show = show_load(chosen->scene, why);
    bool done = job.show && check_outputs(&job);
    if (done) {
        const char *no_context = headless_open(&gl, &(headless_desc){.es = chosen->es});
        if (job.numbering.length) {
            signal(SIGINT, interrupt);
            signal(SIGTERM, interrupt);
        }
        done = no_context ? fail(why, "no usable GPU: %s", no_context)
                          : show_start(job.show, gl.loader, chosen->frame.samples, why) && draw_frames(&job) &&
                                outputs_commit(&job.files, why);
    }
    erase_progress();
    outputs_free(&job.files);
    show_free(job.show);
    headless_close(&gl);
    return done;
}
