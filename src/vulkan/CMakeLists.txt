# The Vulkan back end. It calls only what the game's loader hands it, so it links against no Vulkan library.

# An addition to the static library.
file(GLOB sources CONFIGURE_DEPENDS *.c)
dfx_add_static_library(depthfx_vulkan ${sources})
dfx_embed_spirv(depthfx_vulkan dfx_spirv "${PROJECT_SOURCE_DIR}/shaders" PASSES)
target_link_libraries(depthfx_vulkan PUBLIC depthfx)
add_library(depthfx::vulkan ALIAS depthfx_vulkan)
set_target_properties(depthfx_vulkan PROPERTIES EXPORT_NAME vulkan)

# The whole library, in place of the shared one, which exports none of what a back end calls.
dfx_add_shared_library(depthfx_vulkan_shared depthfx_vulkan "" depthfx_vulkan depthfx)
add_library(depthfx::vulkan_shared ALIAS depthfx_vulkan_shared)
set_target_properties(depthfx_vulkan_shared PROPERTIES EXPORT_NAME vulkan_shared)

foreach(target IN ITEMS depthfx_vulkan depthfx_vulkan_shared)
    target_include_directories(${target} SYSTEM PUBLIC $<BUILD_INTERFACE:${DFX_VULKAN_HEADERS}>)
endforeach()
