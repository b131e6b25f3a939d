add_library(pasch_net STATIC
    connection.cpp event_loop.cpp http/archive_routes.cpp http/coach_routes.cpp http/local_client.cpp http/http.cpp
    http/http_connection.cpp http/page.cpp http/route.cpp http/site.cpp http/spare_seats.cpp limits/address.cpp
    limits/proxies.cpp limits/rate_limiter.cpp listener.cpp metrics.cpp websocket/frames.cpp websocket/session.cpp
    websocket/websocket_connection.cpp)
target_link_libraries(pasch_net PUBLIC pasch_rooms PRIVATE pasch_page Boost::url spdlog::spdlog Threads::Threads)

# Each of these takes about as much memory as a job may have.
set_source_files_properties(http/http_connection.cpp websocket/websocket_connection.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
