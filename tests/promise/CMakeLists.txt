foreach(script IN ITEMS check test-check)
    add_test(NAME promise_${script}
             COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${script}" "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}")
endforeach()

add_test(NAME promise_files_are_as_released COMMAND sha256sum --check --quiet SHA256SUMS
         WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/0.1.0")
dfx_add_test(promise_stored stored.c LIBRARIES dfx_test_program dfx_field_test_support)

# The released examples, which tests/examples runs.
pkg_check_modules(game_packages REQUIRED IMPORTED_TARGET epoxy glfw3 stb)
add_library(released_game STATIC 0.1.0/examples/game/game.c 0.1.0/examples/game/draw.c hurry.c)
dfx_strict_settings(released_game)
dfx_embed_shaders(released_game example_shaders "${CMAKE_CURRENT_SOURCE_DIR}/0.1.0/examples/shaders")
target_link_libraries(released_game PUBLIC dfx_headless dfx_figure PkgConfig::game_packages)
target_link_options(released_game INTERFACE LINKER:--wrap=game_next_frame)
foreach(name IN ITEMS deferred foam forward snow_patrol tracks tracks_material)
    add_executable(released_${name} 0.1.0/examples/${name}.c)
    dfx_strict_settings(released_${name})
    set_target_properties(released_${name} PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY 0.1.0)
    target_link_libraries(released_${name} PRIVATE released_game)
endforeach()
