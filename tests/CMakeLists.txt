find_package(Catch2 REQUIRED)
find_package(rapidcheck REQUIRED)

add_library(pasch_fakes STATIC support/fake_client.cpp support/fake_store.cpp support/invariants.cpp support/view.cpp)
target_include_directories(pasch_fakes PUBLIC .)
target_link_libraries(pasch_fakes PUBLIC pasch_rooms)

add_library(pasch_coach_aids STATIC coach/contests.cpp coach/reference.cpp coach/reference_figures.cpp coach/self_play.cpp)
target_include_directories(pasch_coach_aids PUBLIC .)
target_link_libraries(pasch_coach_aids PUBLIC pasch_coach)
add_subdirectory(bench)

file(GLOB simulation CONFIGURE_DEPENDS simulation/*.cpp)
add_executable(pasch-soak ${simulation})
target_link_libraries(pasch-soak PRIVATE pasch_fakes pasch_storage SQLiteCpp)
add_test(NAME simulation COMMAND pasch-soak --games 1000 --seed 1)

add_test(NAME schema COMMAND ${NODE} ${PROJECT_SOURCE_DIR}/protocol/schema/update.mjs $<TARGET_FILE:pasch-schema-writer> --check)

file(GLOB_RECURSE test_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
add_executable(pasch-tests ${test_files})
target_compile_definitions(pasch-tests PRIVATE PASCH_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(pasch-tests PRIVATE -O0) # Optimising assertions takes far longer than running them.
target_link_libraries(pasch-tests PRIVATE
    pasch_coach_aids pasch_fakes pasch_net pasch_notify pasch_storage Catch2::Catch2WithMain rapidcheck SQLiteCpp)

# `./run fuzz` builds the fuzzers with Clang. Naming them here lets clang-tidy find their flags.
add_library(pasch_fuzz_sources OBJECT EXCLUDE_FROM_ALL fuzz/codec.cpp fuzz/paper.cpp fuzz/route.cpp)
target_link_libraries(pasch_fuzz_sources PRIVATE pasch_fakes)
set_target_properties(pasch_fuzz_sources PROPERTIES UNITY_BUILD OFF)

# One process for each file, and one batch of the compiler for each folder.
set_target_properties(pasch-tests PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(file IN LISTS test_files)
    cmake_path(GET file PARENT_PATH folder)
    set_source_files_properties(${file} PROPERTIES UNITY_GROUP ${folder})
    cmake_path(GET file STEM stem)
    add_test(NAME ${file} COMMAND pasch-tests --filenames-as-tags "[#${stem}]")
endforeach()
set_tests_properties(rules/whole_games_test.cpp PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1 max_success=200")
