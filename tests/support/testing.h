/* cmocka, with the headers that it needs and a few more assertions. */
#ifndef TESTS_TESTING_H
#define TESTS_TESTING_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>
#include <depthfx/core.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

/* Without the first, GCC 12's leak check now and then takes the words before a driver's thread-local block for an old
 * glibc's header, and crashes at exit. Drivers allocate so often that long stack traces and a large quarantine would
 * double a test's time. */
#define SANITIZER_OPTIONS "intercept_tls_get_addr=0:malloc_context_size=2:quarantine_size_mb=16"

/* Drivers and layers keep memory until exit. The library's own is counted by test_host. */
#define DRIVERS_LEAKS                                                                                                  \
    "leak:_dri.so\nleak:libEGL\nleak:libLLVM\nleak:libnvidia\nleak:libglapi\nleak:libvulkan\nleak:libVkLayer\n"

/* Declares a test that has no use for cmocka's state. */
#define TEST(name) static void name(void **state __attribute__((unused)))

/* Unlike cmocka's own, these fail on NaN and print both sides. */
#define assert_near(value, expected, tolerance) check_near(value, expected, tolerance, #value, __FILE__, __LINE__)
#define assert_between(value, low, high) check_between(value, low, high, #value, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)
#define assert_ok(result) assert_int_equal(result, DFX_OK)

void check_near(double value, double expected, double tolerance, const char *what, const char *file, int line);
void check_between(double value, double low, double high, const char *what, const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);

/* A host that counts, keeps the last message, and can fail one allocation. */
typedef struct test_host {
    dfx_host host;
    long allocations;
    long live;
    size_t live_bytes;
    size_t peak_bytes;
    long fail_at; /* the allocation to fail, counted from 1; 0 for none */
    int messages;
    char message[512];
} test_host;

void test_host_init(test_host *host);

#endif
