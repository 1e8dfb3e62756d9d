#include "support/testing.h"

#include <stdio.h>
#include <stdlib.h>

const char *__asan_default_options(void) { // NOLINT(bugprone-reserved-identifier)
    return SANITIZER_OPTIONS;
}

const char *__lsan_default_suppressions(void) { // NOLINT(bugprone-reserved-identifier)
    return DRIVERS_LEAKS;
}

const char *__lsan_default_options(void) { // NOLINT(bugprone-reserved-identifier)
    return "print_suppressions=0";
}

void check_between(double value, double low, double high, const char *what, const char *file, int line) {
    if (!(value >= low && value <= high)) {
        print_error("%s is %.9g, not between %.9g and %.9g\n", what, value, low, high);
        _fail(file, line);
    }
}

void check_near(double value, double expected, double tolerance, const char *what, const char *file, int line) {
    check_between(value, expected - tolerance, expected + tolerance, what, file, line);
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (!strstr(text, part)) {
        print_error("\"%s\" does not contain \"%s\"\n", text, part);
        _fail(file, line);
    }
}

typedef union block_header {
    size_t bytes;
    max_align_t alignment;
} block_header;

static void *allocate(void *user, size_t bytes) {
    test_host *host = user;
    block_header *block = ++host->allocations == host->fail_at ? NULL : malloc(sizeof *block + bytes);
    if (!block) {
        return NULL;
    }
    block->bytes = bytes;
    host->live++;
    host->live_bytes += bytes;
    if (host->live_bytes > host->peak_bytes) {
        host->peak_bytes = host->live_bytes;
    }
    return block + 1;
}

static void release(void *user, void *memory) {
    test_host *host = user;
    block_header *block = (block_header *)memory - 1;
    host->live--;
    host->live_bytes -= block->bytes;
    free(block);
}

static void keep_message(void *user, dfx_result result, const char *message) {
    test_host *host = user;
    (void)result;
    host->messages++;
    snprintf(host->message, sizeof host->message, "%s", message);
}

void test_host_init(test_host *host) {
    *host = (test_host){.host = {sizeof(dfx_host), host, allocate, release, keep_message}};
}
