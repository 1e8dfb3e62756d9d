foreach(name fill styles outline overlaps frames misuse)
    dfx_add_test(highlight_${name} GL ${name}.c shots.c)
endforeach()
