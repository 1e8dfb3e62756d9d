# Each C file here is one example, built as examples/vulkan_NAME on the small game in game/.
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

add_library(dfx_vulkan_game STATIC game/game.c game/draw.c)
dfx_strict_settings(dfx_vulkan_game)
dfx_embed_spirv(dfx_vulkan_game game_spirv "${CMAKE_CURRENT_SOURCE_DIR}/shaders")
target_link_libraries(dfx_vulkan_game PUBLIC dfx_headless_vulkan dfx_figure PkgConfig::stb)

file(GLOB examples CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS examples)
    cmake_path(GET source STEM name)
    add_executable(example_vulkan_${name} ${source})
    dfx_strict_settings(example_vulkan_${name})
    set_target_properties(example_vulkan_${name} PROPERTIES OUTPUT_NAME vulkan_${name})
    target_link_libraries(example_vulkan_${name} PRIVATE dfx_vulkan_game)
endforeach()
