#include "coach/advice/advice_json.hpp"

#include <algorithm>

#include "protocol/rules/offers.hpp"
#include "protocol/wire/json_writer.hpp"
#include "protocol/wire/messages.hpp"

namespace pasch::coach {
namespace {

/// Rounding errors can put a chance just outside its range.
double clamped(double chance) {
    return std::clamp(chance, 0.0, 1.0);
}

/// With the position of a game, an entry names its column and its points.
protocol::RatedMoveView view_of(const RatedMove& rated, const Position* position) {
    if (const auto* const thrown = std::get_if<rules::Throw>(&rated.move)) {
        return protocol::RatedRoll{thrown->held, thrown->bonus, rated.expected};
    }
    const auto [field, column] = std::get<rules::Score>(rated.move);
    if (position == nullptr) return protocol::RatedScore{field, rated.expected};
    const rules::Offers offers =
        offers_for(position->rules, position->columns[column].vacancies(), position->dice, position->throws);
    return protocol::RatedScore{field, rated.expected, column, offers[field].points};
}

std::vector<protocol::RatedMoveView> view_of(const std::vector<RatedMove>& moves, const Position* position) {
    std::vector<protocol::RatedMoveView> views;
    views.reserve(moves.size());
    for (const RatedMove& move : moves)
        views.push_back(view_of(move, position));
    return views;
}

Reason with_text(Reason reason) {
    const auto complete = [text = sentence_for(reason)](auto& each) {
        each.text = text;
        if constexpr (requires { each.chance; }) {
            each.chance = clamped(each.chance);
            each.other_chance = clamped(each.other_chance);
        }
    };
    std::visit(complete, reason);
    return reason;
}

protocol::Decision view_of(const Mistake& mistake) {
    const Position& position = mistake.position;
    return {.step = mistake.step,
            .by = mistake.by,
            .dice = position.dice,
            .throws = position.throws,
            .bonus_throws = position.bonus_throws,
            .cost = mistake.cost(),
            .played = view_of(mistake.played, &position),
            .best = view_of(mistake.best, &position)};
}

protocol::LedgerView view_of(const PlayerReport& player) {
    const Ledger& ledger = player.ledger;
    protocol::LedgerView view{.start = ledger.start,
                              .luck = ledger.luck,
                              .gifts = ledger.gifts,
                              .mistakes = ledger.cost_of_mistakes(),
                              .unplayed = ledger.unplayed,
                              .total = ledger.total,
                              .own_mistakes = ledger.cost_of_own_mistakes(),
                              .unaided = player.is_unaided,
                              .expected = ledger.expected,
                              .written = ledger.written};
    for (const double chance : player.win_chances)
        view.win_chances.push_back(clamped(chance));
    for (const auto& [mistake, reason, moves] : player.lessons)
        view.costliest.push_back({view_of(mistake), with_text(reason), view_of(moves, &mistake.position)});
    for (const Gamble& gamble : ledger.gambles)
        view.gambles.push_back({view_of(gamble), clamped(gamble.win_chance), clamped(gamble.safe_win_chance)});
    return view;
}

}  // namespace

std::string encode_advice(const Advice& advice, bool is_exact) {
    return encode(protocol::AdviceView{advice.expected, is_exact, view_of(advice.moves, nullptr)});
}

std::string encode_hint(protocol::Step step, const Position& position, const Advice& advice, bool is_exact,
                        const std::optional<Reason>& reason) {
    return encode(protocol::HintAnswer{
        {advice.expected, is_exact, view_of(advice.moves, &position)}, step, reason.transform(with_text)});
}

std::string encode_review(const protocol::GameSetup& setup, const Report& report) {
    protocol::GameReview review{
        .exact = report.is_exact, .turning_point = report.turning_point, .best_play = setup.ids_of(report.best_play)};
    for (const WinHistory::Entry& entry : report.entries)
        review.entries.push_back({entry.step, setup.players[entry.seat].id});
    for (const PlayerReport& player : report.players)
        review.players.emplace_back(setup.players[player.seat].id, view_of(player));
    return encode(review);
}

std::string encode_win_chances(const protocol::GameSetup& setup, std::span<const double> chances) {
    protocol::WinChances message;
    for (std::size_t seat = 0; seat < chances.size(); ++seat)
        message.win_chances.emplace_back(setup.players[seat].id, clamped(chances[seat]));
    return encode(message);
}

}  // namespace pasch::coach
