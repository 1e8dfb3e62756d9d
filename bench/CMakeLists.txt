# One file that can be copied to any machine: the library is linked in, and EGL and Vulkan are loaded at run time.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(depthfx-bench ${sources})
dfx_strict_settings(depthfx-bench)
# shaders/ is for OpenGL alone, and portable/ for every graphics API.
dfx_embed_shaders(depthfx-bench bench_shaders "${CMAKE_CURRENT_SOURCE_DIR}/shaders")
dfx_embed_shaders(depthfx-bench portable_shaders "${CMAKE_CURRENT_SOURCE_DIR}/portable")
# The baselines borrow the library's camera maths, so that they run the very same occlusion test.
target_include_directories(depthfx-bench PRIVATE . "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(depthfx-bench PRIVATE dfx_crew dfx_headless dfx_figure m)

if(DFX_VULKAN)
    add_subdirectory(vulkan)
endif()
