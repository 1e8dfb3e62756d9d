# The Godot add-on, put together in addons/depthfx below the build folder. `make godot-addon` drives this.
cmake_minimum_required(VERSION 3.21)
project(depthfx_godot LANGUAGES C)

add_subdirectory(../.. depthfx EXCLUDE_FROM_ALL)

add_executable(write_material tools/write_material.c)
dfx_strict_settings(write_material)
target_link_libraries(write_material PRIVATE depthfx)

add_custom_target(addon ALL
    COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${PROJECT_BINARY_DIR}" "-DWRITE_MATERIAL=$<TARGET_FILE:write_material>"
            -P "${CMAKE_CURRENT_SOURCE_DIR}/tools/assemble.cmake"
    VERBATIM)
