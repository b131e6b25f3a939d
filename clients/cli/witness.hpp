#pragma once

#include <map>
#include <optional>

#include "clients/cli/text.hpp"
#include "clients/cli/view.hpp"

namespace pasch::cli {

/// What a throw was asked for with.
struct ThrowWish {
    rules::Held held;
    std::string nonce;
};

/// Remembers what this client saw of a game's dice, to hold the revealed seed against it; see docs/fairness.md.
class Witness {
public:
    void sent(protocol::Step step, ThrowWish wish) { wishes_[step] = std::move(wish); }

    /// The server refused the last throw that was sent.
    void unsend(protocol::Step step) { wishes_.erase(step); }

    /// Call it with every view, before its event.
    void see(const Room& room);

    /// A `rolled` event, with the views before and after it.
    void see_throw(const protocol::JsonReader& event, const View& before, const View& after);

    /// For a finished game. Nothing if no throw of it was seen.
    Lines verdict(const Room& room) const;

private:
    struct SeenThrow {
        protocol::Step step;
        std::string nonce;
        rules::Held held;
        std::vector<int> before;
        std::vector<int> dice;
    };

    void note_fault(std::string fault);
    std::string first_fault(const Room& room) const;

    std::int64_t game_ = 0;
    std::string commitment_;
    std::map<protocol::Step, ThrowWish> wishes_;
    std::vector<SeenThrow> throws_;
    std::string fault_;
};

}  // namespace pasch::cli
