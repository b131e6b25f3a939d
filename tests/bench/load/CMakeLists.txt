add_executable(pasch-bench-load EXCLUDE_FROM_ALL checkpoint_probe.cpp crowd.cpp main.cpp process.cpp stored_games.cpp)
target_link_libraries(pasch-bench-load PRIVATE pasch_wire Boost::headers SQLiteCpp Threads::Threads)
add_dependencies(pasch-bench-load pasch-server)
