#include "protocol/records/daily.hpp"

#include <algorithm>

namespace pasch::protocol {
namespace {

constexpr int first_entry_choice = 1 << rules::dice_count;

}  // namespace

DailyGame::DailyGame(const rules::ScoringRules& scoring, const Seed& seed)
    : seed_(seed), game_({.scoring = scoring, .gift_policy = rules::GiftPolicy::none}, 1, 0) {}

std::optional<DailyGame> DailyGame::replay(const rules::ScoringRules& scoring, const Seed& seed,
                                           const Choices& choices) {
    DailyGame daily(scoring, seed);
    for (const int choice : choices) {
        const bool is_known = rules::Range{0, first_entry_choice + rules::field_count - 1}.contains(choice);
        if (!is_known || !daily.play(move_of(choice))) return std::nullopt;
    }
    return daily;
}

rules::Move DailyGame::move_of(int choice) {
    if (choice < first_entry_choice) return rules::Throw{rules::Held::from_bits(choice)};
    return rules::Score{static_cast<rules::Field>(choice - first_entry_choice)};
}

std::expected<LoggedMove, rules::Refusal> DailyGame::play(rules::Move move) {
    auto* const thrown = std::get_if<rules::Throw>(&move);
    if (thrown != nullptr && !game_.is_over()) {
        const int round = game_.player(0).sheet[0].filled().size() + 1;
        thrown->faces = faces_of_day(seed_, round, game_.turns().front().throws + 1);
    }
    auto event = rules::decide(game_, 0, move);
    if (!event) return std::unexpected(event.error());

    choices_.push_back(thrown != nullptr ? static_cast<int>(thrown->held.bits())
                                         : first_entry_choice + index_of(std::get<rules::Score>(move).field));
    LoggedMove logged{.step = game_.step_of(*event), .event = std::move(*event)};
    game_.apply(logged.event);
    return logged;
}

const DailyAttempt* Daily::attempt_of(PlayerId player) const {
    const auto found = std::ranges::find(attempts, player, &DailyAttempt::player);
    return found == attempts.end() ? nullptr : &*found;
}

}  // namespace pasch::protocol
