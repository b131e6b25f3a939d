add_subdirectory(rules)
add_subdirectory(wire)
add_subdirectory(records)

if(PASCH_TESTS)
    add_executable(pasch-schema-writer schema_writer.cpp)
    target_compile_options(pasch-schema-writer PRIVATE -O0)
    target_link_libraries(pasch-schema-writer PRIVATE pasch_wire)
endif()
