pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(cjson REQUIRED IMPORTED_TARGET libcjson)

add_library(dfx_test_program STATIC program.c)
dfx_compile_settings(dfx_test_program)
add_dependencies(dfx_test_program dfx_viewer)
target_compile_definitions(dfx_test_program PUBLIC _XOPEN_SOURCE=700 VIEWER_PROGRAM="$<TARGET_FILE:dfx_viewer>"
                                                   SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
target_include_directories(dfx_test_program PUBLIC .)
target_link_libraries(dfx_test_program PUBLIC dfx_test_support PkgConfig::stb PkgConfig::cjson)

dfx_add_test(viewer_command_line command_line.c LIBRARIES dfx_test_program)
dfx_add_test(viewer_scene_files scene_files.c LIBRARIES dfx_test_program dfx_viewer_reader)
dfx_add_test(viewer_pictures GL pictures.c LIBRARIES dfx_test_program)
dfx_add_test(viewer_gltf_models gltf_models.c gltf_writer.c LIBRARIES dfx_test_program)
dfx_add_test(viewer_obj_and_fbx_models obj_and_fbx_models.c gltf_writer.c LIBRARIES dfx_test_program)
dfx_add_test(viewer_window GL window.c LIBRARIES dfx_test_program)
dfx_add_test(viewer_overlap GL overlap.c LIBRARIES dfx_test_program)
dfx_add_test(viewer_snow snow.c LIBRARIES dfx_test_program)
