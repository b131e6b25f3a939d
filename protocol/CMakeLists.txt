add_library(pasch_protocol STATIC
    club.cpp commands.cpp events.cpp fair_dice.cpp game_log.cpp json_reader.cpp json_writer.cpp messages.cpp
    record_csv.cpp record_json.cpp room_code.cpp rules_json.cpp setup_json.cpp text.cpp verify.cpp)
target_include_directories(pasch_protocol PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(pasch_protocol
    PUBLIC pasch_rules fmt::fmt nlohmann_json::nlohmann_json
    PRIVATE PkgConfig::sodium PkgConfig::utf8proc)
