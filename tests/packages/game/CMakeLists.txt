# A game outside the checkout. It takes depthfx from DEPTHFX_URL if that is set, else from an installed package.
cmake_minimum_required(VERSION 3.21)
project(game C)

if(DEPTHFX_URL)
    include(FetchContent)
    FetchContent_Declare(depthfx GIT_REPOSITORY ${DEPTHFX_URL} GIT_TAG main)
    FetchContent_MakeAvailable(depthfx)
else()
    find_package(depthfx 0.1 REQUIRED)
endif()

if(NOT EXISTS "${depthfx_GLSL_DIR}/depthfx/depth.glsl")
    message(FATAL_ERROR "No GLSL includes in '${depthfx_GLSL_DIR}'")
endif()

if(WIN32)
    set(sources version.c)
else()
    set(sources highlight.c headless.c)
    link_libraries(OpenGL ${CMAKE_DL_LIBS})
endif()

add_executable(game ${sources})
target_link_libraries(game PRIVATE depthfx::depthfx)

add_executable(game_shared EXCLUDE_FROM_ALL ${sources})
target_link_libraries(game_shared PRIVATE depthfx::shared)
