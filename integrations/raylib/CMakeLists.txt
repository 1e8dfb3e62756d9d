# The adapter's examples and tests. The adapter itself is a header, and comes with depthfx::depthfx.
cmake_minimum_required(VERSION 3.21)
project(depthfx_raylib C)

set(RAYLIB_FLAGS "" CACHE STRING "To compile and link with raylib, as scripts/find-engine prints them")
option(DFX_RAYLIB_TESTS "Build the tests" OFF)

add_subdirectory(../.. depthfx)
add_subdirectory(../../support support EXCLUDE_FROM_ALL)

separate_arguments(link_flags UNIX_COMMAND "${RAYLIB_FLAGS}")
string(REGEX MATCHALL "-I[^ ]+|-idirafter [^ ]+" compile_flags "${RAYLIB_FLAGS}")
list(TRANSFORM compile_flags REPLACE "^-I" "-isystem")
list(TRANSFORM compile_flags REPLACE " " "")
list(FILTER link_flags EXCLUDE REGEX "^-I|^-idirafter$|/include$")
add_library(raylib INTERFACE)
target_compile_options(raylib INTERFACE ${compile_flags})
target_link_libraries(raylib INTERFACE depthfx::depthfx ${link_flags})

add_library(walker STATIC examples/walker.c)
dfx_strict_settings(walker)
target_include_directories(walker PUBLIC examples)
target_compile_definitions(walker INTERFACE EXAMPLES_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/examples")
target_link_libraries(walker PUBLIC raylib dfx_figure)

set(examples see_through outline crowd cut_out overlap snow)
foreach(example IN LISTS examples)
    add_executable(${example} examples/${example}.c)
    dfx_strict_settings(${example})
    target_link_libraries(${example} PRIVATE walker)
endforeach()

if(DFX_RAYLIB_TESTS)
    enable_language(CXX)
    add_subdirectory(../../tests/raylib tests)
endif()
