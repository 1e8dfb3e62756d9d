file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.c)
list(FILTER sources EXCLUDE REGEX "^vulkan/")

add_library(depthfx_objects OBJECT ${sources})
dfx_strict_settings(depthfx_objects)
dfx_embed_shaders(depthfx_objects dfx_shaders "${PROJECT_SOURCE_DIR}/shaders")
set_target_properties(depthfx_objects PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
target_include_directories(depthfx_objects PRIVATE . "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/shaders")

function(dfx_add_library target kind)
    add_library(${target} ${kind} $<TARGET_OBJECTS:depthfx_objects>)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME depthfx ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}"
                                               LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/integrations/raylib/include>)
    if(UNIX)
        target_link_libraries(${target} PUBLIC m)
    endif()
endfunction()

dfx_add_library(depthfx STATIC)
add_library(depthfx::depthfx ALIAS depthfx)

if(EMSCRIPTEN)
    return()
endif()

# `left_out` matches the public headers whose functions it lacks.
function(dfx_add_shared_library target name left_out)
    dfx_add_library(${target} SHARED)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} VERSION ${PROJECT_VERSION} SOVERSION 0)
    if(NOT DFX_INSTALL)
        set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
    if(WIN32)
        dfx_list_exports(${target} "${left_out}")
    endif()
    if(MINGW)
        target_link_options(${target} PRIVATE -static-libgcc)
    endif()
endfunction()

dfx_add_shared_library(depthfx_shared depthfx "/vulkan[a-z_]*\\.h$")
add_library(depthfx::shared ALIAS depthfx_shared)
set_target_properties(depthfx_shared PROPERTIES EXPORT_NAME shared)
if(MSVC)
    # The DLL's import library is called depthfx.lib.
    set_target_properties(depthfx PROPERTIES OUTPUT_NAME depthfx_static)
endif()

if(DFX_VULKAN)
    add_subdirectory(vulkan)
endif()
