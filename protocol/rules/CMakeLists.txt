add_library(pasch_rules STATIC
    decide.cpp game.cpp game_changes.cpp gifts.cpp invariants.cpp offers.cpp presets.cpp scoring.cpp sheet.cpp)
target_include_directories(pasch_rules PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(pasch_rules PUBLIC Boost::headers)
