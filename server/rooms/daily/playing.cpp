#include "rooms/daily/playing.hpp"

#include "protocol/rules/overloaded.hpp"
#include "rooms/match/commands.hpp"

namespace pasch::rooms {
namespace {

void keep_attempt(RoomState& state, PlayerId holder, const protocol::DailyGame& played) {
    std::vector<protocol::DailyAttempt>& attempts = state.daily->attempts;
    auto attempt = std::ranges::lower_bound(attempts, holder, {}, &protocol::DailyAttempt::player);
    if (attempt == attempts.end() || attempt->player != holder) attempt = attempts.emplace(attempt);
    *attempt = {holder, played.choices(), played.game().total(0), played.game().is_over()};
    state.club.plays_daily = true;
    if (Person* const person = state.club.find(holder)) person->is_on_record = true;
}

}  // namespace

/// If the calendar is set back, the later day goes on, since the seeds of those before it are public.
Objection open_daily(RoomState& state, const Context& context) {
    if (auto objection = unless_member(state, context)) return objection;
    if (!state.club.find(context.sender)->is_surely_theirs(context.is_confirmed))
        return refusal(ErrorCode::unconfirmed, "The game of the day needs a confirmed device.");
    const protocol::Day today = protocol::local_day(context.date());
    if (!state.daily || state.daily->day < today) {
        if (auto objection = unless_store_takes_a_game(context)) return objection;
        state.daily = {today, context.services.entropy.draw<sizeof(protocol::Seed)>()};
    }
    if (state.daily->attempts.empty()) state.daily->scoring = state.lobby.rules.scoring;
    return std::nullopt;
}

PlayerId attempt_holder(const RoomState& state, PlayerId player) {
    if (state.daily->attempt_of(player) != nullptr) return player;
    const PlayerId entry = state.club.find(player)->entry();
    for (const protocol::DailyAttempt& attempt : state.daily->attempts) {
        const Person* const other = state.club.find(attempt.player);
        if (other != nullptr && other->entry() == entry) return other->id;
    }
    return player;
}

protocol::DailyGame daily_game_of(const RoomState& state, PlayerId player) {
    const protocol::Daily& daily = *state.daily;
    const protocol::DailyAttempt* const attempt = daily.attempt_of(attempt_holder(state, player));
    return protocol::DailyGame::replay(daily.scoring, daily.seed,
                                       attempt == nullptr ? protocol::Choices{} : attempt->choices)
        .value();
}

ActResult play_daily(RoomState& state, const Context& context, protocol::Day day, const protocol::Command& command) {
    if (!is_one_of<protocol::Roll, protocol::Hold, protocol::Score>(command))
        return refusal(ErrorCode::illegal_move, "The game of the day takes only `roll`, `hold` and `score`.");
    if (state.daily->day != day || state.daily->is_over(protocol::local_day(context.date())))
        return refusal(ErrorCode::wrong_phase, "That day is over.");
    protocol::DailyGame played = daily_game_of(state, context.sender);
    if (played.game().is_over()) return refusal(ErrorCode::wrong_phase, "You have played today's game.");

    const Step due = played.game().step_for(0);
    const auto make = [&](Step step, rules::Move move) -> ActResult {
        if (auto objection = unless_at_step(due, step)) return *objection;
        const auto made = played.play(std::move(move));
        if (!made) return refused_by_rules(made.error());
        keep_attempt(state, attempt_holder(state, context.sender), played);
        return event_of(*made, {.players = {{context.sender}}});
    };
    if (const auto* const roll = std::get_if<protocol::Roll>(&command))
        return make(roll->step, rules::Throw{roll->held, roll->bonus});
    if (const auto* const score = std::get_if<protocol::Score>(&command))
        return make(score->step, rules::Score{score->field, score->column});

    const auto& [step, held] = std::get<protocol::Hold>(command);
    if (auto objection = unless_at_step(due, step)) return *objection;
    if (const auto allowed = rules::check_hold(played.game(), 0, held); !allowed)
        return refused_by_rules(allowed.error());
    return protocol::DiceHeld{context.sender, held};
}

}  // namespace pasch::rooms
