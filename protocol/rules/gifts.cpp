#include "protocol/rules/gifts.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "protocol/rules/overloaded.hpp"

namespace pasch::rules {
namespace {

Gift gift_to_all(std::span<const Seat> opponents) {
    Gift gift;
    for (const Seat opponent : opponents)
        gift.insert(gift.end(), gift_throws, opponent);
    return gift;
}

std::vector<Seat> lowest_total_first(const Game& game, std::span<const Seat> opponents) {
    std::vector<Seat> sorted(opponents.begin(), opponents.end());
    const auto place_in_order = [&](Seat seat) { return (seat - opponents.front() + game.seats()) % game.seats(); };
    std::ranges::sort(sorted, {}, [&](Seat seat) { return std::pair(game.total(seat), place_in_order(seat)); });
    return sorted;
}

/// A recipient who has left since they were picked is replaced by the next in order.
Gift gift_as_picked(const Game& game, const Gift& picked, std::span<const Seat> opponents) {
    std::vector<Seat> candidates;
    const auto consider = [&](Seat seat) {
        if (!game.player(seat).left && std::ranges::count(candidates, seat) == 0) candidates.push_back(seat);
    };
    std::ranges::for_each(picked, consider);
    std::ranges::for_each(opponents.first(gift_throws), consider);
    return gift_to_first(game.rules().gift_policy, candidates);
}

}  // namespace

std::optional<Gift> automatic_gift(const Game& game, std::span<const Seat> opponents) {
    const GiftPolicy policy = game.rules().gift_policy;
    if (policy == GiftPolicy::none) return Gift{};
    if (policy == GiftPolicy::all || opponents.size() <= 1) return gift_to_all(opponents);
    if (policy == GiftPolicy::split && opponents.size() == gift_throws) return gift_to_first(policy, opponents);

    switch (game.rules().gift_choice) {
        case GiftChoice::next: return gift_to_first(policy, opponents);
        case GiftChoice::trailing: return gift_to_first(policy, lowest_total_first(game, opponents));
        case GiftChoice::giver: break;
    }
    return std::nullopt;
}

Gift gift_to_first(GiftPolicy policy, std::span<const Seat> candidates) {
    return {candidates[0], candidates[policy == GiftPolicy::split ? 1 : 0]};
}

bool is_allowed_gift(const Game& game, Seat giver, const Gift& gift) {
    const std::vector<Seat> recipients = game.recipients_for(giver);
    const auto may_get = [&](Seat seat) { return std::ranges::count(recipients, seat) > 0; };
    if (gift.size() != gift_throws || !std::ranges::all_of(gift, may_get)) return false;
    return (gift[0] == gift[1]) == (game.rules().gift_policy == GiftPolicy::one);
}

bool awaits_gift_before_correction(const Game& game, Seat seat) {
    return std::ranges::any_of(game.turns(), [&](const Turn& turn) {
        return turn.awaits == Awaits::gift && (turn.seat == seat || !game.is_together());
    });
}

std::vector<Handout> gifts_of_round(const Game& game) {
    const GiftPolicy policy = game.rules().gift_policy;
    std::vector<Handout> handouts;
    if (policy == GiftPolicy::none) return handouts;

    for (const Turn& turn : game.turns()) {
        const FreshEntry& fresh = *game.fresh_entry_of(turn.seat);
        const Player& giver = game.player(turn.seat);
        if (!fresh.entry.is_double || giver.is_catching_up || turns_left(game.rules().scoring, giver.sheet) == 0)
            continue;
        const std::vector<Seat> opponents = game.gift_takers_for(turn.seat);
        if (opponents.empty()) continue;
        Handout& handout = handouts.emplace_back(turn.seat);
        // "To all" would name a latecomer too.
        if (policy == GiftPolicy::all && game.turns().size() == game.all_turns().size()) continue;
        const std::optional<Gift> gift = automatic_gift(game, opponents);
        handout.gift = gift ? *gift : gift_as_picked(game, fresh.gift, opponents);
    }
    return handouts;
}

Gift spelt_out(const Game& game, const Handout& handout) {
    return handout.gift.empty() ? gift_to_all(game.gift_takers_for(handout.giver)) : handout.gift;
}

std::vector<Handout> gifts_moved_by(const Game& game, const Event& event) {
    using Handouts = std::vector<Handout>;
    const auto at_once = [&](Seat giver, const Gift& gift) {
        return game.is_together() || gift.empty() ? Handouts{} : Handouts{{giver, gift}};
    };
    const Overloaded find{
        [&](const Scored& scored) { return at_once(event.seat, scored.gift); },
        [&](const Gifted& gifted) { return at_once(event.seat, gifted.gift); },
        [&](const TakenBack&) { return at_once(event.seat, game.fresh_entry_of(event.seat)->gift); },
        [&](const Left& left) { return at_once(game.turns().front().seat, left.gift); },
        [&](const Corrected& corrected) {
            const Gift& moved = corrected.taken.empty() ? corrected.gift : corrected.taken;
            const bool is_pick = game.awaits_round(event.seat, corrected.earlier_field, corrected.column);
            return moved.empty() || is_pick ? Handouts{} : Handouts{{event.seat, moved}};
        },
        [&](const RoundClosed& closed) {
            Handouts handouts = closed.handouts;
            for (Handout& handout : handouts)
                handout.gift = spelt_out(game, handout);
            return handouts;
        },
        [](const auto&) { return Handouts{}; },
    };
    return std::visit(find, event.what);
}

bool undoes_gifts(const Event& event) {
    const auto* const corrected = std::get_if<Corrected>(&event.what);
    return is_one_of<TakenBack>(event.what) || (corrected != nullptr && !corrected->taken.empty());
}

std::vector<Seat> seats_with_new_stock(const Game& game, const Event& event) {
    const auto* const thrown = std::get_if<Thrown>(&event.what);
    if (thrown != nullptr && thrown->bonus) return {event.seat};

    std::set<Seat> seats;
    for (const Handout& handout : gifts_moved_by(game, event))
        seats.insert(handout.gift.begin(), handout.gift.end());
    return {seats.begin(), seats.end()};
}

}  // namespace pasch::rules
