pasch_layer(pasch_records)
target_link_libraries(pasch_records PUBLIC pasch_words PRIVATE ${CSV_LIBRARY})
target_include_directories(pasch_records SYSTEM PRIVATE ${DATE_INCLUDE_DIR})

# GCC 12 wrongly takes a variable of date.h for uninitialised.
set_source_files_properties(typed_date.cpp calendar.cpp PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
