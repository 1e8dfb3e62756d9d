# Each C file here is one example, built as examples/NAME on the small game in game/.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
pkg_check_modules(game_packages REQUIRED IMPORTED_TARGET epoxy glfw3 stb)

add_library(dfx_example_game STATIC game/game.c game/draw.c)
dfx_strict_settings(dfx_example_game)
dfx_embed_shaders(dfx_example_game example_shaders "${CMAKE_CURRENT_SOURCE_DIR}/shaders")
target_link_libraries(dfx_example_game PUBLIC dfx_headless dfx_figure PkgConfig::game_packages)

file(GLOB examples CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS examples)
    cmake_path(GET source STEM name)
    add_executable(example_${name} ${source})
    dfx_strict_settings(example_${name})
    set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
    target_link_libraries(example_${name} PRIVATE dfx_example_game)
endforeach()

if(DFX_VULKAN)
    add_subdirectory(vulkan)
endif()
