#include "net/session.hpp"

#include "protocol/messages.hpp"

namespace pasch::net {
namespace {

/// A `state` has an entry and a sheet for every seat.
constexpr double weight_of_join = 20;

double deliveries_for(const protocol::Request& request, const rooms::Room& room) {
    if (!request.command || std::holds_alternative<protocol::Ping>(*request.command)) return 1;
    const auto size = static_cast<double>(std::max(room.clients(), room.table().members.size()));
    return is_join(*request.command) ? weight_of_join * size : size;
}

}  // namespace

Session::Session(rooms::Client& client, const Gate::Pass& pass, RoomOrError room)
    : client_(client), pass_(pass), room_(std::move(room)) {
    if (room_) {
        (*room_)->attach(client_);
    } else {
        client_.send(rooms::share(protocol::encode_error(room_.error(), std::nullopt)));
    }
}

void Session::receive(std::string_view text, Time now) {
    handle(protocol::decode_request(text), now);
}

void Session::receive_binary(Time now) {
    handle({std::nullopt, rooms::refusal(ErrorCode::bad_message, "Send text frames, not binary ones.")}, now);
}

void Session::end() {
    if (room_) (*room_)->detach(client_);
}

void Session::handle(protocol::Request request, Time now) {
    if (!is_within_rates(request, now)) {
        if (!refused_messages_.take(now)) {
            client_.dismiss("too many messages");
            return;
        }
        if (request.command) request.command = rooms::refusal(ErrorCode::rate_limited, "Too many messages; slow down.");
    }
    if (room_) {
        (*room_)->handle(client_, request);
    } else {
        const Error& error = request.command ? room_.error() : request.command.error();
        client_.send(rooms::share(protocol::encode_error(error, request.id)));
    }
}

bool Session::is_within_rates(const protocol::Request& request, Time now) {
    if (!pass_.has_rates()) return true;
    return messages_.take(now) && (!room_ || pass_.may_cause_deliveries(now, deliveries_for(request, **room_)));
}

}  // namespace pasch::net
