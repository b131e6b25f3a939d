add_library(pasch_rooms STATIC
    alarm_clock.cpp commands/door.cpp commands/house_rules.cpp commands/lobby.cpp commands/owning.cpp commands/play.cpp
    commands/roles.cpp commands/seating.cpp commands/subscribing.cpp commands/tokens.cpp commands/waiting.cpp costs.cpp
    delivery/audience.cpp delivery/outbox.cpp delivery/publisher.cpp directory.cpp parts/bots.cpp parts/chronicle.cpp
    parts/herald.cpp parts/hints.cpp parts/host_succession.cpp parts/round_closer.cpp parts/saver.cpp
    parts/slow_pace.cpp parts/table_claim.cpp parts/turn_timeout.cpp parts/win_chances.cpp ports/store.cpp room.cpp
    state/match.cpp state/room_state.cpp state/snapshot.cpp state/turn_clock.cpp state/views.cpp)
target_link_libraries(pasch_rooms PUBLIC pasch_records pasch_coach PRIVATE PkgConfig::sodium)
