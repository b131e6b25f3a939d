# Debian has no static fmt or spdlog, so their usual targets stand for their header-only forms.
find_path(FMT_INCLUDE_DIR fmt/format.h REQUIRED)
add_library(fmt::fmt INTERFACE IMPORTED)
target_include_directories(fmt::fmt INTERFACE ${FMT_INCLUDE_DIR})
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)

find_path(SPDLOG_INCLUDE_DIR spdlog/spdlog.h REQUIRED)
add_library(spdlog::spdlog INTERFACE IMPORTED)
target_include_directories(spdlog::spdlog INTERFACE ${SPDLOG_INCLUDE_DIR})
target_compile_definitions(spdlog::spdlog INTERFACE SPDLOG_FMT_EXTERNAL)
target_link_libraries(spdlog::spdlog INTERFACE fmt::fmt Threads::Threads)

# The server gets OpenSSL's archives. pasch-cli keeps the shared libraries, and so the system's security updates.
find_library(STATIC_SSL_LIBRARY ssl REQUIRED)
find_library(STATIC_CRYPTO_LIBRARY crypto REQUIRED)
find_path(SSL_INCLUDE_DIR openssl/ssl.h REQUIRED)
add_library(static_openssl INTERFACE IMPORTED)
target_include_directories(static_openssl INTERFACE ${SSL_INCLUDE_DIR})
target_link_libraries(static_openssl INTERFACE ${STATIC_SSL_LIBRARY} ${STATIC_CRYPTO_LIBRARY} ${CMAKE_DL_LIBS})

# What is found from here on is not the server's.
set(CMAKE_FIND_LIBRARY_SUFFIXES .so .a)
