add_executable(pasch-bench-coach EXCLUDE_FROM_ALL coach.cpp)
target_link_libraries(pasch-bench-coach PRIVATE pasch_coach_aids fmt::fmt)

add_executable(pasch-bench-winning EXCLUDE_FROM_ALL winning.cpp)
target_link_libraries(pasch-bench-winning PRIVATE pasch_coach_aids fmt::fmt)

add_subdirectory(load)
add_subdirectory(peers)
