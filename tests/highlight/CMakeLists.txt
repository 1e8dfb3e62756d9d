foreach(name fill)
    dfx_add_test(highlight_${name} GL ${name}.c shots.c)
endforeach()
