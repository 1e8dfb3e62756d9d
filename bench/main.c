/* depthfx-bench: its command line and its report. */
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void (*const groups[])(bench *) = {
    bench_outline, bench_fill, bench_ground_update, bench_ground_draw, bench_overlap, bench_ground_field,
};

static const char usage[] =
    "Usage: depthfx-bench [--quick] [PREFIX]\n\n"
    "Times each case whose name starts with PREFIX (outline, fill, overlap, ground) beside its\n"
    "baselines. A table goes to standard error, and a line of JSON a case to standard output.\n"
    "--quick runs fewer cases, fewer times.\n";

bool bench_wants(const bench *run, const char *name) {
    return strncmp(name, run->prefix, strlen(run->prefix)) == 0;
}

void bench_fail(const char *cause) {
    fprintf(stderr, "depthfx-bench: %s\n", cause);
    exit(1);
}

static void print_json(const bench_row *row) {
    printf("{\"case\": \"%s\", \"ms\": %.6g, \"baselines\": {", row->name, row->ms);
    for (int i = 0; i < BENCH_FIGURES && row->baselines[i].name; i++) {
        printf("%s\"%s\": %.6g", i ? ", " : "", row->baselines[i].name, row->baselines[i].value);
    }
    printf("}");
    for (int i = 0; i < BENCH_FIGURES && row->beside[i].name; i++) {
        printf(", \"%s\": %.6g", row->beside[i].name, row->beside[i].value);
    }
    printf("}\n");
    fflush(stdout);
}

static void print_table_row(const bench_row *row) {
    fprintf(stderr, "%-24s %9.3f", row->name, row->ms);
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
    fprintf(stderr, "\n");
}

void bench_report(bench *run, const bench_row *row) {
    if (run->reported++ == 0) {
        fprintf(stderr, "%-24s %9s  %s\n", "case", "ms", "baselines in ms (times as long)  | beside");
    }
    print_json(row);
    print_table_row(row);
}

int main(int count, char **arguments) {
    bench run = {.prefix = ""};
    for (int i = 1; i < count; i++) {
        if (strcmp(arguments[i], "--quick") == 0) {
            run.quick = true;
        } else if (arguments[i][0] != '-' && !run.prefix[0]) {
            run.prefix = arguments[i];
        } else {
            bool asked = strcmp(arguments[i], "--help") == 0;
            fputs(usage, asked ? stdout : stderr);
            return asked ? 0 : 2;
        }
    }
    for (size_t i = 0; i < sizeof groups / sizeof *groups; i++) {
        groups[i](&run);
    }
    if (run.gl.context) {
        headless_close(&run.gl);
    }
    if (run.reported == 0) {
        fprintf(stderr, "depthfx-bench: no case starts with \"%s\".\n\n%s", run.prefix, usage);
        return 2;
    }
    return 0;
}
