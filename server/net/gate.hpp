#pragma once

#include <expected>
#include <map>
#include <memory>

#include "net/address.hpp"
#include "net/allowance.hpp"

namespace pasch::net {

/// Counts connections, and what each address has used of its rates. It has to outlive its passes.
class Gate {
    struct Usage;

public:
    /// One admitted connection. With rates lifted, it allows everything.
    class Pass {
    public:
        bool may_request(Time now) const;
        bool may_create_room(Time now) const;
        bool may_cause_deliveries(Time now, double count) const;
        bool may_try_code(Time now) const;
        void note_wrong_code(Time now) const;
        bool has_rates() const { return usage_.get_deleter().gate->limits_.rates; }

    private:
        friend Gate;

        struct Release {
            Gate* gate;
            void operator()(Usage* usage) const;
        };

        Pass(Gate& gate, Usage& usage) : usage_(&usage, Release{&gate}) {}

        std::unique_ptr<Usage, Release> usage_;
    };

    explicit Gate(const Limits& limits) : limits_(limits) {}

    std::expected<Pass, Error> admit(const Address& address, Time now);

    const Limits& limits() const { return limits_; }
    int connections() const { return connections_; }
    std::size_t addresses() const { return usage_.size(); }

private:
    struct Usage {
        int connections = 0;
        Allowance<rates::requests> requests;
        Allowance<rates::deliveries> deliveries;
        Allowance<rates::new_rooms> new_rooms;
        Allowance<rates::wrong_codes> wrong_codes;

        bool is_nothing(Time now) const;
    };

    Usage& usage_of(const Address& sender, Time now);

    Limits limits_;
    int connections_ = 0;
    std::map<Address, Usage> usage_;
    Usage shared_by_the_rest_;
    Time next_sweep_;
};

}  // namespace pasch::net
