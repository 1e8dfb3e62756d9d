# Each file is compiled once, into a static library, and the shared libraries are linked from those. There is no object
# library, because Xcode may make nothing of a target that has only objects.

function(dfx_add_library target kind name)
    add_library(${target} ${kind} ${ARGN})
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}"
                                               LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/integrations/raylib/include>)
    if(UNIX)
        target_link_libraries(${target} PUBLIC m)
    endif()
endfunction()

# dfx_add_static_library(TARGET SOURCE...)
function(dfx_add_static_library target)
    dfx_add_library(${target} STATIC ${target} ${ARGN})
    dfx_strict_settings(${target})
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
    target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/shaders")
    if(MSVC)
        # The DLL's import library has the plain name.
        set_target_properties(${target} PROPERTIES OUTPUT_NAME ${target}_static)
    endif()
endfunction()

# dfx_add_shared_library(TARGET NAME LEFT_OUT STATIC_LIBRARY...), where LEFT_OUT matches the public headers whose
# functions it lacks.
function(dfx_add_shared_library target name left_out)
    file(CONFIGURE OUTPUT empty.c CONTENT "typedef int dfx_nothing;\n")
    dfx_add_library(${target} SHARED ${name} "${CMAKE_CURRENT_BINARY_DIR}/empty.c")
    set_target_properties(${target} PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
    if(NOT DFX_INSTALL)
        set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
    if(WIN32)
        dfx_list_exports(${target} "${left_out}") # which draws in what it names
        target_link_libraries(${target} PRIVATE ${ARGN})
    elseif(APPLE)
        foreach(archive ${ARGN})
            target_link_options(${target} PRIVATE "-Wl,-force_load,$<TARGET_FILE:${archive}>")
        endforeach()
        target_link_libraries(${target} PRIVATE ${ARGN})
    else()
        target_link_libraries(${target} PRIVATE -Wl,--whole-archive ${ARGN} -Wl,--no-whole-archive)
    endif()
    if(MINGW)
        target_link_options(${target} PRIVATE -static-libgcc)
    endif()
endfunction()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.c)
list(FILTER sources EXCLUDE REGEX "^vulkan/")
dfx_add_static_library(depthfx ${sources})
dfx_embed_shaders(depthfx dfx_shaders "${PROJECT_SOURCE_DIR}/shaders")
add_library(depthfx::depthfx ALIAS depthfx)

if(EMSCRIPTEN)
    # Without it Emscripten links none of WebGL 2.
    target_link_options(depthfx INTERFACE -sMAX_WEBGL_VERSION=2)
    return()
endif()

dfx_add_shared_library(depthfx_shared depthfx "/vulkan[a-z_]*\\.h$" depthfx)
add_library(depthfx::shared ALIAS depthfx_shared)
set_target_properties(depthfx_shared PROPERTIES EXPORT_NAME shared)

if(DFX_VULKAN)
    add_subdirectory(vulkan)
endif()
