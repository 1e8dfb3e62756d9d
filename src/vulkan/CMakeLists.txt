# The Vulkan back end. It calls only what the game's loader hands it, so it links against no Vulkan library.

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(depthfx_vulkan_objects OBJECT ${sources})
dfx_strict_settings(depthfx_vulkan_objects)
dfx_embed_spirv(depthfx_vulkan_objects dfx_spirv "${PROJECT_SOURCE_DIR}/shaders" PASSES)
set_target_properties(depthfx_vulkan_objects PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
target_include_directories(depthfx_vulkan_objects PRIVATE .. "${PROJECT_SOURCE_DIR}/include"
                                                          "${PROJECT_SOURCE_DIR}/shaders")
target_include_directories(depthfx_vulkan_objects SYSTEM PRIVATE "${DFX_VULKAN_HEADERS}")

# An addition to the static library.
add_library(depthfx_vulkan STATIC $<TARGET_OBJECTS:depthfx_vulkan_objects>)
target_link_libraries(depthfx_vulkan PUBLIC depthfx)
add_library(depthfx::vulkan ALIAS depthfx_vulkan)
set_target_properties(depthfx_vulkan PROPERTIES EXPORT_NAME vulkan ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# The whole library, in place of the shared one, which exports none of what a back end calls.
dfx_add_shared_library(depthfx_vulkan_shared depthfx_vulkan "")
target_sources(depthfx_vulkan_shared PRIVATE $<TARGET_OBJECTS:depthfx_vulkan_objects>)
add_library(depthfx::vulkan_shared ALIAS depthfx_vulkan_shared)
set_target_properties(depthfx_vulkan_shared PROPERTIES EXPORT_NAME vulkan_shared)
if(MSVC)
    set_target_properties(depthfx_vulkan PROPERTIES OUTPUT_NAME depthfx_vulkan_static)
endif()

foreach(target IN ITEMS depthfx_vulkan depthfx_vulkan_shared)
    target_include_directories(${target} SYSTEM INTERFACE $<BUILD_INTERFACE:${DFX_VULKAN_HEADERS}>)
endforeach()
