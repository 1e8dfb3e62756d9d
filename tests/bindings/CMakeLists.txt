dfx_add_test(bindings GL opengl.c sheet.c LIBRARIES dfx_yard)
dfx_embed_shaders(test_bindings sheet_shaders "${CMAKE_CURRENT_SOURCE_DIR}/shaders")

dfx_add_test(bindings_vulkan vulkan.c sheet.c LIBRARIES dfx_vulkan_stage dfx_yard)
dfx_embed_spirv(test_bindings_vulkan sheet_spirv "${CMAKE_CURRENT_SOURCE_DIR}/shaders")
