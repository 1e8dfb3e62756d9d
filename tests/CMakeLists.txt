pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
if(NOT DFX_VULKAN)
    message(FATAL_ERROR "The tests run on Vulkan too. Install its headers and glslangValidator, and set DFX_VULKAN=ON.")
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(dfx_test_support STATIC ${support_sources})
dfx_compile_settings(dfx_test_support)
# Tests name only the fields that matter to them.
target_compile_options(dfx_test_support PUBLIC -Wno-missing-field-initializers)
dfx_embed_shaders(dfx_test_support stage_shaders "${CMAKE_CURRENT_SOURCE_DIR}/support/shaders")
target_include_directories(dfx_test_support PUBLIC . "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(dfx_test_support PUBLIC dfx_headless PkgConfig::cmocka PkgConfig::epoxy m)

# Linked ahead of the library above, these objects take the place of its stage_gl*.c. So a test on OpenGL never waits
# for SPIR-V to be built.
file(GLOB vulkan_sources CONFIGURE_DEPENDS support/vulkan/*.c)
add_library(dfx_vulkan_stage OBJECT ${vulkan_sources})
dfx_compile_settings(dfx_vulkan_stage)
target_compile_definitions(dfx_vulkan_stage PRIVATE GLSLANG="${DFX_GLSLANG}"
                                                    SPIRV_FOLDER="${CMAKE_CURRENT_BINARY_DIR}/spirv")
target_link_libraries(dfx_vulkan_stage PUBLIC dfx_test_support dfx_headless_vulkan)

# dfx_add_test(NAME [GL] [VULKAN] SOURCES... [LIBRARIES ...]) builds test_NAME. With GL it runs twice, the second time with
# DFX_TEST_API=gles. With VULKAN the same sources are also built as test_NAME_vulkan.
function(dfx_add_test name)
    cmake_parse_arguments(test "GL;VULKAN" "" "LIBRARIES" ${ARGN})
    add_executable(test_${name} ${test_UNPARSED_ARGUMENTS})
    dfx_compile_settings(test_${name})
    target_link_libraries(test_${name} PRIVATE dfx_test_support ${test_LIBRARIES})
    add_test(NAME ${name} COMMAND test_${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 600)
    if(test_GL)
        add_test(NAME ${name}_gles COMMAND test_${name})
        set_tests_properties(${name}_gles PROPERTIES TIMEOUT 600 ENVIRONMENT DFX_TEST_API=gles)
    endif()
    if(test_VULKAN)
        dfx_add_test(${name}_vulkan ${test_UNPARSED_ARGUMENTS} LIBRARIES dfx_vulkan_stage ${test_LIBRARIES})
    endif()
endfunction()

add_test(NAME shader_dialects COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check_shaders" "${PROJECT_BINARY_DIR}/src/dfx_shaders")

add_subdirectory(layers)
add_subdirectory(constants)
add_subdirectory(docs)
add_subdirectory(core)
add_subdirectory(promise)
add_subdirectory(highlight)
add_subdirectory(viewer)
add_subdirectory(examples)
add_subdirectory(overlap)
add_subdirectory(ground)
add_subdirectory(targets)
add_subdirectory(field)
add_subdirectory(terrain)
add_subdirectory(stress)
