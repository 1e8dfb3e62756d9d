find_package(PkgConfig REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

add_library(pixels STATIC pixels.c ../support/testing.c)
dfx_compile_settings(pixels)
target_include_directories(pixels PUBLIC ..)
target_link_libraries(pixels PUBLIC walker PkgConfig::cmocka)

# The adapter is compiled as C++ here, and as C99 under the examples' watcher.
add_executable(test_adapter adapter.cpp main.c highlights.c crowds.c overlap.c ground.c)
dfx_compile_settings(test_adapter)
target_compile_definitions(test_adapter PRIVATE SOURCE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(test_adapter PRIVATE pixels)

foreach(example IN LISTS examples)
    add_executable(watch_${example} "${PROJECT_SOURCE_DIR}/examples/${example}.c" watcher.c)
    dfx_compile_settings(watch_${example})
    set_target_properties(watch_${example} PROPERTIES C_STANDARD 99)
    target_compile_definitions(watch_${example} PRIVATE EXAMPLE="${example}")
    foreach(function IN ITEMS BeginMode3D EndDrawing GetFrameTime GetTime WindowShouldClose)
        target_link_options(watch_${example} PRIVATE "LINKER:--wrap=${function}")
    endforeach()
    target_link_libraries(watch_${example} PRIVATE pixels)
endforeach()
