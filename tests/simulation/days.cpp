// The game of the day, played by people who would like a second try.

#include <nlohmann/json.hpp>

#include "simulation/backups.hpp"
#include "simulation/intents.hpp"
#include "simulation/ledger.hpp"
#include "support/expect.hpp"
#include "support/fake_client.hpp"

namespace pasch::tests {
namespace {

using namespace std::chrono_literals;
using Disk = FakeStore::Disk;

class Days {
public:
    Days(std::uint64_t seed, Tally& tally, bool trace) : world_{tally, trace, Random(seed), FakeServer(~seed)} {}
    Days(const Days&) = delete;
    Days& operator=(const Days&) = delete;
    ~Days() { server().crash(); }

    void play() {
        const protocol::Day change = random().one_in(2) ? 2030y / 3 / 31 : 2030y / 10 / 27;
        server().clock().move_calendar(change - 30h - server().clock().date());
        found_club();
        while (server().clock().date() < change + 48h) {
            random().one_in(25) ? cause_trouble() : move(random().among(members_));
            if (!random().one_in(6)) server().store().finish_work();
            for (Member& member : members_)
                read_messages(member);
        }
    }

private:
    struct Member {
        std::string token;
        std::unique_ptr<FakeClient> client{};
        std::map<std::pair<std::string, std::int64_t>, Json> seen{};  ///< Each move, by its day and step.
    };

    Random& random() { return world_.random; }
    FakeServer& server() { return world_.server; }

    void found_club() {
        std::deque<FakeClient> clients;
        for (const char* const name : {"Ada", "Ben", "Cem"}) {
            const std::string token = clients.empty() ? world_.opener_token : "";
            Json join{{"type", "join"}, {"name", name}};
            if (!token.empty()) join["new_token"] = token;
            clients.emplace_back(server(), world_.code).say(join.dump());
            server().store().finish_work();
            members_.push_back({clients.back().token()});
        }
        clients.front().say(R"({"type":"configure","rules":{"fields":["sixes","full_house","chance"]}})");
        clients.front().say(R"({"type":"start"})");
        server().store().finish_work();
    }

    void move(Member& member) {
        FakeClient* const client = member.client.get();
        const bool is_playing =
            client != nullptr && client->is_open() && client->view() && !client->view()->turn().is_null();
        if (is_playing) {
            client->say(any_move(*client->view(), client->player(), random()));
        } else if (random().one_in(3)) {
            member.client = std::make_unique<FakeClient>(server(), world_.code);
            member.client->say(Json{{"type", "join"}, {"token", member.token}, {"daily", true}}.dump());
        }
    }

    void cause_trouble() {
        server().store().set_disk(Disk::sound);
        switch (random().below(10)) {
            case 0: server().restart_after(random().one_in(2) ? 1s : 3h); break;
            case 1: server().store().set_disk(random().one_in(2) ? Disk::failing : Disk::failing_after_write); break;
            case 2: backups_.make(); break;
            case 3:
                world_.count("days: restores");
                random().one_in(2) ? backups_.restore_all() : backups_.restore_room();
                break;
            case 4: random().among(members_).client.reset(); break;
            default: server().pass(std::chrono::minutes(random().below(400)));
        }
    }

    void read_messages(Member& member) {
        if (!member.client || !member.client->view()) return;
        const std::string day = member.client->view()->room().at("daily");
        for (const SharedJson& message : member.client->take_messages()) {
            if (message->contains("room")) check_seal(day, message->at("room"));
            if (message->at("type") == "state" && !message->at("turn").is_null()) {
                expect(!member.seen.contains({day, message->at("turn").at("step")}), "nobody gets a second try");
            }
            if (!message->contains("event")) continue;
            const Json& event = message->at("event");
            if (event.at("type") == "ended") world_.count("days: games cut off");
            if (event.at("type") != "rolled" && event.at("type") != "scored") continue;
            expect(member.seen.try_emplace({day, event.at("step")}, event).second, "no move is made twice");
            if (event.at("type") == "scored" && message->contains("room")) world_.count("days: games finished");
        }
    }

    /// The date is worked out from UTC here, apart from the server's calendar.
    void check_seal(const std::string& day, const Json& room) {
        expect(commitments_.try_emplace(day, room.at("commitment")).first->second == room.at("commitment"),
               "a day has one seed");
        if (room.at("seed").is_null()) return;
        const rooms::Time now = server().clock().date();
        const bool is_summer = now >= protocol::Day(2030y / 3 / 31) + 1h && now < protocol::Day(2030y / 10 / 27) + 1h;
        const std::string today =
            protocol::iso_date(std::chrono::floor<std::chrono::days>(now + (is_summer ? 2h : 1h)));
        expect(today > day, "a seed is kept until its day is over");
        if (day == "2030-03-31" || day == "2030-10-27") world_.count("days: short or long");
    }

    World world_;
    Ledger ledger_{world_.server.store(), world_.code};
    Backups backups_{world_, ledger_};
    std::vector<Member> members_;
    std::map<std::string, Json> commitments_;
};

}  // namespace

void simulate_days(std::uint64_t seed, Tally& tally, bool trace) {
    Days(seed, tally, trace).play();
}

}  // namespace pasch::tests
