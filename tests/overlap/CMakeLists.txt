add_library(dfx_test_pool STATIC pool.c)
dfx_compile_settings(dfx_test_pool)
dfx_embed_shaders(dfx_test_pool stage_shaders "${CMAKE_CURRENT_SOURCE_DIR}/../support/shaders")
dfx_embed_shaders(dfx_test_pool pool_shaders "${CMAKE_CURRENT_SOURCE_DIR}/shaders")
target_link_libraries(dfx_test_pool PUBLIC dfx_test_support)

foreach(name gaps colors looks material calls volumes anywhere sequences)
    dfx_add_test(overlap_${name} GL ${name}.c LIBRARIES dfx_test_pool)
endforeach()
