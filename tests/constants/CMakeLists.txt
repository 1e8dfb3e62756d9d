add_executable(write_glsl_constants write_glsl.c)
dfx_strict_settings(write_glsl_constants)
target_include_directories(write_glsl_constants PRIVATE "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/src")

add_test(NAME shared_constants_have_one_source
         COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check" $<TARGET_FILE:write_glsl_constants>
         WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
