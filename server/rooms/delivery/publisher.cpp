#include "rooms/delivery/publisher.hpp"

#include <algorithm>

#include "protocol/rules/overloaded.hpp"
#include "protocol/wire/json_writer.hpp"
#include "rooms/calls.hpp"
#include "rooms/delivery/view_of.hpp"

namespace pasch::rooms {
namespace {

bool has_same_devices(const Person& one, const Person& other) {
    const auto identity = [](const Device& device) { return std::pair(device.id, device.knock); };
    return std::ranges::equal(one.devices, other.devices, {}, identity, identity);
}

std::optional<TurnClock::Reading> running_clock(const std::optional<MatchNotes>& notes) {
    return notes && notes->clock && notes->clock->deadline ? notes->clock : std::nullopt;
}

Movers movers_in(const RoomState& state) {
    return state.match ? people_to_move(*state.match) : Movers{};
}

std::optional<Uptime> alarm_of(const RoomState& state) {
    if (!state.match) return std::nullopt;
    return owes_calls(state) ? at_once : state.match->alarm();
}

}  // namespace

Publisher::Publisher(const RoomState& state, const Audience& audience, Outbox& outbox, const Services& services,
                     const StoredMarks& marks)
    : state_(state),
      audience_(audience),
      outbox_(outbox),
      services_(services),
      checkpoint_{state.club, state.lobby, marks.match},
      people_(state.club.people),
      movers_(movers_in(state)),
      daily_(state.daily),
      alarm_(marks.alarm),
      view_(view_of(state, date_at_zero_)) {}

bool Publisher::has_calendar_moved() const {
    return std::chrono::abs(date_at_zero() - date_at_zero_) >= std::chrono::milliseconds(250);
}

const protocol::Event* Publisher::publish(const protocol::Event* event, const Surroundings& around) {
    outbox_.writes().ending = state_.ending;
    write_checkpoint(around);
    const std::vector<PlayerId> with_other_devices = write_people();
    write_movers();
    write_daily();
    if (event != nullptr) write_event(*event);

    if (has_calendar_moved()) date_at_zero_ = date_at_zero();
    View view = view_of(state_, date_at_zero_);
    static const protocol::Event clock = protocol::ClockSwitched{};
    if (event == nullptr && view != view_) event = &clock;
    if (event != nullptr) {
        UpdateText update = encode_update(++rev_, *event, view_, view);
        outbox_.post({.text = share(std::move(update.text)), .own_turns = std::move(update.own_turns)});
        view_ = std::move(view);
    }

    for (const PlayerId player : with_other_devices) {
        const SharedText text = share(encode(protocol::OwnDevices{devices_of(*state_.club.find(player))}));
        for (Client* client : audience_.clients_of(player))
            outbox_.post({text, client});
    }
    return event;
}

void Publisher::replace_games(std::shared_ptr<const BackupGames> games) {
    auto earlier = std::make_shared<const Writes>(std::exchange(outbox_.writes(), {}));
    outbox_.writes().replacement = {std::move(earlier), std::move(games)};
}

void Publisher::welcome(const Connection& connection) {
    protocol::Welcome welcome{
        .player = connection.player, .now = services_.clock.date(), .chat = {state_.chat.begin(), state_.chat.end()}};
    if (!services_.public_url.empty()) welcome.public_url = services_.public_url;
    if (const Person* const person = state_.club.find(connection.player)) {
        welcome.token = connection.token;
        welcome.device = connection.key->device;
        welcome.devices = devices_of(*person);
    }
    if (state_.match) {
        for (const protocol::LoggedMove& move : state_.match->recent_moves())
            welcome.log.push_back(event_of(move, state_.match->setup()));
    }
    outbox_.post({share(encode(welcome)), connection.client});
    outbox_.post({share(encode_state(rev_, view_, connection.player)), connection.client, connection.player});
}

/// A deadline means nothing without the uptime from which it was set, and the alarm brings that along.
void Publisher::write_checkpoint(const Surroundings& around) {
    const std::optional<Match>& match = state_.match;
    std::optional<MatchNotes> notes = match ? std::optional(match->notes(around)) : std::nullopt;
    const std::optional<Uptime> alarm = alarm_of(state_);
    if (std::exchange(alarm_, alarm) != alarm || running_clock(notes) != running_clock(checkpoint_.match)) {
        outbox_.writes().alarm = {alarm, services_.uptime()};
    }

    const ClubDetails& details = state_.club;
    if (details == checkpoint_.club && state_.lobby == checkpoint_.lobby && notes == checkpoint_.match) return;
    Writes& writes = outbox_.writes();
    if (!writes.checkpoint) writes.earlier_checkpoint = std::move(checkpoint_);
    checkpoint_ = {details, state_.lobby, std::move(notes)};
    writes.checkpoint = checkpoint_;
}

std::vector<PlayerId> Publisher::write_people() {
    role_changes_.clear();
    std::vector<PlayerId> with_other_devices;
    if (state_.club.people == people_) return with_other_devices;

    auto& writes = outbox_.writes().people;
    std::erase_if(people_, [&](const Person& before) {
        if (state_.club.find(before.id) != nullptr) return false;
        writes[before.id].reset();
        if (before.has_seat()) role_changes_.push_back({before.id, before.role, Role::gone});
        return true;
    });
    for (std::size_t index = 0; index < state_.club.people.size(); ++index) {
        const Person& person = state_.club.people[index];
        const bool is_new = index == people_.size() || people_[index].id != person.id;
        if (is_new) people_.emplace(people_.begin() + static_cast<std::ptrdiff_t>(index));
        Person& before = people_[index];
        if (before == person) continue;
        if (before.role != person.role) role_changes_.push_back({person.id, before.role, person.role});
        if (!is_new && person.has_seat() && !has_same_devices(before, person)) with_other_devices.push_back(person.id);
        writes[person.id] = before = person;
    }
    return with_other_devices;
}

void Publisher::write_movers() {
    const Movers before = std::exchange(movers_, movers_in(state_));
    for (const auto& [player, kind] : before) {
        if (!movers_.contains(player)) outbox_.writes().movers[player] = TurnKind::none;
    }
    for (const auto& [player, kind] : movers_) {
        if (!before.contains(player) || before.at(player) != kind) outbox_.writes().movers[player] = kind;
    }
}

void Publisher::write_daily() {
    if (state_.daily == daily_) return;
    protocol::Daily& changed = outbox_.writes().daily.emplace_back(*state_.daily);
    if (daily_ && daily_->day == changed.day) {
        std::erase_if(changed.attempts, [&](const protocol::DailyAttempt& each) {
            const protocol::DailyAttempt* const stored = daily_->attempt_of(each.player);
            return stored != nullptr && *stored == each;
        });
    }
    daily_ = state_.daily;
}

void Publisher::write_event(const protocol::Event& event) {
    Writes& writes = outbox_.writes();
    if (is_one_of<protocol::Started, protocol::Restored, protocol::DealtIn>(event) && state_.match)
        writes.setups.push_back(state_.match->setup());
    if (const auto* const line = std::get_if<protocol::ChatLine>(&event)) {
        writes.chat.push_back({state_.chat_lines_so_far, *line});
    }
    if (is_move(event)) {
        const Match& match = *state_.match;
        writes.moves.push_back({match.setup().number, match.latest_move(), match.moves_made() - 1});
        if (!match.is_running()) writes.results.push_back(match.result());
    }
}

}  // namespace pasch::rooms
