add_library(dfx_test_effects STATIC effects.c)
dfx_compile_settings(dfx_test_effects)
target_link_libraries(dfx_test_effects PUBLIC dfx_yard)

dfx_add_test(targets_cutouts GL VULKAN cutouts.c LIBRARIES dfx_test_effects)
foreach(name buffers drivers)
    dfx_add_test(targets_${name} GL ${name}.c LIBRARIES dfx_test_effects)
endforeach()
