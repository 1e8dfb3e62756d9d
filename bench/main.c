/* depthfx-bench: its command line and its report. */
#include "gpu.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    void (*run)(bench *run);
    bool needs_gl;
} groups[] = {
    {bench_outline, false}, {bench_crowd, false},        {bench_fill, false},           {bench_style, false},
    {bench_cutout, true},   {bench_ground_update, true}, {bench_ground_crowd, true},    {bench_ground_draw, true},
    {bench_overlap, true},  {bench_ground_field, false}, {bench_ground_terrain, false}, {bench_ground_stalls, true},
};

static const char usage[] =
    "Usage: depthfx-bench [--api gl|vulkan] [--quick] [--validate] [--pictures FOLDER] [PREFIX...]\n\n"
    "Times each case whose name starts with a PREFIX (outline, crowd, fill, style, cutout, overlap,\n"
    "ground) beside its baselines. A table goes to standard error, and a line of JSON a case to\n"
    "standard output.\n\n"
    "  --api       of the library and its baselines; Vulkan leaves out cutout, overlap and ground on the GPU\n"
    "  --quick     fewer cases, fewer times\n"
    "  --validate  runs Vulkan's validation layers, and fails on any message\n"
    "  --pictures  saves what each method of a highlight case drew, as PAM files\n";

static bool starts_with(const char *name, const char *prefix) {
    return strncmp(name, prefix, strlen(prefix)) == 0;
}

bool bench_wants(const bench *run, const char *name) {
    bool wanted = run->prefix_count == 0;
    for (int i = 0; i < run->prefix_count; i++) {
        wanted = wanted || starts_with(name, run->prefixes[i]);
    }
    return wanted;
}

bool bench_is_software(bench *run) {
    run->gpu->open(run);
    return run->software;
}

void *bench_allocate(size_t count, size_t size) {
    void *memory = calloc(count, size);
    bench_require(memory, "out of memory.");
    return memory;
}

void bench_fail(const char *cause) {
    fprintf(stderr, "depthfx-bench: %s\n", cause);
    exit(1);
}

static void print_json_object(const char *name, const bench_figure figures[BENCH_FIGURES]) {
    printf(", \"%s\": {", name);
    for (int i = 0; i < BENCH_FIGURES && figures[i].name; i++) {
        printf("%s\"%s\": %.6g", i ? ", " : "", figures[i].name, figures[i].value);
    }
    printf("}");
}

static void print_json(const bench_row *row, const bench_figure baselines_cpu[BENCH_FIGURES]) {
    printf("{\"case\": \"%s\", \"ms\": %.6g", row->name, row->ms);
    print_json_object("baselines", row->baselines);
    if (baselines_cpu[0].name) {
        print_json_object("baselines_cpu", baselines_cpu);
    }
    for (int i = 0; i < BENCH_FIGURES && row->beside[i].name; i++) {
        printf(", \"%s\": %.6g", row->beside[i].name, row->beside[i].value);
    }
    printf("}\n");
    fflush(stdout);
}

static void print_table_row(const bench_row *row, const bench_figure baselines_cpu[BENCH_FIGURES]) {
    fprintf(stderr, "%-28s %9.3f", row->name, row->ms);
    for (int i = 0; i < BENCH_FIGURES && row->baselines[i].name; i++) {
        const bench_figure *baseline = &row->baselines[i];
        fprintf(stderr, "  %s %8.3f", baseline->name, baseline->value);
        if (row->ms > 0) {
            fprintf(stderr, " (%5.2fx)", baseline->value / row->ms);
        }
    }
    for (int i = 0; i < BENCH_FIGURES && row->beside[i].name; i++) {
        fprintf(stderr, "%s %s %.3g", i ? "," : "  |", row->beside[i].name, row->beside[i].value);
    }
    for (int i = 0; i < BENCH_FIGURES && baselines_cpu[i].name; i++) {
        fprintf(stderr, ", %s_cpu_ms %.3g", baselines_cpu[i].name, baselines_cpu[i].value);
    }
    fprintf(stderr, "\n");
}

void bench_report_with_cpu(bench *run, const bench_row *row, const bench_figure baselines_cpu[BENCH_FIGURES]) {
    if (run->reported++ == 0) {
        fprintf(stderr, "%-28s %9s  %s\n", "case", "ms", "baselines in ms (times as long)  | beside");
    }
    for (int i = 0; i < run->prefix_count; i++) {
        run->matched[i] = run->matched[i] || starts_with(row->name, run->prefixes[i]);
    }
    print_json(row, baselines_cpu);
    print_table_row(row, baselines_cpu);
}

void bench_report(bench *run, const bench_row *row) {
    bench_report_with_cpu(run, row, (const bench_figure[BENCH_FIGURES]){{0}});
}

static const gpu_api *api_named(const char *name) {
    if (strcmp(name, "vulkan") == 0) {
#ifdef BENCH_VULKAN
        return &gpu_vulkan;
#else
        bench_fail("this build has no Vulkan. Configure it with -DDFX_VULKAN=ON.");
#endif
    }
    return strcmp(name, "gl") == 0 ? &gpu_gl : NULL;
}

/* False: they make no sense. */
static bool read_arguments(bench *run, int count, char **arguments) {
    for (int i = 0; i < count; i++) {
        if (strcmp(arguments[i], "--quick") == 0) {
            run->quick = true;
        } else if (strcmp(arguments[i], "--validate") == 0) {
            run->validates = true;
        } else if (strcmp(arguments[i], "--api") == 0 && i + 1 < count) {
            run->gpu = api_named(arguments[++i]);
        } else if (strcmp(arguments[i], "--pictures") == 0 && i + 1 < count) {
            run->pictures = arguments[++i];
        } else if (arguments[i][0] != '-' && run->prefix_count < BENCH_PREFIXES) {
            run->prefixes[run->prefix_count++] = arguments[i];
        } else {
            return false;
        }
    }
    return run->gpu != NULL;
}

int main(int count, char **arguments) {
    bench run = {.gpu = &gpu_gl};
    if (count == 2 && strcmp(arguments[1], "--help") == 0) {
        fputs(usage, stdout);
        return 0;
    }
    if (!read_arguments(&run, count - 1, arguments + 1)) {
        fputs(usage, stderr);
        return 2;
    }
    for (size_t i = 0; i < sizeof groups / sizeof *groups; i++) {
        if (!groups[i].needs_gl || run.gpu == &gpu_gl) {
            groups[i].run(&run);
        }
    }
    if (run.gpu->close) {
        run.gpu->close();
    }
    if (run.gl.context) {
        headless_close(&run.gl);
    }
    for (int i = 0; i < run.prefix_count; i++) {
        if (!run.matched[i]) {
            fprintf(stderr, "depthfx-bench: no case starts with \"%s\".\n\n%s", run.prefixes[i], usage);
            return 2;
        }
    }
    return 0;
}
