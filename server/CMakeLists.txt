add_subdirectory(rules)
add_subdirectory(coach)
add_subdirectory(rooms)
add_subdirectory(storage)
add_subdirectory(net)

add_executable(pasch-server config.cpp logging.cpp main.cpp operator_commands.cpp)
target_compile_definitions(pasch-server PRIVATE PASCH_VERSION="${PROJECT_VERSION}")
target_link_libraries(pasch-server PRIVATE pasch_net pasch_storage CLI11::CLI11 spdlog::spdlog PkgConfig::sodium)
