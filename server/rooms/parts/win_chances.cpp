#include "rooms/parts/win_chances.hpp"

#include <algorithm>

#include "coach/advice_json.hpp"
#include "coach/race.hpp"

namespace pasch::rooms {
namespace {

using std::chrono::milliseconds;

constexpr Duration retry_while_solving = milliseconds(500);
constexpr Duration retry_without_room = std::chrono::seconds(30);

/// The work and the message both grow with the seats.
Duration spacing_of_chances(const rules::Game& game) {
    return milliseconds(250 + 10 * game.seats());
}

}  // namespace

void WinChances::welcome(const Audience::Listener& listener) {
    if (!is_race_on() || !may_see(listener)) return;
    has_viewers_ = true;
    if (latest_) room().outbox.post({latest_, listener.client});
}

std::optional<Time> WinChances::due() const {
    const bool is_wanted = has_viewers_ && !latest_ && room().can_store && is_race_on();
    return is_wanted ? std::optional(not_before_) : std::nullopt;
}

void WinChances::act() {
    using State = coach::TableLookup::State;
    std::vector<Client*> viewers;
    for (const Audience::Listener& listener : room().audience.listeners()) {
        if (may_see(listener)) viewers.push_back(listener.client);
    }
    has_viewers_ = !viewers.empty();
    if (!has_viewers_) return;

    // Watching must not take the solver from games that need it.
    const Match& match = *room().state.match;
    const rules::Game& game = match.game();
    const auto [state, table, progress] =
        room().services.tables.ask(coach::table_rules_of(game.rules()), coach::need_of(game), coach::Asker::spectator);
    if (state != State::ready) {
        not_before_ = room().now() + (state == State::no_room ? retry_without_room : retry_while_solving);
        return;
    }

    not_before_ = room().now() + spacing_of_chances(game);
    latest_ = share(coach::encode_win_chances(match.setup(), coach::Race(game, *table).win_chances()));
    for (Client* viewer : viewers)
        room().outbox.post({latest_, viewer});
}

void WinChances::notice(Change& change) {
    const auto* const moved = std::get_if<protocol::Moved>(&change.event);
    const bool has_started = std::holds_alternative<protocol::Started>(change.event);
    if (has_started || (moved != nullptr && !std::holds_alternative<rules::Thrown>(moved->move.event.what)))
        latest_.reset();
    if (!has_started) return;
    has_viewers_ = std::ranges::any_of(room().audience.listeners(), [&](const auto& each) { return may_see(each); });
}

bool WinChances::is_race_on() const {
    return room().state.phase() == Phase::playing && !room().state.match->setup().is_solo();
}

bool WinChances::may_see(const Audience::Listener& listener) const {
    const Occupant* const occupant = room().state.find(listener.player);
    return listener.has_joined && (occupant == nullptr || occupant->waiting || room().state.may_have_hints(*occupant));
}

}  // namespace pasch::rooms
