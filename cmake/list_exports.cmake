# Gives a DLL the list of the functions that the public headers mark with DFX_API. With a list instead of dllexport,
# one set of objects serves the static library too, and a game needs no macro to say which of the two it links.

function(dfx_list_exports target)
    file(GLOB headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/include/depthfx/*.h")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
    set(exports "EXPORTS\n")
    foreach(header IN LISTS headers)
        file(READ "${header}" text)
        string(REGEX MATCHALL "\nDFX_API [^(]*" declarations "${text}")
        foreach(declaration IN LISTS declarations)
            string(REGEX MATCH "[a-z0-9_]+$" name "${declaration}")
            string(APPEND exports "    ${name}\n")
        endforeach()
    endforeach()
    file(CONFIGURE OUTPUT depthfx.def CONTENT "${exports}")
    target_sources(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/depthfx.def")
endfunction()
