add_library(pasch_rooms STATIC
    advice_json.cpp audience.cpp coaching.cpp directory.cpp lobby.cpp match.cpp outbox.cpp play.cpp room.cpp
    room_storage.cpp room_time.cpp seating.cpp store.cpp table.cpp tokens.cpp turn_clock.cpp views.cpp)
target_link_libraries(pasch_rooms PUBLIC pasch_protocol pasch_coach PRIVATE PkgConfig::sodium)
