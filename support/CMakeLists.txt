# What the viewer, the examples, the benchmark and the tests share. None of it is in the library.

add_library(dfx_headless STATIC headless.c)
dfx_strict_settings(dfx_headless)
target_include_directories(dfx_headless PUBLIC .)
target_link_libraries(dfx_headless PUBLIC depthfx::depthfx ${CMAKE_DL_LIBS})

add_library(dfx_figure STATIC figure.c figure_pose.c)
dfx_strict_settings(dfx_figure)
target_include_directories(dfx_figure PUBLIC .)
target_link_libraries(dfx_figure PUBLIC m)
