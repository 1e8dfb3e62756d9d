# The Godot add-on, put together in addons/depthfx below the build folder. `make godot-addon` drives this.
# A cross build makes the extension only.
cmake_minimum_required(VERSION 3.21)
project(depthfx_godot LANGUAGES C)

set(GODOT_INTERFACE "" CACHE PATH "The folder in which `godot --headless --dump-gdextension-interface` was run")

add_subdirectory(../.. depthfx EXCLUDE_FROM_ALL)

# Named as addons/depthfx/native/depthfx.gdextension expects.
string(TOLOWER "depthfx.${CMAKE_SYSTEM_NAME}.${CMAKE_SYSTEM_PROCESSOR}" name)
string(REPLACE "amd64" "x86_64" name "${name}")
string(REPLACE "aarch64" "arm64" name "${name}")

# On macOS a module is a bundle, which Godot does not expect and Zig cannot link.
set(kind MODULE)
if(APPLE)
    set(kind SHARED)
endif()
add_library(extension ${kind}
            extension/base.c extension/brinks.c extension/caches.c extension/coat.c extension/engine.c
            extension/field_class.c extension/maps.c extension/presses.c extension/refine.c extension/survey.c
            extension/tracks.c)
dfx_strict_settings(extension)
set_target_properties(extension PROPERTIES PREFIX "" OUTPUT_NAME "${name}" C_VISIBILITY_PRESET hidden)
target_include_directories(extension SYSTEM PRIVATE "${GODOT_INTERFACE}")
# For the ground's cache, which is the seam to any renderer.
target_include_directories(extension PRIVATE ../../src)
target_link_libraries(extension PRIVATE depthfx)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    target_link_options(extension PRIVATE LINKER:--exclude-libs,ALL LINKER:--no-undefined)
endif()

if(CMAKE_CROSSCOMPILING)
    return()
endif()

add_executable(write_material tools/write_material.c)
dfx_strict_settings(write_material)
target_link_libraries(write_material PRIVATE depthfx)

add_executable(write_constants tools/write_constants.c)
dfx_strict_settings(write_constants)
target_include_directories(write_constants PRIVATE ../../include ../../src)

add_custom_target(addon ALL
    COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${PROJECT_BINARY_DIR}" "-DWRITE_MATERIAL=$<TARGET_FILE:write_material>"
            "-DWRITE_CONSTANTS=$<TARGET_FILE:write_constants>"
            -P "${CMAKE_CURRENT_SOURCE_DIR}/tools/assemble.cmake"
    COMMAND "${CMAKE_COMMAND}" -E copy "$<TARGET_FILE:extension>" addons/depthfx/native
    VERBATIM)
