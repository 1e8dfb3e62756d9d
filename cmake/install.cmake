# What is installed and packaged. No installed file holds an absolute path, so the tree can be moved.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(glsl_folder "${CMAKE_INSTALL_DATADIR}/depthfx/glsl")
set(cmake_folder "${CMAKE_INSTALL_LIBDIR}/cmake/depthfx")

foreach(target IN ITEMS depthfx depthfx_shared depthfx_vulkan depthfx_vulkan_shared)
    if(TARGET ${target})
        install(TARGETS ${target} EXPORT depthfx INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
    endif()
endforeach()
set(left_out "")
if(NOT DFX_VULKAN)
    set(left_out PATTERN "vulkan*.h" EXCLUDE)
endif()
install(DIRECTORY include/ integrations/raylib/include/ TYPE INCLUDE ${left_out})
install(CODE "set(sources [[${PROJECT_SOURCE_DIR}]])\nset(qualified [[${PROJECT_BINARY_DIR}/glsl]])")
install(CODE [[
    include("${sources}/cmake/embed_shaders.cmake")
    file(GLOB_RECURSE files RELATIVE "${sources}/shaders/include" "${sources}/shaders/include/*.glsl")
    foreach(file IN LISTS files)
        file(READ "${sources}/shaders/include/${file}" text)
        dfx_qualify_glsl(text)
        file(WRITE "${qualified}/${file}" "${text}")
    endforeach()
]])
install(DIRECTORY "${PROJECT_BINARY_DIR}/glsl/" DESTINATION "${glsl_folder}")
install(FILES LICENSE TYPE DOC)
if(TARGET dfx_viewer)
    install(TARGETS dfx_viewer)
endif()

configure_package_config_file(cmake/depthfx-config.cmake.in depthfx-config.cmake INSTALL_DESTINATION "${cmake_folder}"
                              PATH_VARS glsl_folder NO_CHECK_REQUIRED_COMPONENTS_MACRO)
# The interface only ever grows.
write_basic_package_version_file(depthfx-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT depthfx NAMESPACE depthfx:: FILE depthfx-targets.cmake DESTINATION "${cmake_folder}")
install(FILES "${PROJECT_BINARY_DIR}/depthfx-config.cmake" "${PROJECT_BINARY_DIR}/depthfx-config-version.cmake"
        DESTINATION "${cmake_folder}")

foreach(folder IN ITEMS INCLUDEDIR DATADIR)
    file(RELATIVE_PATH relative_${folder} "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_${folder}}")
endforeach()
configure_file(cmake/depthfx.pc.in depthfx.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/depthfx.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
if(DFX_VULKAN)
    configure_file(cmake/depthfx-vulkan.pc.in depthfx-vulkan.pc @ONLY)
    install(FILES "${PROJECT_BINARY_DIR}/depthfx-vulkan.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endif()

# CPack's settings are global, so inside a game they are the game's.
if(PROJECT_IS_TOP_LEVEL)
    string(TOLOWER "depthfx-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_PACKAGE_FILE_NAME)
    set(CPACK_GENERATOR TGZ)
    include(CPack)
endif()
