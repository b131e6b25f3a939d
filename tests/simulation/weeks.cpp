#include <algorithm>
#include <array>
#include <deque>
#include <map>

#include <nlohmann/json.hpp>

#include "simulation/game_checks.hpp"
#include "simulation/intents.hpp"
#include "simulation/world.hpp"
#include "support/expect.hpp"
#include "support/fake_client.hpp"

namespace pasch::tests {
namespace {

using namespace std::chrono_literals;
using rooms::Duration;
using rooms::NoticeKind;
using Disk = FakeStore::Disk;

/// A crash adds up to a round of the alarm clock, and a deadline within a disk fault waits for a retry.
constexpr Duration most_delay = 16min;

/// A hanging disk counts as failing only after `stall_limit`.
constexpr Duration most_shortfall = 1min;

class Weeks {
public:
    Weeks(std::uint64_t seed, Tally& tally, bool trace)
        : world_{tally, trace, Random(seed), FakeServer(~seed)},
          allowance_(std::chrono::hours(random().between(1, 72))) {
        server().thinker().take_per_job(0ms, 2s);
        server().notice_sender().on_send = [this](const FakeNoticeSender::Delivery& delivery) {
            check_notice(delivery);
        };
        server().notice_sender().on_deliver = [this](const FakeNoticeSender::Delivery& delivery) {
            note_delivery(delivery);
        };
    }

    void play() {
        start_game();
        for (int left = random().between(20, 120); left > 0 && !is_over(); --left)
            step();
        server().notice_sender().is_down = false;
        if (!is_over()) abandon();
        while (!is_over())
            random().one_in(3) ? pass(allowance_ / 4) : visit(/*is_eager=*/true);
        pass(2min);
        expect(!stored().alarm, "a finished game has no alarm");
        expect(stored().checkpoint.lobby.host == rooms::PlayerId{1}, "absence passes no host role");
        check_finished_game(stored().games.back());
        world_.count("weeks: games");
    }

private:
    Random& random() { return world_.random; }
    FakeServer& server() { return world_.server; }
    FakeStore& store() { return server().store(); }
    const FakeStore::RoomData& stored() { return store().data_of(world_.code); }
    bool is_over() { return stored().finished_games > 0; }
    rooms::Match stored_match() {
        return rooms::Match::restore(stored().games.back(), *stored().checkpoint.match, {}).value();
    }
    bool is_paused() { return stored().checkpoint.match->pause.has_value(); }
    rooms::Time uptime() { return server().clock().now() - downtime_; }

    void say(FakeClient& client, const std::string& text) {
        world_.trace(client.player(), text);
        client.say(text);
        if (random().one_in(30) && store().step()) crash();
        store().finish_work();
        check_store();
    }

    void start_game() {
        rules::HouseRules rules = any_rules(random());
        rules.pace = rules::Pace::slow;
        rules.turn_seconds = static_cast<int>(allowance_ / 1s);
        rules.columns = random().between(2, 6);
        rules.hints = false;
        world_.code = server().create_room(rules);
        std::deque<FakeClient> people;
        for (int person = random().between(2, 4); person > 0; --person) {
            FakeClient& client = people.emplace_back(server(), world_.code);
            client.say(Json{{"type", "join"}, {"name", std::to_string(person)}}.dump());
            client.say(R"({"type":"notify","ntfy":true})");
            store().finish_work();
            tokens_.push_back(client.token());
        }
        if (random().one_in(2)) people.front().say(R"({"type":"add_bot","level":"medium"})");
        people.front().say(R"({"type":"start"})");
        store().finish_work();
        turn_opened_ = last_upset_ = uptime();
    }

    void step() {
        const Duration some_time(random().below(static_cast<int>(allowance_.count())));
        switch (random().below(11)) {
            case 0:
            case 1:
                crash();
                if (random().one_in(2)) pass(1s);
                break;
            case 2: fail_disk(2min + some_time); break;
            case 3: server().clock().move_calendar(random().one_in(2) ? some_time : -some_time); break;
            case 4:
            case 5:
            case 6: visit(/*is_eager=*/false); break;
            case 7: server().notice_sender().is_down = random().one_in(2); break;
            default: pass(some_time);
        }
    }

    void crash() {
        world_.count("weeks: crashes");
        check_store();
        const Duration downtime = random().one_in(2) ? Duration(1s) : random().between(1, 240) * Duration(1h);
        server().restart_after(downtime);
        downtime_ += downtime;
        last_upset_ = uptime();
    }

    /// A fault lasts beyond a minute, and so is always made up for. A minute of it is enough to see the retries.
    void fail_disk(Duration length) {
        world_.count("weeks: disk faults");
        constexpr std::array faults{Disk::failing, Disk::failing_after_write, Disk::hanging};
        const Disk fault = random().among(faults);
        store().set_disk(fault);
        is_disk_sound_ = false;
        if (random().one_in(2)) visit(/*is_eager=*/false);
        pass(fault == Disk::hanging ? length : std::min<Duration>(length, 2min));
        store().set_disk(Disk::sound);
        is_disk_sound_ = true;
        disk_failed_at_ = last_upset_ = uptime();
        pass(2s);
    }

