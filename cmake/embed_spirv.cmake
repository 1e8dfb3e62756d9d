# Compiles GLSL files to SPIR-V, and embeds that in a C header.
#
#     dfx_embed_spirv(TARGET NAME FOLDER [PASSES])
#
# gives TARGET the header NAME.h. For each file such as lit.frag.glsl below FOLDER it has an array NAME_lit_frag of
# words, and a row {name, words, bytes} in the array NAME. Includes are pasted in as by dfx_embed_shaders, and the files
# have no #version line. PASSES is for the library's own shaders, which name no bindings: see src/vulkan/spirv.h.

function(dfx_embed_spirv target name folder)
    set(here "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
    file(GLOB_RECURSE files CONFIGURE_DEPENDS "${folder}/*.glsl" "${here}/../shaders/include/*.glsl")
    set(header "${CMAKE_CURRENT_BINARY_DIR}/generated/${name}.h")
    add_custom_command(
        OUTPUT "${header}"
        COMMAND "${CMAKE_COMMAND}" "-DNAME=${name}_text" "-DFOLDER=${folder}" "-DPUBLIC=${here}/../shaders/include"
                "-DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}" -P "${here}/embed_shaders.cmake"
        COMMAND "${CMAKE_COMMAND}" "-DNAME=${name}" "-DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}" "-DGLSLANG=${DFX_GLSLANG}"
                "-DPASSES=${ARGN}" -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
        DEPENDS ${files} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}" "${here}/embed_shaders.cmake"
        VERBATIM)
    target_sources(${target} PRIVATE "${header}")
    target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
endfunction()

if(NOT CMAKE_SCRIPT_MODE_FILE STREQUAL CMAKE_CURRENT_LIST_FILE)
    return()
endif()
cmake_policy(VERSION 3.19)

# u_pass becomes the push constants, every other uniform array a block of its own, and OPTIONS a specialization constant.
function(adapt_pass variable)
    set(array "uniform (highp )?(i?vec4) ([a-z_]+)(\\[[^;]*);")
    string(REGEX REPLACE "${array}" "uniform \\3_block { \\2 \\3\\4; };" text "${${variable}}")
    string(REPLACE "uniform u_pass_block" "layout(push_constant) uniform u_pass_block" text "${text}")
    string(CONCAT text "#define gl_VertexID gl_VertexIndex\n#define gl_InstanceID gl_InstanceIndex\n"
           "layout(constant_id = 0) const int dfx_options = 0;\n#define OPTIONS int(dfx_options)\n" "${text}")
    set(${variable} "${text}" PARENT_SCOPE)
endfunction()

# Leaves BASE.words, unless that was already made from the same text.
function(compile base stage text flags)
    if(EXISTS "${base}.words")
        file(READ "${base}.${stage}" before)
        if(before STREQUAL text)
            return()
        endif()
        file(REMOVE "${base}.words")
    endif()
    file(WRITE "${base}.${stage}" "${text}")
    execute_process(COMMAND "${GLSLANG}" -V ${flags} -o "${base}.spv" "${base}.${stage}" RESULT_VARIABLE failed
                    OUTPUT_VARIABLE report ERROR_VARIABLE report)
    if(failed)
        message(FATAL_ERROR "${report}")
    endif()
    file(READ "${base}.spv" bytes HEX)
    string(REGEX REPLACE "(..)(..)(..)(..)" "0x\\4\\3\\2\\1," words "${bytes}")
    file(WRITE "${base}.words" "${words}")
endfunction()

set(folder "${OUTPUT}/${NAME}_text")
file(GLOB_RECURSE files RELATIVE "${folder}" "${folder}/*.vert.glsl" "${folder}/*.frag.glsl")
list(FILTER files EXCLUDE REGEX "^depthfx/")
set(arrays "")
set(rows "")
foreach(file IN LISTS files)
    file(READ "${folder}/${file}" text)
    set(flags "")
    if(PASSES)
        adapt_pass(text)
        set(flags --auto-map-bindings --auto-map-locations)
    endif()
    string(REGEX MATCH "^(.*\\.(vert|frag))\\.glsl$" matched "${file}")
    set(stage "${CMAKE_MATCH_2}")
    string(MAKE_C_IDENTIFIER "${NAME}_${CMAKE_MATCH_1}" array)
    compile("${OUTPUT}/${NAME}/${array}" ${stage} "#version 450\n${text}" "${flags}")
    file(READ "${OUTPUT}/${NAME}/${array}.words" words)
    string(APPEND arrays "static const uint32_t ${array}[] = {${words}};\n")
    string(APPEND rows "    {\"${file}\", ${array}, sizeof ${array}},\n")
endforeach()
file(WRITE "${OUTPUT}/generated/${NAME}.h"
     "#include <stddef.h>\n#include <stdint.h>\n${arrays}"
     "static const struct { const char *name; const uint32_t *words; size_t bytes; } ${NAME}[] = {\n${rows}};\n")
