# The WebAssembly of the three.js package: one module an effect, so that a page loads only what it uses.
# Configure it with emcmake; tools/build does.
cmake_minimum_required(VERSION 3.21)
project(depthfx_three C)

add_compile_options(-Oz -flto -msign-ext -mnontrapping-fptoint -mbulk-memory)
# With -Oz, Emscripten would forbid even the inlining that makes code smaller.
add_compile_options(-sINLINING_LIMIT=0)
add_compile_definitions(DFX_GL_ONLY_ES_LEAVE)
# Or the compiler would turn fprintf into calls that wasm/print.c does not replace.
add_compile_options(-fno-builtin-fprintf)
add_subdirectory(../.. depthfx)
set_target_properties(depthfx PROPERTIES POSITION_INDEPENDENT_CODE OFF)
# The field's loops are the only ones whose speed matters more than their size.
file(GLOB field_sources CONFIGURE_DEPENDS ../../src/field/*.c)
set_source_files_properties(${field_sources} TARGET_DIRECTORY depthfx PROPERTIES COMPILE_OPTIONS -O2)

function(add_module name)
    cmake_parse_arguments(PARSE_ARGV 1 module "" "" "SOURCES;EXPORTS")
    add_executable(${name} wasm/instance.c wasm/print.c ${module_SOURCES})
    dfx_strict_settings(${name})
    set_target_properties(${name} PROPERTIES SUFFIX .wasm)
    target_include_directories(${name} PRIVATE ../../src)
    target_link_libraries(${name} PRIVATE depthfx::depthfx)
    list(JOIN module_EXPORTS ",_" exports)
    target_link_options(${name} PRIVATE -Oz -flto --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sMALLOC=emmalloc
                                        -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0
                                        -sTOTAL_STACK=256KB -sINITIAL_MEMORY=1MB
                                        "-sEXPORTED_FUNCTIONS=_malloc,_free,_dfx_gl_destroy,_${exports}")
endfunction()

add_module(highlight SOURCES wasm/highlight.c wasm/maths.c
           EXPORTS dfx_gl_prepare dfx_gl_copy_depth dfx_gl_get_visibility)
add_module(cutout SOURCES wasm/cutout.c wasm/inputs.c
           EXPORTS dfx_gl_get_cutout_inputs dfx_gl_count_holes dfx_gl_is_cut)
add_module(overlap SOURCES wasm/overlap.c wasm/inputs.c
           EXPORTS dfx_overlap_set_preset dfx_gl_snapshot_depth dfx_gl_snapshot_left_out dfx_gl_get_overlap_inputs)
add_module(ground SOURCES wasm/ground.c wasm/inputs.c
           EXPORTS dfx_field_change_settings dfx_field_set_mesh dfx_field_set_pose dfx_field_advance dfx_field_query_at
                   dfx_field_get_info dfx_field_save dfx_field_load dfx_field_destroy dfx_gl_destroy_ground
                   dfx_gl_begin_actor dfx_gl_end_actor dfx_gl_update_ground dfx_gl_get_ground_inputs)
