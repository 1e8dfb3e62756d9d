dfx_add_test(services services.c)
