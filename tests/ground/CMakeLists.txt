add_library(dfx_yard STATIC yard.c)
dfx_compile_settings(dfx_yard)
dfx_embed_shaders(dfx_yard yard_shaders "${CMAKE_CURRENT_SOURCE_DIR}/shaders")
target_link_libraries(dfx_yard PUBLIC dfx_test_support)

foreach(name captures crowds materials pictures ready sequences)
    dfx_add_test(ground_${name} GL VULKAN ${name}.c LIBRARIES dfx_yard)
endforeach()
foreach(name calls uploads)
    dfx_add_test(ground_${name} GL ${name}.c LIBRARIES dfx_yard)
endforeach()

dfx_add_test(ground_arrival arrival.c)
dfx_add_test(ground_pages pages.c)
