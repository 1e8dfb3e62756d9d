#include "flood.h"

#include "core/camera.h"

#include <math.h>
#include <stdlib.h>

enum { START, JUMP, PAINT, STAGES };
enum { SCENE_UNIT, MASK_UNIT, SEED_UNIT };

/* One flood: the pixels that its mask has, and where in the mask texture they lie. */
typedef struct flood_job {
    dfx_rect body;
    int shift[2];
} flood_job;

typedef struct flood_program {
    GLuint name;
    GLint body, shift, region, jump;
} flood_program;

struct flood {
    const crowd *scene;
    int reach;
    bench_target mask, seeds[2];
    flood_program programs[STAGES];
    int count;
    flood_job jobs[];
};

static flood_program make_program(const char *fragment, const dfx_camera *camera, const dfx_style *style) {
    GLuint name = bench_program("screen.vert.glsl", fragment, NULL);
    glUniform1i(glGetUniformLocation(name, "u_scene_depth"), SCENE_UNIT);
    glUniform1i(glGetUniformLocation(name, "u_mask"), MASK_UNIT);
    glUniform1i(glGetUniformLocation(name, "u_seeds"), SEED_UNIT);
    glUniformMatrix4fv(glGetUniformLocation(name, "u_unproject"), 1, GL_FALSE, camera->unproject);
    glUniform4fv(glGetUniformLocation(name, "u_depth_encoding"), 1, camera->encoding);
    glUniform2i(glGetUniformLocation(name, "u_screen"), camera->width, camera->height);
    glUniform1f(glGetUniformLocation(name, "u_width"), style->outline_width);
    glUniform4fv(glGetUniformLocation(name, "u_colors[0]"), 1, style->outline_color);
    glUniform4fv(glGetUniformLocation(name, "u_colors[1]"), 1, style->hidden_outline_color);
    return (flood_program){name, glGetUniformLocation(name, "u_body"), glGetUniformLocation(name, "u_shift"),
                           glGetUniformLocation(name, "u_region"), glGetUniformLocation(name, "u_jump")};
}

static void scissor(dfx_rect box) {
    glScissor(box.x0, box.y0, box.x1 - box.x0, box.y1 - box.y0);
}

/* The masks lie in a grid of equal cells. */
static void draw_masks(flood *baseline) {
    const crowd *scene = baseline->scene;
    int cell[2] = {0, 0};
    for (int i = 0; i < baseline->count; i++) {
        dfx_rect body = baseline->jobs[i].body;
        cell[0] = dfx_max(cell[0], body.x1 - body.x0);
        cell[1] = dfx_max(cell[1], body.y1 - body.y0);
    }
    int side = (int)ceil(sqrt(baseline->count));
    baseline->mask = bench_target_make(side * cell[0], side * cell[1], 0, GL_DEPTH_COMPONENT32F);
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_SCISSOR_TEST);
    for (int member = 0; member < scene->count; member++) {
        int index = member % baseline->count;
        flood_job *job = &baseline->jobs[index];
        job->shift[0] = index % side * cell[0] - job->body.x0;
        job->shift[1] = index / side * cell[1] - job->body.y0;
        glViewport(job->shift[0], job->shift[1], scene->target.width, scene->target.height);
        scissor(dfx_rect_move(job->body, job->shift[0], job->shift[1]));
        crowd_draw_member(scene, member, NULL);
    }
    glDisable(GL_SCISSOR_TEST);
}

flood *flood_make(const crowd *scene, const dfx_style *style, bool each) {
    const int width = scene->target.width;
    const int height = scene->target.height;
    const dfx_camera_desc lens = {scene->frame.view, scene->frame.projection, width, height, .depth_bits = 24};
    dfx_services services;
    dfx_camera camera;
    dfx_services_init(&services, NULL, __func__);
    bench_require(dfx_camera_init(&services, &camera, &lens) == DFX_OK, services.message);

    int count = each ? scene->count : 1;
    flood *baseline = calloc(1, sizeof *baseline + (size_t)count * sizeof(flood_job));
    bench_require(baseline, "out of memory.");
    baseline->scene = scene;
    baseline->count = count;
    baseline->reach = (int)ceilf(style->outline_width);
    for (int i = 0; i < count; i++) {
        const dfx_subject *bounds = &scene->members[i].bounds;
        baseline->jobs[i].body =
            each ? dfx_camera_project_box(&camera, bounds->min, bounds->max) : (dfx_rect){0, 0, width, height};
    }
    draw_masks(baseline);
    for (int i = 0; i < 2; i++) {
        baseline->seeds[i] = bench_target_make(width, height, GL_R32UI, 0);
    }
    baseline->programs[START] = make_program("flood_start.frag.glsl", &camera, style);
    baseline->programs[JUMP] = make_program("flood_jump.frag.glsl", &camera, style);
    baseline->programs[PAINT] = make_program("flood_paint.frag.glsl", &camera, style);
    return baseline;
}

void flood_free(flood *baseline) {
    bench_target_free(&baseline->mask);
    bench_target_free(&baseline->seeds[0]);
    bench_target_free(&baseline->seeds[1]);
    for (int i = 0; i < STAGES; i++) {
        glDeleteProgram(baseline->programs[i].name);
    }
    free(baseline);
}

static void draw_with_mask(const flood_program *program, const flood_job *job, GLuint framebuffer, GLuint seeds) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glBindTexture(GL_TEXTURE_2D, seeds);
    glUseProgram(program->name);
    glUniform4i(program->body, job->body.x0, job->body.y0, job->body.x1, job->body.y1);
    glUniform2i(program->shift, job->shift[0], job->shift[1]);
    bench_draw_screen();
}

static void draw_job(const flood *baseline, const flood_job *job) {
    const bench_target *target = &baseline->scene->target;
    const flood_program *jump = &baseline->programs[JUMP];
    dfx_rect region =
        dfx_rect_intersect(dfx_rect_grow(job->body, baseline->reach), (dfx_rect){0, 0, target->width, target->height});
    scissor(region);
    draw_with_mask(&baseline->programs[START], job, baseline->seeds[0].framebuffer, 0);
    glUseProgram(jump->name);
    glUniform4i(jump->region, region.x0, region.y0, region.x1, region.y1);
    int latest = 0;
    /* The fewest halving jumps that add up to the reach. */
    for (int pixels = 1 << (int)log2(baseline->reach); pixels >= 1; pixels /= 2, latest = !latest) {
        glBindFramebuffer(GL_FRAMEBUFFER, baseline->seeds[!latest].framebuffer);
        glBindTexture(GL_TEXTURE_2D, baseline->seeds[latest].color);
        glUniform1i(jump->jump, pixels);
        bench_draw_screen();
    }
    glEnable(GL_BLEND);
    draw_with_mask(&baseline->programs[PAINT], job, target->framebuffer, baseline->seeds[latest].color);
    glDisable(GL_BLEND);
}

void flood_draw(void *user) {
    const flood *baseline = user;
    bench_target_bind(&baseline->scene->target);
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_SCISSOR_TEST);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glActiveTexture(GL_TEXTURE0 + SCENE_UNIT);
    glBindTexture(GL_TEXTURE_2D, baseline->scene->target.depth);
    glActiveTexture(GL_TEXTURE0 + MASK_UNIT);
    glBindTexture(GL_TEXTURE_2D, baseline->mask.depth);
    glActiveTexture(GL_TEXTURE0 + SEED_UNIT);
    for (int i = 0; i < baseline->count; i++) {
        draw_job(baseline, &baseline->jobs[i]);
    }
    glActiveTexture(GL_TEXTURE0);
    glDisable(GL_SCISSOR_TEST);
}
