dfx_add_test(examples examples.c LIBRARIES dfx_test_program)
target_compile_definitions(test_examples PRIVATE EXAMPLES_FOLDER="${PROJECT_BINARY_DIR}/examples"
                                                 RELEASED_FOLDER="${PROJECT_BINARY_DIR}/tests/promise/0.1.0"
                                                 BENCH_PROGRAM="$<TARGET_FILE:depthfx-bench>")
