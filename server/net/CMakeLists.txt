add_library(pasch_net STATIC
    address.cpp advisor.cpp archivist.cpp connection.cpp costs.cpp event_loop.cpp frames.cpp gate.cpp health_check.cpp
    http.cpp http_connection.cpp listener.cpp metrics.cpp page.cpp proxies.cpp route.cpp session.cpp site.cpp
    websocket_connection.cpp)
target_link_libraries(pasch_net PUBLIC pasch_rooms PRIVATE pasch_page Boost::url spdlog::spdlog Threads::Threads)
