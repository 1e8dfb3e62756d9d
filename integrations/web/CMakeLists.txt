# The playground: the viewer's demos and renderer as WebAssembly, and the page round them. Configure it with emcmake.
cmake_minimum_required(VERSION 3.21)
project(depthfx_web C)

set(DFX_SITE "${PROJECT_BINARY_DIR}/site" CACHE PATH "Where the page is written")
option(DFX_WEB_TESTS "Build the WebGL tests" OFF)

# cglm is all headers. It gets a folder of its own, since the system's other headers are not for WebAssembly.
find_path(cglm_folder cglm/cglm.h PATHS /usr/include /usr/local/include /opt/homebrew/include
          NO_CMAKE_FIND_ROOT_PATH REQUIRED)
file(COPY "${cglm_folder}/cglm" DESTINATION packages)
include_directories(SYSTEM "${PROJECT_BINARY_DIR}/packages")

add_subdirectory(../.. depthfx)
add_subdirectory(../../support support EXCLUDE_FROM_ALL)
add_subdirectory(../../viewer viewer EXCLUDE_FROM_ALL)

# One script with the WebAssembly inside, because a page opened from a file may not fetch.
add_link_options(-sMIN_WEBGL_VERSION=2 -sSINGLE_FILE -sENVIRONMENT=web -sFILESYSTEM=0
                 -sALLOW_MEMORY_GROWTH -sMODULARIZE -sEXPORT_NAME=loadWebAssembly -sEXPORTED_RUNTIME_METHODS=ccall)

add_executable(engine guest.c pattern.c playground.c tracks.c tuning.c)
dfx_strict_settings(engine)
target_link_libraries(engine PRIVATE dfx_viewer_core)
target_link_options(engine PRIVATE --no-entry -sEXPORTED_FUNCTIONS=_malloc)
set_target_properties(engine PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${DFX_SITE}")

# Nor may it load modules, so they are bundled.
find_program(esbuild esbuild NO_CMAKE_FIND_ROOT_PATH REQUIRED)
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS page/*.js)
add_custom_command(
    OUTPUT "${DFX_SITE}/page.js"
    COMMAND "${esbuild}" main.js --bundle --target=es2020 --minify --log-level=warning "--external:node:*"
            "--outfile=${DFX_SITE}/page.js"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}/page"
    DEPENDS ${scripts} ../../examples/gallery.json
    VERBATIM)
add_custom_target(page ALL DEPENDS "${DFX_SITE}/page.js")

# Each decoder is a script that the page fetches when a model needs it. three holds Basis Universal's, which is
# CommonJS, where a bundler would take it for a module.
set(basis "${PROJECT_BINARY_DIR}/packages/basis_transcoder.cjs")
configure_file(../../node_modules/three/examples/jsm/libs/basis/basis_transcoder.js "${basis}" COPYONLY)
foreach(name IN ITEMS basis draco meshopt)
    add_custom_command(
        OUTPUT "${DFX_SITE}/${name}.js"
        COMMAND "${esbuild}" ${name}.js --bundle --target=es2020 --minify --log-level=warning --loader:.wasm=binary
                --external:fs --external:path "--alias:basis_transcoder=${basis}" --global-name=${name}Decoder
                "--outfile=${DFX_SITE}/${name}.js"
        WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}/page/decoders"
        DEPENDS page/decoders/${name}.js ../../package-lock.json
        VERBATIM)
    add_custom_target(${name}_decoder ALL DEPENDS "${DFX_SITE}/${name}.js")
endforeach()

configure_file(page/index.html "${DFX_SITE}/index.html" COPYONLY)
configure_file(page/style.css "${DFX_SITE}/style.css" COPYONLY)

if(DFX_WEB_TESTS)
    add_subdirectory(../../tests/web tests)
endif()
