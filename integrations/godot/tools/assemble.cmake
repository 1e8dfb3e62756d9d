# Puts the add-on together in OUTPUT/addons/depthfx: its own files, the library's shader maths as Godot includes, the
# numbers of the C headers, and the overlap presets as materials.
#
#     cmake -DOUTPUT=FOLDER -DWRITE_MATERIAL=PROGRAM -DWRITE_CONSTANTS=PROGRAM -P assemble.cmake
cmake_minimum_required(VERSION 3.21)

get_filename_component(repository "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(addon "${OUTPUT}/addons/depthfx")

# Godot finds a moved file by its UID. One made from the path is the same in every version of the add-on.
function(uid_of path result)
    string(MD5 digest "depthfx/${path}")
    string(SUBSTRING "${digest}" 0 11 digits)
    string(REPLACE "9" "g" digits "${digits}")
    set(${result} "uid://d${digits}" PARENT_SCOPE)
endfunction()

file(REMOVE_RECURSE "${addon}")
file(COPY "${CMAKE_CURRENT_LIST_DIR}/../addons/depthfx/" "${repository}/LICENSE" DESTINATION "${addon}")

# Copies one of the library's shaders, if it has that name, and those that it includes.
function(share_shader name)
    file(GLOB source "${repository}/shaders/include/depthfx/${name}.glsl")
    if(NOT source)
        file(GLOB source "${repository}/shaders/highlight/${name}.glsl")
    endif()
    set(copy "${addon}/internal/generated/${name}.gdshaderinc")
    if(NOT source OR EXISTS "${copy}")
        return()
    endif()
    file(READ "${source}" text)
    string(REGEX REPLACE "#include \"[a-z]+/([a-z_]+)\\.glsl\"" "#include \"\\1.gdshaderinc\"" text "${text}")
    # Godot writes a literal out again with 14 decimals, which would turn these into zero.
    string(REGEX REPLACE "([^0-9.])1e-([1-9][0-9])" "\\1pow(10.0, -\\2.0)" text "${text}")
    file(WRITE "${copy}" "// Generated from depthfx's ${name}.glsl.\n${text}")
    share_included("${copy}" "\"")
endfunction()

function(share_included file prefix)
    file(STRINGS "${file}" lines REGEX "^#include .*${prefix}[a-z_]+\\.gdshaderinc")
    foreach(line IN LISTS lines)
        string(REGEX REPLACE ".*[\"/]([a-z_]+)\\.gdshaderinc.*" "\\1" name "${line}")
        share_shader("${name}")
    endforeach()
endfunction()

share_shader(constants)
file(GLOB_RECURSE own_shaders "${addon}/*.gdshader*")
foreach(shader IN LISTS own_shaders)
    share_included("${shader}" "generated/")
endforeach()

foreach(language IN ITEMS gd gdshaderinc)
    execute_process(COMMAND "${WRITE_CONSTANTS}" ${language} COMMAND_ERROR_IS_FATAL ANY
                    OUTPUT_FILE "${addon}/internal/generated/addon_constants.${language}")
endforeach()

foreach(name IN ITEMS water night_vision shield soft_particles)
    uid_of("materials/${name}.tres" uid)
    execute_process(COMMAND "${WRITE_MATERIAL}" "${name}" "${uid}" OUTPUT_FILE "${addon}/materials/${name}.tres"
                    COMMAND_ERROR_IS_FATAL ANY)
endforeach()

file(GLOB_RECURSE sources RELATIVE "${addon}" "${addon}/*.gd*")
foreach(source IN LISTS sources)
    uid_of("${source}" uid)
    file(WRITE "${addon}/${source}.uid" "${uid}\n")
endforeach()
