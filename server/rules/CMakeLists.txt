add_library(pasch_rules STATIC decide.cpp game.cpp gifts.cpp scoring.cpp sheet.cpp)
target_include_directories(pasch_rules PUBLIC ${PROJECT_SOURCE_DIR}/server)
