#include "core/arguments.h"
#include "support/testing.h"

typedef struct grown_struct {
    uint32_t size;
    float original;
    float added;
} grown_struct;

static test_host host;
static dfx_services services;

static int reset(void **state) {
    (void)state;
    test_host_init(&host);
    return (int)dfx_services_init(&services, &host.host, "dfx_call");
}

TEST(an_older_struct_reads_with_zero_in_the_newer_fields) {
    grown_struct given = {8, 1.5f, 9};
    grown_struct copy;
    assert_ok(DFX_READ_STRUCT(&services, &copy, &given, grown_struct, original));
    assert_near(copy.original, 1.5, 0);
    assert_near(copy.added, 0, 0);
}

TEST(an_older_struct_is_not_written_past_its_end) {
    grown_struct given = {8, 0, 9};
    grown_struct value = {12, 2, 3};
    assert_ok(DFX_WRITE_STRUCT(&services, &given, &value, grown_struct, original));
    assert_int_equal(given.size, 8);
    assert_near(given.original, 2, 0);
    assert_near(given.added, 9, 0);
}

TEST(a_missing_or_newer_size_is_refused) {
    grown_struct copy;
    for (uint32_t size = 0; size <= 16; size += 16) {
        assert_int_equal(DFX_READ_STRUCT(&services, &copy, &(grown_struct){.size = size}, grown_struct, original),
                         DFX_ERROR_ARGUMENT);
        assert_contains(host.message, "depthfx: dfx_call: grown_struct.size");
    }
}

TEST(a_repeated_error_is_logged_once) {
    for (int i = 0; i < 3; i++) {
        assert_int_equal(dfx_check_range(&services, "width", NAN, 0, 1), DFX_ERROR_ARGUMENT);
    }
    assert_int_equal(host.messages, 1);
}

TEST(a_failed_growth_keeps_the_items) {
    size_t capacity = 0;
    int *items = dfx_reserve(&services, NULL, &capacity, 2, sizeof *items);
    items[1] = 7;
    host.fail_at = 2;
    assert_null(dfx_reserve(&services, items, &capacity, 3, sizeof *items));
    assert_int_equal(services.first_error, DFX_ERROR_MEMORY);
    items = dfx_reserve(&services, items, &capacity, 3, sizeof *items);
    assert_int_equal(items[1], 7);
    dfx_release(&services, items);
    assert_int_equal(host.live, 0);
}

TEST(only_public_shader_includes_are_handed_out) {
    assert_contains(dfx_glsl_source("depthfx/depth.glsl"), "dfx_nearness");
    assert_null(dfx_glsl_source("highlight/classify.glsl"));
    assert_null(dfx_glsl_source(NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(an_older_struct_reads_with_zero_in_the_newer_fields, reset),
        cmocka_unit_test_setup(an_older_struct_is_not_written_past_its_end, reset),
        cmocka_unit_test_setup(a_missing_or_newer_size_is_refused, reset),
        cmocka_unit_test_setup(a_repeated_error_is_logged_once, reset),
        cmocka_unit_test_setup(a_failed_growth_keeps_the_items, reset),
        cmocka_unit_test(only_public_shader_includes_are_handed_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
