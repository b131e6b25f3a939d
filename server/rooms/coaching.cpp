#include "rooms/coaching.hpp"

#include <algorithm>

#include "coach/best_play.hpp"
#include "coach/bots.hpp"
#include "rooms/advice_json.hpp"

namespace pasch::rooms {
namespace {

using protocol::BotLevel;
using std::chrono::milliseconds;

coach::Loan table_for_mover(const rules::Game& game, coach::Tables& tables) {
    return tables.ask(game.rules().scoring, game.mover().bonus_throws, coach::Asker::game);
}

std::optional<BotLevel> bot_of(const Member& member) {
    return member.bot ? member.bot : member.stand_in;
}

}  // namespace

const Member& mover_of(const Table& table) {
    return table.members[table.match->game().turn().seat];
}

std::optional<BotLevel> bot_to_move(const Table& table) {
    return table.phase() == Phase::playing ? bot_of(mover_of(table)) : std::nullopt;
}

Duration pause_before_move(const Match& match) {
    const rules::Game& game = match.game();
    if (game.last_entry() && !match.last_entry_is_final()) return milliseconds(2500);
    const bool has_shown_holds = match.shown_holds() != game.turn().held;
    return milliseconds(game.turn().throws == 0 || has_shown_holds ? 700 : 1100);
}

bool needs_solver(BotLevel level, const rules::Game& game, coach::Tables& tables) {
    if (level != BotLevel::expert || game.turn().throws == 0) return false;
    return table_for_mover(game, tables).state == coach::Loan::State::being_solved;
}

rules::Move bot_move(BotLevel level, const rules::Game& game, coach::Tables& tables) {
    if (level == BotLevel::easy) return coach::easy_move(game);
    const coach::Loan loan = level == BotLevel::expert ? table_for_mover(game, tables) : coach::Loan{};
    return loan.table ? coach::expert_move(game, *loan.table) : coach::medium_move(game);
}

std::expected<std::optional<std::string>, Error> hint_for(const Match& match, coach::Tables& tables) {
    const rules::Game& game = match.game();
    const auto [state, table] = table_for_mover(game, tables);
    if (state == coach::Loan::State::being_solved) return std::nullopt;
    if (state == coach::Loan::State::no_room) {
        return refusal(ErrorCode::coach_busy, "The coach is taken up by other games' house rules. Try again later.");
    }
    const coach::Position position = coach::position_of(game, game.turn().seat);
    const coach::Advice advice = coach::advise(position, coach::best_play(*table, game.rules().column_order));
    return encode_hint(match.step(), advice, coach::is_exact(position, *table));
}

Change count_hint(Table& table) {
    const PlayerId player = mover_of(table).id;
    ++table.find(player)->hints;
    return {.event = protocol::Hinted{player}, .checkpoint = true, .players = {player}};
}

void keep_table_ready(const Table& table, coach::Tables& tables) {
    const rules::HouseRules& rules = table.rules;
    const auto is_expert = [](const Member& member) { return !member.left && bot_of(member) == BotLevel::expert; };
    if (table.phase() != Phase::playing || (!rules.hints && std::ranges::none_of(table.members, is_expert))) return;

    const bool has_gifts = rules.scoring.double_first_throw && rules.gift_policy != rules::GiftPolicy::none;
    tables.ask(rules.scoring, has_gifts ? coach::most_exact_bonus_throws : rules.starting_bonus_throws,
               coach::Asker::game);
}

}  // namespace pasch::rooms
