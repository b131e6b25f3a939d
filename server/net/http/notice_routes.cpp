// The route by which a device says, for all of its seats at once, where its notices go.

#include <algorithm>

#include "net/http/handlers.hpp"
#include "protocol/wire/json_writer.hpp"

namespace pasch::net {

/// One request. It visits its seats' rooms one after the other, and then waits for the answers to its test.
class NotifyAll : public std::enable_shared_from_this<NotifyAll> {
public:
    NotifyAll(Call call, protocol::NotifyAllRequest request, rooms::RoomCards cards)
        : call_(std::move(call)), request_(std::move(request)), cards_(std::move(cards)) {}

    void go_on() {
        while (!is_through() && (!card() || card()->kept_until))
            answer_.seats.emplace_back();
        if (!is_through()) {
            call_.site.directory.visit(rooms::RoomCode::parse(card()->code).value(), bound(&NotifyAll::on_opened));
        } else if (awaited_.empty()) {
            respond();
        } else {
            after(patience, &NotifyAll::respond);
        }
    }

private:
    using Opened = std::expected<std::shared_ptr<rooms::Room>, Error>;

    /// A little more than a service has to answer.
    static constexpr Duration patience = std::chrono::seconds(12);

    bool is_through() const { return answer_.seats.size() == cards_.size(); }
    const rooms::Stored<protocol::RoomCard>& card() const { return cards_[answer_.seats.size()]; }

    /// A callback whose work is charged to the request's sender. It does nothing once the request is answered.
    template <typename... Values>
    std::function<void(Values...)> bound(void (NotifyAll::*method)(Values...)) {
        return [request = weak_from_this(), method](Values... values) {
            const auto alive = request.lock();
            if (!alive) return;
            const work::Meter::Scope charged(alive->call_.pass.meter(), alive->payers_);
            std::invoke(method, *alive, values...);
        };
    }

    void after(Duration wait, void (NotifyAll::*method)()) {
        timer_ = call_.site.clock.make_timer(bound(method));
        timer_->set(call_.now() + wait);
    }

    void on_opened(const Opened& room) {
        if (!room) {
            on_subscribed(std::unexpected(room.error()));
            return;
        }
        const rooms::TokenHash token = rooms::hash_of(request_.seats[answer_.seats.size()].token);
        (*room)->subscribe(token, request_.wish, bound(&NotifyAll::on_tested), bound(&NotifyAll::on_subscribed));
    }

    void on_subscribed(const std::expected<rooms::Subscribed, Error>& done) {
        if (!done && !is_no_seat(done.error().code)) {
            finish(failure(done.error()));
            return;
        }
        answer_.seats.push_back(done ? std::optional(done->answer) : std::nullopt);
        if (done) {
            // The first seat sends the test, and its topic is that of the others.
            request_.wish.topic_pass = done->answer.topic_pass;
            if (std::exchange(request_.wish.test, false)) awaited_ = done->tested;
            std::erase_if(awaited_, [&](protocol::Channel channel) { return has_answered(channel); });
        }
        // Not at once, since this is called from within a room.
        after({}, &NotifyAll::go_on);
    }

    /// Any other refusal fails the request, so that the device asks again.
    static bool is_no_seat(ErrorCode code) {
        return code == ErrorCode::bad_token || code == ErrorCode::room_not_found || code == ErrorCode::room_damaged;
    }

    bool has_answered(protocol::Channel channel) const {
        return std::ranges::count(answer_.tests, channel, &protocol::ServiceAnswer::channel) > 0;
    }

    void on_tested(const protocol::ServiceAnswer& answer, bool /*is_last*/) {
        if (has_answered(answer.channel)) return;
        answer_.tests.push_back(answer);
        if (std::erase(awaited_, answer.channel) > 0 && awaited_.empty() && is_through()) respond();
    }

    /// A test that has not even been tried is waiting behind what its service has put off.
    void respond() {
        for (const protocol::Channel channel : awaited_) {
            if (!has_answered(channel)) answer_.tests.push_back({channel, protocol::SendStatus::throttled});
        }
        finish({.body = encode(answer_)});
    }

    void finish(HttpResponse response) {
        call_.respond(std::move(response));
        call_.site.notifying.erase(shared_from_this());
    }

    Call call_;
    work::Payers payers_ = call_.pass.meter().payers();
    protocol::NotifyAllRequest request_;
    rooms::RoomCards cards_;
    protocol::NotifiedSeats answer_;
    std::vector<protocol::Channel> awaited_;
    std::unique_ptr<rooms::Timer> timer_;
};

void notify_all(const Call& call) {
    const auto request = call.body_for_room<protocol::NotifyAllRequest>();
    if (!request) return;
    call.search_rooms({request->seats}, [request = *request](const Call& found, const rooms::RoomCards& cards) {
        const auto work = std::make_shared<NotifyAll>(found, request, cards);
        found.site.notifying.insert(work);
        work->go_on();
    });
}

}  // namespace pasch::net