    /// Someone looks in, plays if it is their turn, and goes.
    void visit(bool is_eager) {
        FakeClient client(server(), world_.code);
        say(client, Json{{"type", "join"}, {"token", random().among(tokens_)}}.dump());
        if (!client.is_open() || !client.view()) return;
        if (!is_eager && random().one_in(5)) say(client, R"({"type":"nudge"})");
        if (!is_eager && random().one_in(5) && client.is_open()) {
            last_upset_ = uptime();
            say(client, Json{{"type", "pause"}, {"paused", client.view()->room().at("paused") == false}}.dump());
        }
        const auto is_own_turn = [&] {
            const Json& turn = client.view()->turn();
            return client.is_open() && !turn.is_null() && turn.at("player") == client.player();
        };
        for (int moves = is_eager ? 100 : random().below(8); moves > 0 && is_own_turn(); --moves)
            say(client, any_move(*client.view(), client.player(), random()));
    }

    void pass(Duration length) {
        const rooms::Time end = server().clock().now() + length;
        do {
            store().finish_work();
            check_store();
        } while (server().notice_sender().deliver() || server().clock().ring_next(end));
        check_calls();

        if (is_paused()) last_upset_ = uptime();
        const Duration waited = uptime() - std::max(turn_opened_, last_upset_);
        expect(is_over() || !is_disk_sound_ || waited <= allowance_ + most_delay, "the clock runs with nobody there");
    }

    void abandon() {
        world_.trace("Nobody comes any more.");
        const std::int64_t timeouts_before = timeouts_;
        const std::int64_t most_timeouts = 3 * std::ssize(tokens_);
        pass((most_timeouts + 1) * (allowance_ + most_delay));
        expect(is_over() || is_paused(), "an abandoned game pauses itself");
        expect(timeouts_ - timeouts_before <= most_timeouts, "the clock does not play on and on");
        expect(server().directory().rooms_in_memory() == 0, "a waiting game is not in memory");
    }

    /// Looks at the moves that have been stored since the last look.
    void check_store() {
        const protocol::GameLog& log = stored().games.back();
        if (!followed_) followed_.emplace(log.setup, rooms::Uptime{});
        while (followed_->moves_made() < std::ssize(log.moves)) {
            const protocol::LoggedMove& move = log.moves[followed_->moves_made()];
            const bool is_entry = std::holds_alternative<rules::Scored>(move.event.what);
            if (move.by == protocol::Actor::clock && is_entry) {
                ++timeouts_;
                world_.count("weeks: timeouts");
                expect(uptime() - turn_opened_ >= allowance_ - most_shortfall, "no turn is lost to downtime");
            }
            const int turns_before = followed_->turns_opened();
            followed_->apply(move, {});
            if (followed_->turns_opened() != turns_before) turn_opened_ = uptime();
            if (is_one_of<rules::TakenBack>(move.event.what))
                settled_in_[followed_->player_at(move.event.seat)] = followed_->turns_opened();
        }
        const std::optional<rooms::Pause>& pause = stored().checkpoint.match->pause;
        if (pause && pause != last_pause_) settled_in_[pause->by] = followed_->turns_opened();
        last_pause_ = pause;
    }

    void check_notice(const FakeNoticeSender::Delivery& delivery) {
        const NoticeKind kind = delivery.notice.kind;
        world_.count("weeks: notice " + std::string(protocol::name_of(kind)));
        const auto& people = stored().people;
        const auto receiver = std::ranges::find_if(people, [&](const auto& entry) {
            return entry.second.devices.front().subscriptions.find(delivery.to.address) != nullptr;
        });
        expect(receiver != people.end() && !stored().games.empty(), "notices go to stored subscriptions");

        expect(!is_call_to_move(kind) || stored_match().has_move(receiver->first),
               "no notice tells of a move that is not stored");
        expect(kind != NoticeKind::ended || is_over(), "no notice tells of an end that is not stored");
        expect(kind != NoticeKind::paused || is_paused(), "no notice tells of a pause that is not stored");
    }

    void note_delivery(const FakeNoticeSender::Delivery& delivery) {
        const rooms::Notice& notice = delivery.notice;
        if (is_call(notice.kind) && notice.is_own_turn) called_in_[delivery.to.address] = stored_match().turns_opened();
    }

    /// Nobody is connected here, so whoever has a move to make has no other way to know, but for what they did
    /// themselves.
    void check_calls() {
        if (!is_disk_sound_ || server().notice_sender().is_down || is_over()) return;
        if (disk_failed_at_ && uptime() < *disk_failed_at_ + most_delay) return;
        const rooms::Match match = stored_match();
        for (const rules::Seat seat : match.seats_to_move()) {
            const rooms::PlayerId player = match.player_at(seat);
            const std::string& topic = stored().people.at(player).devices.front().subscriptions.begin()->address;
            const bool is_called = called_in_[topic] == match.turns_opened();
            const bool has_been_there = settled_in_[player] == match.turns_opened();
            expect(is_called || has_been_there,
                   "whoever has a turn and a subscription is called, whatever has crashed");
            if (is_called) world_.count("weeks: calls checked");
        }
    }

    World world_;
    Duration allowance_;
    std::vector<std::string> tokens_;
    std::optional<rooms::Match> followed_;
    std::map<std::string, std::optional<int>> called_in_;       ///< By topic: the turn of its last call.
    std::map<rooms::PlayerId, std::optional<int>> settled_in_;  ///< The turn in which they last paused or took back.
    std::optional<rooms::Pause> last_pause_;
    Duration downtime_{};
    rooms::Time turn_opened_;  ///< By `uptime`, as is the next.
    rooms::Time last_upset_;   ///< The latest crash, fault or pause, each of which may lengthen a turn.
    std::optional<rooms::Time> disk_failed_at_;
    std::int64_t timeouts_ = 0;
    bool is_disk_sound_ = true;
};

}  // namespace

void simulate_weeks(std::uint64_t seed, Tally& tally, bool trace) {
    Weeks(seed, tally, trace).play();
}

}  // namespace pasch::tests
