add_subdirectory(rules)
add_subdirectory(coach)
add_subdirectory(rooms)
