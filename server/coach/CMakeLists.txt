pasch_layer(pasch_coach)
target_include_directories(pasch_coach PUBLIC ${PROJECT_SOURCE_DIR}/server)
target_include_directories(pasch_coach SYSTEM PRIVATE ${HIGHWAY_INCLUDE_DIR})
target_link_libraries(pasch_coach PUBLIC pasch_work pasch_records Threads::Threads PRIVATE PkgConfig::sodium spdlog::spdlog)

# Unoptimised, Highway's operations are function calls, and a debug build would take minutes for a table.
set_source_files_properties(solver/kernel.cpp PROPERTIES COMPILE_OPTIONS -O2)

# On Arm this makes Highway compile plain NEON, which every arm64 has. Otherwise it marks its functions as needing the
# cryptography extension, and GCC refuses to inline them into the standard library's.
set_source_files_properties(solver/kernel.cpp PROPERTIES COMPILE_DEFINITIONS TOOLCHAIN_MISS_SYS_AUXV_H)
