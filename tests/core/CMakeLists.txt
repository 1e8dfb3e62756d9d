dfx_add_test(services services.c)
dfx_add_test(glsl_includes GL includes.c)
