file(GLOB pages CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/*.md"
     "${PROJECT_SOURCE_DIR}/docs/*.md")
add_test(NAME doc_snippets COMMAND awk -f tests/docs/snippets.awk ${pages} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
