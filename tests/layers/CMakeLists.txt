set(patterns)
foreach(folder IN ITEMS include src shaders support viewer examples integrations)
    foreach(ending IN ITEMS c h glsl)
        list(APPEND patterns "${PROJECT_SOURCE_DIR}/${folder}/*.${ending}")
    endforeach()
endforeach()
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" ${patterns})

set(check awk -f "${CMAKE_CURRENT_SOURCE_DIR}/includes.awk" "${PROJECT_SOURCE_DIR}/docs/architecture.md")
add_test(NAME includes_point_one_way COMMAND ${check} ${sources} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")

# A tree of two files, in which the core includes the back end.
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/src/gl/device.h" "\n")
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/src/core/camera.c" "#include \"../gl/device.h\"\n")
add_test(NAME a_backward_include_is_found COMMAND ${check} src/core/camera.c)
set_tests_properties(a_backward_include_is_found PROPERTIES
                     PASS_REGULAR_EXPRESSION "camera.c:1: src/core/ may not include src/gl/device.h")

add_test(NAME only_services_allocate COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/allocators" $<TARGET_FILE:depthfx>)

set(check awk -f "${CMAKE_CURRENT_SOURCE_DIR}/back_ends.awk")
list(FILTER sources INCLUDE REGEX "^(src|include)/")
add_test(NAME back_ends_and_effects_keep_apart COMMAND ${check} ${sources} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")

# Each is one line in a file of a tree of its own, beside a back end's header that includes gl/b.h.
function(add_fault name file line complaint)
    set(tree "${CMAKE_CURRENT_BINARY_DIR}/${name}")
    file(WRITE "${tree}/src/gl/a.h" "#include \"gl/b.h\"\n")
    file(WRITE "${tree}/${file}" "${line}\n")
    add_test(NAME ${name}_is_found COMMAND ${check} src/gl/a.h ${file} WORKING_DIRECTORY "${tree}")
    set_tests_properties(${name}_is_found PROPERTIES PASS_REGULAR_EXPRESSION "${complaint}")
endfunction()

add_fault(an_include_cycle src/gl/b.c [[#include "gl/a.h"]] "an include cycle")
add_fault(opengl_in_an_effect src/highlight/a.c "#include <depthfx/gl.h>" "only OpenGL's back end")
add_fault(vulkan_in_a_neutral_header include/depthfx/frame.h "#include <vulkan/vulkan.h>" "only Vulkan's back end")
add_fault(an_effect_in_a_runner src/vulkan/runner.c [[#include "highlight/slots.h"]] "only the public calls")
add_fault(a_pass_in_a_back_end src/gl/highlight.c [["highlight/scan.frag.glsl"]] "may not plan an effect's work")
