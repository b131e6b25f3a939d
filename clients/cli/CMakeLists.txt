find_package(OpenSSL 3 REQUIRED)

add_executable(pasch-cli
    commands.cpp connection.cpp event_loop.cpp house_rules.cpp link.cpp main.cpp moves.cpp narration.cpp network.cpp
    options.cpp screens.cpp seat.cpp session.cpp session_messages.cpp sheets.cpp terminal.cpp text.cpp view.cpp
    witness.cpp)
target_compile_definitions(pasch-cli PRIVATE PASCH_VERSION="${PROJECT_VERSION}")
target_compile_options(pasch-cli PRIVATE -Og) # It mostly waits, so optimising more would only slow the build.
target_link_libraries(pasch-cli PRIVATE
    pasch_protocol Boost::url CLI11::CLI11 OpenSSL::SSL PkgConfig::sodium PkgConfig::utf8proc Threads::Threads)
