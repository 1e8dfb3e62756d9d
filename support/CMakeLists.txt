# What the viewer, the examples, the benchmark and the tests share. None of it is in the library.

add_library(dfx_headless STATIC headless.c)
dfx_strict_settings(dfx_headless)
target_include_directories(dfx_headless PUBLIC .)
target_link_libraries(dfx_headless PUBLIC depthfx::depthfx ${CMAKE_DL_LIBS})

add_library(dfx_figure STATIC figure.c figure_pose.c)
dfx_strict_settings(dfx_figure)
target_include_directories(dfx_figure PUBLIC .)
target_link_libraries(dfx_figure PUBLIC m)

if(DFX_VULKAN)
    find_package(Vulkan REQUIRED)
    add_library(dfx_headless_vulkan STATIC headless_vulkan.c)
    dfx_strict_settings(dfx_headless_vulkan)
    target_include_directories(dfx_headless_vulkan PUBLIC .)
    target_link_libraries(dfx_headless_vulkan PUBLIC depthfx::vulkan Vulkan::Vulkan)
endif()

find_package(Threads REQUIRED)
add_library(dfx_crew STATIC crew.c)
dfx_strict_settings(dfx_crew)
target_include_directories(dfx_crew PUBLIC .)
target_link_libraries(dfx_crew PUBLIC depthfx::depthfx Threads::Threads)
