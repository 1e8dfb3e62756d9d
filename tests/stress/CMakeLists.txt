# tests/stress/run runs these; ctest does not.

include(wrap_gl.cmake)
find_package(Threads REQUIRED)

add_library(dfx_stress_support STATIC clutter.c driver.c field_moves.c game.c gl_moves.c spoil.c watch.c)
dfx_compile_settings(dfx_stress_support)
target_include_directories(dfx_stress_support PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_compile_definitions(dfx_stress_support PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(dfx_stress_support PUBLIC dfx_yard dfx_test_pool Threads::Threads)

add_custom_target(stress)
foreach(name calls cameras failures hostile scale threads)
    add_executable(stress_${name} ${name}.c)
    dfx_compile_settings(stress_${name})
    target_link_libraries(stress_${name} PRIVATE dfx_stress_support)
    add_dependencies(stress stress_${name})
endforeach()

# Only the build of `make fuzzers` links these. Others compile them, for the warnings and the linter.
foreach(name save scene)
    if(CMAKE_C_FLAGS MATCHES fuzzer-no-link)
        add_executable(fuzz_${name} fuzz/${name}.c)
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    else()
        add_library(fuzz_${name} OBJECT fuzz/${name}.c)
    endif()
    dfx_compile_settings(fuzz_${name})
endforeach()
target_link_libraries(fuzz_save PRIVATE dfx_test_support)
target_link_libraries(fuzz_scene PRIVATE dfx_viewer_reader)
target_include_directories(fuzz_scene PRIVATE ..)
