# Compiler settings for the project's own targets.

function(dfx_compile_settings target)
    set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
    # Files keep their private names to themselves, so a game's unity build must leave them apart.
    set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
    target_compile_definitions(${target} PRIVATE DFX_NO_FUSED_MULTIPLY_ADD)
    if(MSVC)
        # Under /fp:precise, clang-cl and MSVC before 2022 still fuse. MSVC has only a pragma against it.
        target_compile_options(${target} PRIVATE /W4 /fp:precise)
        if(CMAKE_C_COMPILER_ID STREQUAL Clang)
            target_compile_options(${target} PRIVATE /clang:-fno-fast-math /clang:-ffp-contract=off)
        else()
            target_compile_options(${target} PRIVATE "/FI${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../src/core/floats.h")
        endif()
        return()
    endif()
    # A game that builds the library may have asked for fast maths, which would drop the checks for NaN.
    target_compile_options(${target} PRIVATE -fno-fast-math)
    # No fused multiply-add: the same inputs must give the same bits on every processor.
    target_compile_options(${target} PRIVATE -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wvla -Wformat=2
                                             $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes> -Wundef)
    if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND CMAKE_SYSTEM_PROCESSOR MATCHES "86|AMD64" AND NOT EMSCRIPTEN)
        # Nor the x87's extra precision.
        target_compile_options(${target} PRIVATE -msse2 -mfpmath=sse)
    endif()
    # These change no result, and let loops with square roots and comparisons be vectorised.
    target_compile_options(${target} PRIVATE -fno-math-errno -fno-trapping-math)
    if(DFX_WARNINGS_AS_ERRORS)
        target_compile_options(${target} PRIVATE -Werror)
    endif()
endfunction()

# For source, as opposed to tests: also every conversion that may lose something.
function(dfx_strict_settings target)
    dfx_compile_settings(${target})
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE -Wconversion -Wmissing-prototypes -Wcast-qual)
    endif()
    if(CMAKE_C_COMPILER_ID MATCHES "Clang" AND NOT MSVC)
        # Whole-number constants are enumerators here, which in C are plain ints.
        target_compile_options(${target} PRIVATE -Wno-enum-float-conversion)
    endif()
    if(MINGW)
        # Its own isfinite macro sets this one off.
        target_compile_options(${target} PRIVATE -Wno-float-conversion)
    endif()
endfunction()

if(DFX_SANITIZE)
    add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
                        -fno-omit-frame-pointer -g)
    add_link_options(-fsanitize=address,undefined)
endif()
