add_library(pasch_coach STATIC
    advice.cpp advice_json.cpp best_play.cpp bots.cpp forecast.cpp position.cpp position_json.cpp race.cpp
    reason_words.cpp reasons.cpp review.cpp review_queue.cpp reviewer.cpp rule_of_thumb.cpp solver/kernel.cpp
    solver/layout.cpp solver/plan.cpp solver/pools.cpp solver/solver.cpp solver/table_rules.cpp
    solver/upper_states.cpp solver/value_table.cpp tables/coach_thread.cpp tables/table_cache.cpp
    tables/table_files.cpp turn_planner.cpp turn_tree.cpp win_history.cpp)
target_include_directories(pasch_coach PUBLIC ${PROJECT_SOURCE_DIR}/server)
target_include_directories(pasch_coach SYSTEM PRIVATE ${HIGHWAY_INCLUDE_DIR})
target_link_libraries(pasch_coach PUBLIC pasch_wire Threads::Threads PRIVATE PkgConfig::sodium spdlog::spdlog)

# Unoptimised, Highway's operations are function calls, and a debug build would take minutes for a table.
set_source_files_properties(solver/kernel.cpp PROPERTIES COMPILE_OPTIONS -O2)

# On Arm this makes Highway compile plain NEON, which every arm64 has. Otherwise it marks its functions as needing the
# cryptography extension, and GCC refuses to inline them into the standard library's.
set_source_files_properties(solver/kernel.cpp PROPERTIES COMPILE_DEFINITIONS TOOLCHAIN_MISS_SYS_AUXV_H)
