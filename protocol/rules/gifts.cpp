#include "protocol/rules/gifts.hpp"

#include <algorithm>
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

std::vector<Seat> seats_with_new_stock(const Game& game, const Event& event) {
    const Overloaded find{
        [&](const Thrown& thrown) { return thrown.bonus ? std::vector{event.seat} : std::vector<Seat>{}; },
        [&](const TakenBack&) { return game.last_entry()->gift; },
        [](const Ended&) { return std::vector<Seat>{}; },
        [](const auto& with_gift) { return with_gift.gift; },
    };
    std::vector<Seat> seats = std::visit(find, event.what);
    seats.erase(std::ranges::unique(seats).begin(), seats.end());
    return seats;
}

bool is_allowed_gift(const Game& game, const Gift& gift) {
    const std::vector<Seat> opponents = game.opponents_of(game.turn().seat);
    const auto is_opponent = [&](Seat seat) { return std::ranges::find(opponents, seat) != opponents.end(); };
    if (gift.size() != gift_throws || !std::ranges::all_of(gift, is_opponent)) return false;
    return (gift[0] == gift[1]) == (game.rules().gift_policy == GiftPolicy::one);
}

}  // namespace pasch::rules
