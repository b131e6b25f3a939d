#pragma once

// The handlers that the table in routes.cpp names. Each responds once, at once or later.

#include "net/http/site.hpp"

namespace pasch::net {

// server_routes.cpp
void open_websocket(const Call& call);
void create_room(const Call& call);
void send_approach(const Call& call);
void send_health(const Call& call);
void send_metrics(const Call& call);
void administer(const Call& call);

// archive_routes.cpp
void find_room(const Call& call);
void find_all_rooms(const Call& call);
void send_history(const Call& call);
void send_standings(const Call& call);
void send_form(const Call& call);
void send_record(const Call& call);
void send_score_sheet(const Call& call);
void send_results(const Call& call);

// notice_routes.cpp
void notify_all(const Call& call);

// paper_routes.cpp
void add_results(const Call& call);
void correct_result(const Call& call);
void remove_result(const Call& call);
void undo_import(const Call& call);

// coach_routes.cpp
void send_advice(const Call& call);
void send_review(const Call& call);

/// The 503 for what the coach has yet to solve, and for what it has thrown.
HttpResponse come_back_later(const coach::Delay& delay);
HttpResponse report_fault(const std::exception_ptr& fault);

// daily_routes.cpp
void send_daily(const Call& call);
void send_daily_review(const Call& call);

// page.cpp
void send_file(const Call& call);
void redirect(const Call& call);

// seat_cookie.cpp
void read_seat_cookie(const Call& call);
void write_seat_cookie(const Call& call);

}  // namespace pasch::net
