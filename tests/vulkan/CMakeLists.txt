# What only the Vulkan back end promises. Its pictures are checked by the suites that every API runs.
add_library(dfx_test_round STATIC round.c watch.c)
dfx_compile_settings(dfx_test_round)
target_link_libraries(dfx_test_round PUBLIC dfx_yard dfx_headless_vulkan)

foreach(name conventions failures frames hosting misuse)
    dfx_add_test(vulkan_${name} ${name}.c LIBRARIES dfx_vulkan_stage dfx_test_round)
endforeach()

add_test(NAME vulkan_includes COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/includes" "${DFX_GLSLANG}" "${depthfx_GLSL_DIR}")
