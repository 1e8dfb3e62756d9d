/* Vulkan's functions as pointers under their own names, so that the program starts on a machine with no Vulkan. The
 * build lists those that are called, and puts this header before every file of the folder. */
#ifndef BENCH_VULKAN_FUNCTIONS_H
#define BENCH_VULKAN_FUNCTIONS_H

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>

#include "called_functions.h"

#define BENCH_VK_DECLARE(name) extern PFN_##name name;
BENCH_VK_FUNCTIONS(BENCH_VK_DECLARE)

#endif
