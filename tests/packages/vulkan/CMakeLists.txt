# A Vulkan game outside the checkout, which takes depthfx from an installed package.
cmake_minimum_required(VERSION 3.21)
project(game C)

find_package(depthfx REQUIRED COMPONENTS vulkan)
find_package(Vulkan REQUIRED)

add_executable(game prepare.c headless_vulkan.c)
target_link_libraries(game PRIVATE depthfx::vulkan Vulkan::Vulkan)

add_executable(game_shared prepare.c headless_vulkan.c)
target_link_libraries(game_shared PRIVATE depthfx::vulkan_shared Vulkan::Vulkan)
