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
