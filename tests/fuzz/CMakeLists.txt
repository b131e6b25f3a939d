add_executable(fuzz-codec codec.cpp)

# The routing alone: the rest of pasch_net would bring in Beast and the page.
set(http ${PROJECT_SOURCE_DIR}/server/net/http)
add_executable(fuzz-route route.cpp ${http}/http.cpp ${http}/route.cpp)
target_link_libraries(fuzz-route PRIVATE Boost::url)

add_custom_target(fuzzers)
foreach(fuzzer fuzz-codec fuzz-route)
    target_include_directories(${fuzzer} PRIVATE .. ${PROJECT_SOURCE_DIR}/server)
    target_link_libraries(${fuzzer} PRIVATE pasch_wire)
    target_link_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers ${fuzzer})
endforeach()
