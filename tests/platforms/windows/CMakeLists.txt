# Picture tests of each effect as Windows programs: NAME_static.exe, and NAME_shared.exe for the DLL.
cmake_minimum_required(VERSION 3.21)
project(depthfx_windows_tests C)

set(CMOCKA_SOURCE "" CACHE PATH "cmocka's unpacked source")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
set(tests "${PROJECT_SOURCE_DIR}/../..")
add_subdirectory(../../.. depthfx)

add_library(cmocka STATIC "${CMOCKA_SOURCE}/src/cmocka.c")
target_include_directories(cmocka SYSTEM PUBLIC "${CMOCKA_SOURCE}/include")
target_compile_definitions(cmocka PRIVATE HAVE_INTTYPES_H HAVE_SIGNAL_H HAVE_STRINGS_H PUBLIC CMOCKA_STATIC)
target_compile_options(cmocka PRIVATE -w)

# These headers suit any system, unlike those beside them. gl_pointers.c stands in for libepoxy itself.
file(COPY /usr/include/cglm /usr/include/epoxy DESTINATION packages)
file(STRINGS /usr/include/epoxy/gl_generated.h functions REGEX "^#define gl[A-Za-z0-9_]+ epoxy_gl")
list(TRANSFORM functions REPLACE "^#define ([^ ]+).*" "X(\\1)\n")
string(CONCAT functions ${functions})
file(CONFIGURE OUTPUT packages/gl_functions.inc CONTENT "${functions}")

file(GLOB support CONFIGURE_DEPENDS "${tests}/support/*.c")
add_library(stage STATIC ${support} "${tests}/highlight/shots.c" "${tests}/overlap/pool.c" "${tests}/ground/yard.c"
                         gl_pointers.c window.c)
dfx_compile_settings(stage)
dfx_embed_shaders(stage stage_shaders "${tests}/support/shaders")
dfx_embed_shaders(stage pool_shaders "${tests}/overlap/shaders")
dfx_embed_shaders(stage yard_shaders "${tests}/ground/shaders")
target_compile_options(stage PUBLIC -Wno-missing-field-initializers)
target_include_directories(stage PUBLIC "${tests}" "${tests}/../include" "${tests}/../support")
target_include_directories(stage SYSTEM PUBLIC "${PROJECT_BINARY_DIR}/packages")
target_link_libraries(stage PUBLIC cmocka opengl32 gdi32)

foreach(test IN ITEMS highlight/fill highlight/outline overlap/gaps ground/captures terrain/pictures)
    string(REPLACE / _ name ${test})
    add_library(${name} OBJECT "${tests}/${test}.c")
    dfx_compile_settings(${name})
    target_link_libraries(${name} PUBLIC stage)
    add_executable(${name}_static)
    add_executable(${name}_shared)
    target_link_libraries(${name}_static PRIVATE ${name} stage depthfx::depthfx -static)
    target_link_libraries(${name}_shared PRIVATE ${name} stage depthfx::shared -static-libgcc)
endforeach()

add_executable(replay "${tests}/field/replay.c")
dfx_compile_settings(replay)
target_link_libraries(replay PRIVATE depthfx::shared)
