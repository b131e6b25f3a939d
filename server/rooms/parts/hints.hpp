#pragma once

#include <map>
#include <vector>

#include "rooms/parts/part.hpp"

namespace pasch::rooms {

/// Answers requests for a hint, each as soon as the solver has its table.
class Hints final : public Part {
public:
    using Part::Part;

    struct Request {
        Client* client = nullptr;
        PlayerId player{};
        Step step = 0;
        protocol::MessageId id{};
    };

    /// Answers, refuses, or lets the request wait in place of any earlier one from that client.
    std::expected<void, Error> ask(const Request& request);
    void forget(const Client& client);

    std::optional<Time> due() const override;
    void act() override;
    void notice(Change& change) override;

private:
    /// The asker's seat, if they may have a hint.
    std::expected<rules::Seat, Error> check(const Request& request) const;
    void answer(const Request& request, rules::Seat seat, const coach::ValueTable& table);

    std::vector<Request> waiting_;
    Time next_look_at_solver_;
    std::map<PlayerId, std::optional<Step>> last_hinted_steps_;
};

}  // namespace pasch::rooms
