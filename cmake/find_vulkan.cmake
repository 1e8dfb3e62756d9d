# The option DFX_VULKAN, and what that back end is built with. Inside a game's build nothing is looked for unless the
# game turns it on.

set(wanted OFF)
if(DFX_VULKAN OR (NOT DEFINED DFX_VULKAN AND PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CROSSCOMPILING))
    find_path(DFX_VULKAN_HEADERS vulkan/vulkan_core.h HINTS ENV VULKAN_SDK PATH_SUFFIXES include Include)
    find_program(DFX_GLSLANG NAMES glslangValidator glslang HINTS ENV VULKAN_SDK PATH_SUFFIXES bin Bin)
    if(DFX_VULKAN_HEADERS AND DFX_GLSLANG)
        set(wanted ON)
    endif()
endif()
option(DFX_VULKAN "Build the Vulkan back end, which needs Vulkan's headers and glslangValidator" ${wanted})

if(DFX_VULKAN AND NOT wanted)
    message(FATAL_ERROR "DFX_VULKAN needs Vulkan's headers and glslangValidator. Install the Vulkan SDK (on Debian: "
                        "libvulkan-dev and glslang-tools), or set DFX_VULKAN_HEADERS and DFX_GLSLANG.")
endif()
