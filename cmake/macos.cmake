# A toolchain file for macOS 11, from any system that has Zig: $ZIG, or the one on the PATH. It builds for Apple's
# processors. For Intel's, add -DCMAKE_SYSTEM_PROCESSOR=x86_64.

set(CMAKE_SYSTEM_NAME Darwin)
if(NOT CMAKE_SYSTEM_PROCESSOR)
    set(CMAKE_SYSTEM_PROCESSOR aarch64)
endif()
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CMAKE_SYSTEM_PROCESSOR DFX_ZIG)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

find_program(DFX_ZIG NAMES $ENV{ZIG} zig REQUIRED)
# Zig would first compile two run-time libraries of its own, for a minute. libSystem has what is needed.
set(CMAKE_C_COMPILER "${DFX_ZIG}" cc -target ${CMAKE_SYSTEM_PROCESSOR}-macos.11.0 -rtlib=none -fno-sanitize=undefined)
set(CMAKE_C_ARCHIVE_CREATE "\"${DFX_ZIG}\" ar qcs --format=darwin <TARGET> <OBJECTS>")
set(CMAKE_C_ARCHIVE_FINISH "")

# Zig has no such tool, and with the installed name given at once none is called.
set(CMAKE_INSTALL_NAME_TOOL false CACHE FILEPATH "")
set(CMAKE_BUILD_WITH_INSTALL_NAME_DIR ON)
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
