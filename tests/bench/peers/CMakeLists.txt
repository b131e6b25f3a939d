add_executable(pasch-bench-floor EXCLUDE_FROM_ALL floor.cpp)
target_link_libraries(pasch-bench-floor PRIVATE Boost::headers Threads::Threads)
