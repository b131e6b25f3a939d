#include "clients/cli/game/witness.hpp"

#include <algorithm>

#include "clients/cli/game/seat.hpp"
#include "protocol/wire/fair_dice.hpp"

namespace pasch::cli {
namespace {

/// More than the longest game has.
constexpr std::size_t most_throws = 500'000;

std::string at_step(protocol::Step step, const std::string& fault) {
    return "at step " + std::to_string(step) + " " + fault;
}

/// Nothing unless the room's game has such a seal, in force or earlier.
std::optional<protocol::Seal> seal_with(const std::optional<protocol::Bytes32>& commitment, const RoomView& room) {
    if (commitment && room.commitment == commitment) return protocol::Seal{*commitment, room.seed};
    const auto found = std::ranges::find(room.earlier_seals, commitment, &protocol::Seal::commitment);
    return found == room.earlier_seals.end() ? std::nullopt : std::optional(*found);
}

/// Nothing unless the room reveals the seed that was promised by this commitment.
std::optional<protocol::Seed> seed_behind(const std::optional<protocol::Bytes32>& commitment, const RoomView& room) {
    const std::optional<protocol::Seal> seal = seal_with(commitment, room);
    return seal && seal->seed && protocol::commitment_to(*seal->seed) == commitment ? seal->seed : std::nullopt;
}

}  // namespace

const std::string& Witness::nonce_for(protocol::Step step, rules::Held held) {
    SentThrow& sent = sent_[step];
    if (sent.nonce.empty()) sent.nonce = random_hex();
    sent.holds.push_back(held);
    return sent.nonce;
}

void Witness::see(const RoomView& room) {
    const auto restored_at = room.restored ? std::optional(room.restored->at) : std::nullopt;
    if (room.phase == protocol::Phase::lobby) {
        *this = {};
    } else if (room.game != game_) {
        *this = {};
        game_ = room.game;
        commitment_ = room.commitment;
    } else if (restored_at && restored_at != restored_at_) {
        follow_restore(room);
    }
    restored_at_ = restored_at;
}

/// The throws under a seal that the game no longer lists were discarded with it, and their seed is never revealed.
void Witness::follow_restore(const RoomView& room) {
    std::erase_if(throws_, [&](const SeenThrow& seen) { return !seal_with(seen.commitment, room); });
    if (throws_.empty()) *this = {};
    game_ = room.game;
    commitment_ = room.commitment;
    sent_.clear();  // Steps are used again, and the server knew their nonces before it drew the new seed.
}

void Witness::see_throw(const protocol::Rolled& event, const View& before, const View& after) {
    const TurnView* const was = before.turn_for(event.player);
    const TurnView* const is = after.turn_for(event.player);
    if (was == nullptr || is == nullptr || throws_.size() == most_throws) return;
    const SeenThrow seen{.commitment = commitment_,
                         .step = was->step,
                         .nonce = event.nonce,
                         .held = event.held,
                         .before = was->dice,
                         .dice = event.dice};
    if (!std::ranges::equal(seen.dice, is->dice))
        note_fault(at_step(seen.step, "the table shows other dice than were thrown"));
    // Together, or with a latecomer, other people's moves take steps in between.
    const bool has_latecomer =
        std::ranges::any_of(before.players, [](const auto& each) { return each.second.dealt_in; });
    const bool skips = before.is_together() || has_latecomer ? event.step != seen.step : is->step - 1 != seen.step;
    if (skips) note_fault(at_step(seen.step, "the server skips a step"));
    compare_with_sent(seen, event.by == protocol::Actor::clock && before.room.rules.turn_seconds > 0);
    throws_.push_back(seen);
}

/// A stand-in is no excuse: it throws only for someone who is away, and so never before their eyes.
void Witness::compare_with_sent(const SeenThrow& seen, bool is_by_clock) {
    const auto found = sent_.find(seen.step);
    if (found == sent_.end()) return;
    const SentThrow& sent = found->second;
    if (sent.nonce == seen.nonce && std::ranges::find(sent.holds, seen.held) != sent.holds.end()) return;
    if (is_by_clock) {
        ++overtaken_;
    } else {
        note_fault(at_step(seen.step, "the throw is not the one that this client sent"));
    }
}

void Witness::note_fault(std::string fault) {
    if (fault_.empty()) fault_ = std::move(fault);
}

std::string Witness::first_fault(const RoomView& room) const {
    for (const SeenThrow& seen : throws_) {
        const auto seed = seed_behind(seen.commitment, room);
        if (!seed || room.commitment != commitment_) return "the seed does not match the commitment";
        rules::Dice before{};
        std::ranges::copy(seen.before, before.begin());
        const rules::Dice right =
            rules::after_throw(before, seen.held, protocol::faces_for(*seed, seen.step, seen.nonce));
        if (seen.dice != right) return at_step(seen.step, "the dice do not follow from the seed");
    }
    return fault_;
}

Lines Witness::verdict(const RoomView& room) const {
    if (throws_.empty()) return {};
    if (const std::string fault = first_fault(room); !fault.empty()) {
        return {line_of("The dice fail their check: " + fault + ".", Style::bad)};
    }
    Lines lines{
        line_of("The dice pass their check, in the " + counted(std::ssize(throws_), "throw") + " that you saw.")};
    if (overtaken_ > 0) {
        lines.push_back(line_of("The clock made " + counted(overtaken_, "throw") + " that you had asked for."));
    }
    return lines;
}

}  // namespace pasch::cli
