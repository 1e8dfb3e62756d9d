add_library(dfx_test_house STATIC house.c)
dfx_compile_settings(dfx_test_house)
dfx_embed_shaders(dfx_test_house house_shaders "${CMAKE_CURRENT_SOURCE_DIR}/shaders")
target_link_libraries(dfx_test_house PUBLIC dfx_shots)

foreach(name opening shape)
    dfx_add_test(cutout_${name} GL VULKAN ${name}.c LIBRARIES dfx_test_house)
endforeach()
