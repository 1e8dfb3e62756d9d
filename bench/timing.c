/* Times steps: by timestamp queries on a GPU, and by the clock round glFinish under software rendering, whose queries
 * say when work was queued. */
#include "opengl.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

enum { LEAST_RUNS = 3, MOST_RUNS = 41, MOST_MARKS = 256 };

/* The marks of one run: the step's start, a pair for each span, and its end. */
static struct {
    bool active, software;
    int count;
    GLuint queries[MOST_MARKS];
    double ms[MOST_MARKS];
    bench_target ballast;
    GLuint ballast_program;
    double ballast_ms; /* of one draw */
} marks;

double bench_now_ms(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)(now.tv_sec % 1000000) * 1e3 + (double)now.tv_nsec / 1e6;
}

static void mark(void) {
    if (!marks.active) {
        return;
    }
    bench_require(marks.count < MOST_MARKS, "too many spans in one step.");
    if (marks.software) {
        glFinish();
        marks.ms[marks.count++] = bench_now_ms();
    } else {
        glQueryCounter(marks.queries[marks.count++], GL_TIMESTAMP);
    }
}

void bench_span_begin(void) {
    mark();
}

void bench_span_end(void) {
    mark();
}

static void draw_ballast(int draws) {
    bench_target_bind(&marks.ballast);
    glUseProgram(marks.ballast_program);
    for (int i = 0; i < draws; i++) {
        bench_draw_screen();
    }
    glFlush();
}

static bench_time run_once(bench_step step, void *user, double busy_ms) {
    glFinish();
    if (busy_ms > 0) {
        draw_ballast((int)fmin(ceil(busy_ms / marks.ballast_ms), 2000));
    }
    marks.active = true;
    marks.count = 0;
    mark();
    double start = bench_now_ms();
    step(user);
    bench_time taken = {.cpu_ms = bench_now_ms() - start};
    mark();
    marks.active = false;
    GLuint64 first = 0;
    for (int i = 0; !marks.software && i < marks.count; i++) {
        GLuint64 nanoseconds = 0;
        glGetQueryObjectui64v(marks.queries[i], GL_QUERY_RESULT, &nanoseconds);
        first = i == 0 ? nanoseconds : first;
        marks.ms[i] = (double)(nanoseconds - first) / 1e6;
    }
    taken.gpu_ms = marks.ms[marks.count - 1] - marks.ms[0];
    for (int i = 1; i + 2 < marks.count; i += 2) {
        taken.span_ms += marks.ms[i + 1] - marks.ms[i];
    }
    return taken;
}

static void draw_ten_ballasts(void *user) {
    (void)user;
    draw_ballast(10);
}

static void prepare_gpu(void) {
    glGenQueries(MOST_MARKS, marks.queries);
    marks.ballast = bench_target_make(512, 512, GL_RGBA8, 0);
    marks.ballast_program = bench_program("screen.vert.glsl", "ballast.frag.glsl", NULL);
    draw_ballast(10);
    marks.ballast_ms = run_once(draw_ten_ballasts, NULL, 0).gpu_ms / 10;
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *values, int count) {
    qsort(values, (size_t)count, sizeof *values, compare);
    return values[count / 2];
}

static bool runs_again(const bench *run, int runs, double start) {
    return runs < LEAST_RUNS || (runs < MOST_RUNS && bench_now_ms() - start < (run->quick ? 150 : 300));
}

bench_time bench_time_gl(bench *run, bench_step step, void *user) {
    marks.software = run->software;
    if (!run->software && !marks.ballast_program) {
        prepare_gpu();
    }
    run_once(step, user, 0); /* compiles and allocates */
    double busy_ms = run->software ? 0 : 1 + 1.5 * run_once(step, user, 0).cpu_ms;
    double span[MOST_RUNS];
    double gpu[MOST_RUNS];
    double cpu[MOST_RUNS];
    int runs = 0;
    for (double start = bench_now_ms(); runs_again(run, runs, start); runs++) {
        bench_time taken = run_once(step, user, busy_ms);
        span[runs] = taken.span_ms;
        gpu[runs] = taken.gpu_ms;
        cpu[runs] = taken.cpu_ms;
    }
    bench_require(glGetError() == GL_NO_ERROR, "a step raised an OpenGL error.");
    return (bench_time){median(span, runs), median(gpu, runs), median(cpu, runs)};
}

double bench_time_cpu(const bench *run, bench_step step, void *user) {
    double taken[MOST_RUNS];
    int runs = 0;
    step(user);
    for (double start = bench_now_ms(); runs_again(run, runs, start); runs++) {
        double before = bench_now_ms();
        step(user);
        taken[runs] = bench_now_ms() - before;
    }
    return median(taken, runs);
}
