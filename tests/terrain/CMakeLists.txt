foreach(name axes cover manual nonsense parts storeys)
    dfx_add_test(terrain_${name} ${name}.c LIBRARIES dfx_field_test_support)
endforeach()
dfx_add_test(terrain_pictures GL pictures.c LIBRARIES dfx_yard)
