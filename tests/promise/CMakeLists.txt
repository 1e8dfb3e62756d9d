foreach(script IN ITEMS check test-check)
    add_test(NAME promise_${script}
             COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${script}" "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}")
endforeach()
