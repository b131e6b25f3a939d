#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "clients/cli/screen/door.hpp"
#include "clients/cli/screen/narration.hpp"
#include "clients/cli/screen/screens.hpp"
#include "clients/cli/session.hpp"
#include "protocol/wire/http_bodies.hpp"

namespace pasch::cli {
namespace {

using protocol::ErrorCode;
using protocol::Phase;

/// Whoever comes to a table later than this after its restore is not told of it.
constexpr std::chrono::days restore_is_news{30};

/// Such an event answers a command only if it names the sender. A host may send one for someone with own dice.
bool is_own_act(const protocol::Event& event) {
    return is_one_of<protocol::ChatLine, protocol::DiceHeld, protocol::Rolled, protocol::Scored, protocol::Gifted,
                     protocol::TakenBack>(event);
}

PlayerId player_of(const protocol::Event& event) {
    const auto of_kind = [](const auto& each) {
        if constexpr (requires { each.player; }) return each.player;
        return PlayerId::nobody;
    };
    return std::visit(of_kind, event);
}

bool is_new_turn(const View& before, const View& after) {
    const auto mover_in = [](const View& view) { return view.turn ? view.turn->player : PlayerId::nobody; };
    return mover_in(before) != mover_in(after);
}

}  // namespace

void Session::join() {
    seat_.note_new_connection();
    connection_.send(seat_.join_message());
}

void Session::lose_connection(const std::string& reason) {
    is_joined_ = false;
    if (!has_joined_ && !knock_number_) {
        fail(fmt::format("Cannot join at {}: {}.", link_.server.url_of(""), reason));
        return;
    }
    if (std::exchange(last_failure_, reason) != reason) {
        terminal_.show(fmt::format("No connection to the server: {}. Trying again.", reason), Style::bad);
    }
    if (!awaited_answers_.empty()) terminal_.show("Your last command may not have arrived.", Style::bad);
    stop_awaiting();
}

void Session::note_connection_works() {
    connection_.has_worked();
    if (!std::exchange(last_failure_, {}).empty()) terminal_.show("Connected again.", Style::good);
}

/// What is only told is read as well as it can be. A flaw in the view would last, so it costs the connection.
void Session::receive(std::string_view text) {
    protocol::JsonDocument document(text);
    std::string harmless_problem;
    const protocol::JsonReader message = document.root().reporting_to(harmless_problem);
    const auto type = message["type"].as<std::string>();
    if (type == "state" || (type == "update" && is_joined_)) {
        take_view(document, type == "state");
        return;
    }
    if (type == "welcome") take_welcome(message.as<protocol::Welcome>());
    if (type == "error") take_error(message.as<protocol::Error>());
    if (type == "hint") terminal_.show(narrate_hint(message.as<protocol::HintAnswer>(), view_));
    if (type == "devices") take_devices(message.as<protocol::OwnDevices>());
    if (type == "knocking") take_knocking(message.as<protocol::Knocking>().knock);
    if (type == "knock_ended") take_knock_end(message.as<protocol::KnockEnded>().admitted);
    if (type == "storage") {
        const bool is_ok = message.as<protocol::StorageState>().ok;
        terminal_.show(is_ok ? "Play goes on." : "The server cannot store moves. Play is paused.", Style::notice);
    }
    if (type != "devices") note_answer(type);  // The event of that name follows, and is the answer.
}

void Session::take_view(protocol::JsonDocument& document, bool is_state) {
    const protocol::JsonReader message = document.root();
    auto view = document.checked(is_state ? welcomed_.with(message.as<protocol::State>()) : view_.with_update(message));
    if (!view) {
        connection_.drop("it sent a message that makes no sense (" + view.error() + ")");
    } else if (is_state) {
        take_state(std::move(*view));
    } else if (view->rev - 1 == view_.rev) {
        std::string harmless_problem;
        protocol::Event event = protocol::ClockSwitched{};  // An unknown event is told like this one: not at all.
        message.reporting_to(harmless_problem)["event"].read_if_known(event);
        take_update(event, std::move(*view));
    } else {
        connection_.drop("an update is missing");
    }
}

void Session::take_welcome(const protocol::Welcome& welcome) {
    welcomed_ = {welcome.player, welcome.device, welcome.devices};
    if (welcomed_.me == PlayerId::nobody && view_.me != PlayerId::nobody) seat_.give_up();
    clock_lead_ = welcome.now - now();
    if (const auto named = parse_link(welcome.public_url.value_or(""))) link_.for_friends = named->server;
    const protocol::Time seen = last_chat_;
    for (const protocol::ChatLine& line : welcome.chat) {
        if (line.at > seen) terminal_.show(narrate(line, view_));
        last_chat_ = std::max(last_chat_, line.at);
    }
}

void Session::take_devices(const protocol::OwnDevices& message) {
    view_.devices = welcomed_.devices = message.devices;
    terminal_.show(draw_own_devices(view_));
}

void Session::take_state(View view) {
    const bool is_other_seat = !has_joined_ || view.me != view_.me;
    view_ = std::move(view);
    witness_.see(view_.room);
    note_connection_works();
    if (!has_joined_) terminal_.show({{{"Invite link: "}, {link_.invite(), Style::bold}}});
    is_joined_ = has_joined_ = true;
    note_answer("state");

    show_room();
    show_restore();
    if (!is_other_seat) return;
    if (view_.me == PlayerId::nobody) {
        seat_.note_watching();
        terminal_.show("You are watching. Type join NAME to take a seat, or help.", Style::notice);
        return;
    }
    terminal_.show(fmt::format("You are {}. Type help for the commands.", view_.name(view_.me)));
    if (!std::ranges::all_of(view_.devices, &protocol::DeviceView::confirmed)) terminal_.show(draw_own_devices(view_));
    keep_seat();
}

void Session::keep_seat() {
    if (const std::string problem = seat_.confirm(view_.name(view_.me)); !problem.empty()) {
        terminal_.show(fmt::format("Your seat cannot be saved ({}). Type link seat, and keep that.", problem),
                       Style::bad);
    }
}

void Session::take_update(const protocol::Event& event, View view) {
    const View before = std::exchange(view_, std::move(view));
    witness_.see(view_.room);
    if (is_one_of<protocol::Restored>(event)) return;  // A `state` follows.
    if (const auto* const rolled = std::get_if<protocol::Rolled>(&event)) witness_.see_throw(*rolled, before, view_);
    if (const auto* const line = std::get_if<protocol::ChatLine>(&event)) last_chat_ = std::max(last_chat_, line->at);
    terminal_.show(narrate(event, view_));
    if (is_one_of<protocol::Started>(event)) show_commitment();

    const bool is_mine = player_of(event) == view_.me;
    const bool has_held = is_mine && is_one_of<protocol::DiceHeld>(event);
    const bool has_moved = before.turn && view_.turn && before.turn->step != view_.turn->step;
    const bool may_change_result = view_.room.phase != before.room.phase || is_one_of<protocol::Corrected>(event);
    if (may_change_result && view_.room.phase != Phase::playing) {
        show_room();
    } else if (is_new_turn(before, view_) || (view_.is_my_turn() && (has_moved || has_held))) {
        show_turn();
    }
    const bool may_be_for_another = view_.me == view_.room.host && view_.player(player_of(event)).own_dice;
    if (is_mine || may_be_for_another || !is_own_act(event)) note_answer(tag_name(event));
}

void Session::take_error(const protocol::Error& error) {
    const auto& [code, message] = error;
    const bool is_joining = !is_joined_ || (view_.me == PlayerId::nobody && awaits("state"));
    const bool calls_for_knock = is_joining && (code == ErrorCode::door_closed || code == ErrorCode::name_taken);
    if (code == ErrorCode::room_not_found && follow_new_link()) return;
    if (code == ErrorCode::room_not_found || code == ErrorCode::room_damaged) {
        fail(message);
    } else if (calls_for_knock && !seat_.is_knocking() && seat_.can_knock()) {
        terminal_.show(code == ErrorCode::name_taken ? message : "The door of this table is closed.");
        connection_.send(seat_.knock());
    } else if (code == ErrorCode::door_closed) {
        take_closed_door();
    } else if (code == ErrorCode::bad_token && !seat_.token().empty()) {
        terminal_.show("That seat is no longer yours.", Style::bad);
        seat_.lose_token();
        join();
    } else if (!is_joined_ &&
               (code == ErrorCode::rate_limited || code == ErrorCode::storage_failed || !seat_.is_new())) {
        connection_.drop(message);
    } else {
        terminal_.show(message, Style::bad);
        stop_awaiting();
        if (is_joining) seat_.withdraw();
        if (!is_joined_) join();
    }
}

/// Returns whether the seat's token has found the room under another code.
bool Session::follow_new_link() {
    if (seat_.token().empty() || seat_.is_new()) return false;
    Destination finder = connection_.destination();
    finder.path = fmt::format("api/rooms/{}/find", link_.room->text());
    const auto answer = post_json(finder, encode(protocol::FindRequest{seat_.token()}));
    if (!answer || answer->status != 200) return false;
    const auto card = protocol::decode<protocol::RoomCard>(answer->body);
    const auto code = protocol::RoomCode::parse(card ? card->code : "");
    if (!code || code == link_.room) return false;

    link_.room = code;
    seat_.move_to(link_);
    if (has_joined_) keep_seat();
    terminal_.show({{{"This table has a new link: "}, {link_.invite(), Style::bold}}});
    is_joined_ = false;
    stop_awaiting();
    connection_.move_to("ws/" + code->text());
    return true;
}

void Session::show_commitment() {
    if (view_.room.commitment) terminal_.show("Commitment: " + protocol::to_hex(*view_.room.commitment), Style::faint);
}

void Session::show_restore() {
    const std::optional<protocol::RestoreDates>& restore = view_.room.restored;
    if (std::exchange(told_restore_, restore) == restore || !restore) return;
    if (restore->at - now() > clock_lead_ - restore_is_news) terminal_.show(narrate_restore(*restore, view_));
}

void Session::show_turn() {
    Lines lines = draw_turn(view_, terminal_.width());
    if (view_.is_my_turn() && view_.turn->deadline) {
        using Seconds = std::chrono::duration<double>;  // It cannot overflow, whatever the server claims.
        const Seconds left = Seconds(*view_.turn->deadline - now()) - Seconds(clock_lead_);
        const bool is_long = left > std::chrono::hours(2);
        const double count = std::max(0.0, is_long ? left / std::chrono::hours(1) : left.count());
        lines.back().push_back({fmt::format("   {:.0f} {} left", count, is_long ? "h" : "s"), Style::bad});
    }
    terminal_.show(lines);
}

void Session::show_room() {
    if (view_.room.phase == Phase::playing) show_commitment();
    terminal_.show(draw_room(view_, terminal_.width()));
    if (view_.room.phase != Phase::finished) return;
    terminal_.show(witness_.verdict(view_.room));
    const std::string path = fmt::format("api/rooms/{}/games/{}", link_.room->text(), view_.room.game);
    terminal_.show("The game's record: " + link_.server.url_of(path), Style::faint);
}

void Session::fail(std::string message) {
    terminal_.release();
    print(stderr, line_of(std::move(message), Style::bad));
    loop_.stop(1);
}

}  // namespace pasch::cli
