# Embeds GLSL files in a C header, each with its #include "..." lines replaced by the files that they name.
#
#     dfx_embed_shaders(TARGET NAME FOLDER)
#
# gives TARGET the header NAME.h, with an array NAME of {name, text} for every .glsl file below FOLDER. An include is
# looked for below FOLDER, then among the library's public and own shaders, and is pasted in once. The same texts are
# written below NAME/ in the current binary folder, for tools that check or translate them.

function(dfx_embed_shaders target name folder)
    set(public "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../shaders/include")
    file(GLOB_RECURSE files CONFIGURE_DEPENDS "${folder}/*.glsl" "${public}/*.glsl")
    set(header "${CMAKE_CURRENT_BINARY_DIR}/generated/${name}.h")
    add_custom_command(
        OUTPUT "${header}"
        COMMAND "${CMAKE_COMMAND}" "-DNAME=${name}" "-DFOLDER=${folder}" "-DPUBLIC=${public}"
                "-DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}" -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
        DEPENDS ${files} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
        VERBATIM)
    target_sources(${target} PRIVATE "${header}")
    target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
endfunction()

# The public includes leave a game's default precision alone, so as they reach the game each declaration says highp.
function(dfx_qualify_glsl variable)
    set(declaration "(float|u?int|[iu]?vec[234]|mat[234]|mat[234]x[234]) [a-zA-Z_]")
    string(REGEX REPLACE "([^a-zA-Z0-9_])(${declaration})" "\\1highp \\2" text "${${variable}}")
    string(REGEX REPLACE "(highp|mediump|lowp) highp " "\\1 " text "${text}")
    set(${variable} "${text}" PARENT_SCOPE)
endfunction()

if(NOT CMAKE_SCRIPT_MODE_FILE STREQUAL CMAKE_CURRENT_LIST_FILE)
    return()
endif()
cmake_policy(VERSION 3.19)

function(flatten path result)
    file(READ "${path}" text)
    set(seen "")
    while(text MATCHES "#include \"([^\"]+)\"")
        set(line "${CMAKE_MATCH_0}")
        set(included "${CMAKE_MATCH_1}")
        set(pasted "")
        if(NOT included IN_LIST seen)
            list(APPEND seen "${included}")
            if(EXISTS "${FOLDER}/${included}")
                file(READ "${FOLDER}/${included}" pasted)
            elseif(EXISTS "${PUBLIC}/${included}")
                file(READ "${PUBLIC}/${included}" pasted)
            else()
                file(READ "${PUBLIC}/../${included}" pasted)
            endif()
        endif()
        string(FIND "${text}" "${line}" start)
        string(LENGTH "${line}" length)
        math(EXPR end "${start} + ${length}")
        string(SUBSTRING "${text}" 0 ${start} before)
        string(SUBSTRING "${text}" ${end} -1 after)
        set(text "${before}${pasted}${after}")
    endwhile()
    string(REGEX REPLACE " *//[^\n]*" "" text "${text}")
    string(REGEX REPLACE "\n[\r\n]+" "\n" text "${text}")
    set(${result} "${text}" PARENT_SCOPE)
endfunction()

file(REMOVE_RECURSE "${OUTPUT}/${NAME}")
file(GLOB_RECURSE files RELATIVE "${FOLDER}" "${FOLDER}/*.glsl")
set(arrays "")
set(rows "")
foreach(file IN LISTS files)
    flatten("${FOLDER}/${file}" text)
    if(file MATCHES "^include/depthfx/")
        dfx_qualify_glsl(text)
        # It follows a #version line, and the game's own lines keep their numbers.
        string(APPEND text "#line 2\n")
    endif()
    string(REGEX REPLACE "^include/" "" file "${file}")
    file(WRITE "${OUTPUT}/${NAME}/${file}" "${text}")
    # Bytes, since MSVC and ISO C limit the length of a string literal.
    string(HEX "${text}" bytes)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    string(MAKE_C_IDENTIFIER "${NAME}_${file}" array)
    string(APPEND arrays "static const char ${array}[] = {${bytes}0};\n")
    string(APPEND rows "    {\"${file}\", ${array}},\n")
endforeach()
file(WRITE "${OUTPUT}/generated/${NAME}.h"
     "${arrays}static const struct { const char *name; const char *text; } ${NAME}[] = {\n${rows}};\n")
