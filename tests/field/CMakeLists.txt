add_library(dfx_field_test_support STATIC tracks.c)
dfx_compile_settings(dfx_field_test_support)
target_link_libraries(dfx_field_test_support PUBLIC dfx_test_support)
target_compile_definitions(dfx_field_test_support PUBLIC FIELD_TESTS="${CMAKE_CURRENT_SOURCE_DIR}")

foreach(name arguments budget captures depth displacements edits jumps manual materials memory network places saves
             settings shapes tiles time)
    dfx_add_test(field_${name} ${name}.c LIBRARIES dfx_field_test_support)
endforeach()

dfx_add_test(field_workers workers.c LIBRARIES dfx_field_test_support dfx_crew)

# For the script same_bits.
add_executable(field_replay replay.c)
dfx_compile_settings(field_replay)
target_link_libraries(field_replay PRIVATE depthfx::depthfx)
