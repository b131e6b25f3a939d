#include "rooms/directory.hpp"

#include <algorithm>

namespace pasch::rooms {
namespace {

constexpr Duration expiry_interval = std::chrono::hours(1);

}  // namespace

Directory::Directory(const Services& services, std::string code_prefix)
    : services_(services),
      code_prefix_(std::move(code_prefix)),
      expiry_timer_(services.clock.make_timer([this] { expire(); })),
      alarm_clock_(services_, [this](const RoomCode& code) { visit(code, [](const auto&) {}); }) {}

void Directory::start_chores() {
    alarm_clock_.start();
    expire();
}

void Directory::create(const protocol::NewRoom& wanted, WhenCreated done) {
    const RoomCode code = RoomCode::from_random(services_.entropy.draw<RoomCode::length>(), code_prefix_);
    auto when_stored = [this, wanted, code, done = std::move(done)](Stored<void> stored) {
        if (stored) {
            done(code);
        } else if (stored.error() == StoreFault::code_taken) {
            create(wanted, done);
        } else {
            done(std::unexpected(explain(stored.error())));
        }
    };
    Checkpoint checkpoint{.club = {.is_own = wanted.own}, .lobby = {.rules = wanted.rules}};
    if (!wanted.new_token.empty()) checkpoint.club.opener = hash_of(wanted.new_token);
    services_.store.create(code, std::move(checkpoint), services_.clock.date(), std::move(when_stored));
}

void Directory::open(const RoomCode& code, WhenOpened done) {
    if (const auto found = rooms_.find(code); found != rooms_.end()) {
        done(found->second);
        return;
    }
    std::vector<WhenOpened>& waiting = loading_[code];
    waiting.push_back(std::move(done));
    if (waiting.size() > 1) return;

    services_.store.load(code, services_.uptime(), [this, code](Stored<StoredRoom> stored) {
        const auto room = admit(code, std::move(stored));
        const auto asked = loading_.extract(code);
        for (const WhenOpened& opened : asked.mapped())
            opened(room);
    });
}

std::shared_ptr<Room> Directory::find(const RoomCode& code) const {
    const auto found = rooms_.find(code);
    return found == rooms_.end() ? nullptr : found->second;
}

bool Directory::is_saving() const {
    return std::ranges::any_of(rooms_, [](const auto& entry) { return entry.second->is_saving(); });
}

std::expected<std::shared_ptr<Room>, Error> Directory::admit(const RoomCode& code, Stored<StoredRoom> stored) {
    if (!stored) return std::unexpected(explain(stored.error()));
    const StoredMarks marks{stored->alarm, stored->checkpoint.match};
    const std::optional<Comeback> comeback = stored->comeback;
    const RoomKey key = stored->key;
    std::optional<RoomState> state = RoomState::restore(code, std::move(*stored), services_.uptime());
    if (!state) {
        services_.on_news(key, "It is damaged, and does not open.");
        return std::unexpected(explain(StoreFault::damaged));
    }
    auto room = std::make_shared<Room>(services_, std::move(*state), marks, [this, code] { let_go(code); });
    rooms_[code] = room;
    room->begin(comeback);
    return room;
}

void Directory::let_go(const RoomCode& code) {
    const auto gone = rooms_.extract(code);
    if (const std::optional<Uptime> alarm = gone.mapped()->alarm()) alarm_clock_.expect(*alarm);
}

void Directory::forget(const RoomCode& code, const protocol::Subscription& gone) {
    visit(code, [gone](const auto& room) {
        if (room) (*room)->forget(gone);
    });
}

void Directory::visit(const RoomCode& code, WhenOpened done) {
    const bool is_in_use = rooms_.contains(code) || loading_.contains(code);
    open(code, [is_in_use, done = std::move(done)](const std::expected<std::shared_ptr<Room>, Error>& room) {
        if (room && !is_in_use) (*room)->leave_when_done();
        done(room);
    });
}

void Directory::expire() {
    const Time today = services_.clock.date();
    Expiry expiry{.unstarted_before = today - services_.limits.unstarted_room, .now = today};
    if (services_.limits.retention) expiry.all_before = today - *services_.limits.retention;
    for (const auto& [code, room] : rooms_)
        expiry.spared.push_back(code);
    for (const auto& [code, waiting] : loading_)
        expiry.spared.push_back(code);
    services_.store.expire(std::move(expiry), [this](Stored<bool> more_are_due) {
        const Time now = services_.clock.now();
        expiry_timer_->set(more_are_due.value_or(false) ? now : now + expiry_interval);
    });
}

}  // namespace pasch::rooms
