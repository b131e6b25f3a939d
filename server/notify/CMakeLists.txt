add_library(pasch_notify STATIC
    bytes.cpp dispatcher.cpp encryption.cpp exchange.cpp failure_log.cpp guard.cpp outcome.cpp p256.cpp queue.cpp
    requests.cpp resolver.cpp sender.cpp target.cpp vapid.cpp wording.cpp)
target_compile_definitions(pasch_notify PRIVATE OPENSSL_NO_DEPRECATED)
target_link_libraries(pasch_notify PUBLIC pasch_rooms PRIVATE Boost::url PkgConfig::sodium spdlog::spdlog Threads::Threads)
if(PASCH_STATIC)
    target_compile_definitions(pasch_notify PRIVATE PASCH_STATIC)
    target_link_libraries(pasch_notify PRIVATE static_openssl)
else()
    target_link_libraries(pasch_notify PRIVATE OpenSSL::SSL)
endif()

# Beast with TLS takes about as much memory as a job may have.
set_source_files_properties(exchange.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
