cmake_minimum_required(VERSION 3.21)

file(STRINGS include/depthfx/core.h version_line REGEX "#define DFX_VERSION ")
string(REGEX MATCH "[0-9.]+" version "${version_line}")
project(depthfx VERSION ${version} LANGUAGES C)

# The programs draw through EGL on Linux or a BSD. The library builds anywhere.
set(programs_wanted OFF)
if(PROJECT_IS_TOP_LEVEL AND CMAKE_SYSTEM_NAME MATCHES "Linux|BSD" AND NOT CMAKE_CROSSCOMPILING)
    set(programs_wanted ON)
endif()
option(DFX_BUILD_PROGRAMS "Build the viewer, the examples and the benchmark" ${programs_wanted})
option(DFX_INSTALL "Add the install and package targets" ${PROJECT_IS_TOP_LEVEL})
option(DFX_BUILD_TESTS "Build the tests" OFF)
option(DFX_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(DFX_WARNINGS_AS_ERRORS "Stop at a compiler warning" OFF)

include(cmake/compiler.cmake)
include(cmake/embed_shaders.cmake)
include(cmake/embed_spirv.cmake)
include(cmake/find_vulkan.cmake)
include(cmake/list_exports.cmake)

set(depthfx_GLSL_DIR "${PROJECT_SOURCE_DIR}/shaders/include" CACHE INTERNAL "The public GLSL includes")

add_subdirectory(src)

if(DFX_BUILD_PROGRAMS)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
    add_subdirectory(support)
    add_subdirectory(viewer)
    add_subdirectory(examples)
    add_subdirectory(bench)
endif()

if(DFX_INSTALL)
    include(cmake/install.cmake)
endif()

if(DFX_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
