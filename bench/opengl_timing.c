/* Times a frame of OpenGL: by timestamp queries on a GPU, and by the clock round glFinish under software rendering,
 * whose queries say when work was queued. */
#include "opengl.h"

#include <math.h>

static struct {
    GLuint queries[2];
    bench_target ballast;
    GLuint ballast_program;
    double ballast_ms; /* of one draw */
} timer;

static void draw_ballast(int draws) {
    bench_target_bind(&timer.ballast);
    glUseProgram(timer.ballast_program);
    for (int i = 0; i < draws; i++) {
        bench_draw_screen();
    }
    glFlush();
}

static bench_time time_on_gpu(bench_step step, void *user, double busy_ms) {
    glFinish();
    if (busy_ms > 0) {
        draw_ballast((int)fmin(ceil(busy_ms / timer.ballast_ms), 2000));
    }
    glQueryCounter(timer.queries[0], GL_TIMESTAMP);
    const double start = bench_now_ms();
    step(user);
    const double cpu_ms = bench_now_ms() - start;
    glQueryCounter(timer.queries[1], GL_TIMESTAMP);
    GLuint64 nanoseconds[2] = {0};
    for (int i = 0; i < 2; i++) {
        glGetQueryObjectui64v(timer.queries[i], GL_QUERY_RESULT, &nanoseconds[i]);
    }
    return (bench_time){(double)(nanoseconds[1] - nanoseconds[0]) / 1e6, cpu_ms};
}

static bench_time time_in_software(bench_step step, void *user, double busy_ms) {
    (void)busy_ms;
    glFinish();
    const double start = bench_now_ms();
    step(user);
    const double cpu_ms = bench_now_ms() - start;
    glFinish();
    return (bench_time){bench_now_ms() - start, cpu_ms};
}

static void draw_ten_ballasts(void *user) {
    (void)user;
    draw_ballast(10);
}

static void prepare_gpu(void) {
    glGenQueries(2, timer.queries);
    timer.ballast = bench_target_make(512, 512, GL_RGBA8, 0);
    timer.ballast_program = bench_program("screen.vert.glsl", "ballast.frag.glsl", NULL);
    draw_ballast(10);
    timer.ballast_ms = time_on_gpu(draw_ten_ballasts, NULL, 0).gpu_ms / 10;
}

bench_time bench_time_gl(bench *run, bench_step step, void *user) {
    if (!run->software && !timer.ballast_program) {
        prepare_gpu();
    }
    const bench_time taken = bench_time_frames(run, run->software ? time_in_software : time_on_gpu, step, user);
    bench_require(glGetError() == GL_NO_ERROR, "a step raised an OpenGL error.");
    return taken;
}
