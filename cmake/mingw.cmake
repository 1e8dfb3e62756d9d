# A toolchain file for Windows. For 32 bits, add -DCMAKE_C_COMPILER=i686-w64-mingw32-gcc.

set(CMAKE_SYSTEM_NAME Windows)
if(NOT CMAKE_C_COMPILER)
    set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc)
endif()
string(REGEX MATCH "x86_64|i686" CMAKE_SYSTEM_PROCESSOR "${CMAKE_C_COMPILER}")
