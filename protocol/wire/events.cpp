#include "protocol/wire/events.hpp"

#include "protocol/rules/overloaded.hpp"
#include "protocol/wire/json_reader.hpp"
#include "protocol/wire/json_writer.hpp"

namespace pasch::protocol {

ColumnSums sums_of(const rules::Column& column, const rules::ScoringRules& rules) {
    return {column.upper(), upper_bonus_for(rules, column.upper()), column.lower(), column.total(rules),
            column.extra()};
}

void write_json(JsonWriter& json, const Recipients& recipients) {
    recipients.players.empty() ? json.value("all") : json.value(recipients.players);
}

void read_json(const JsonReader& json, Recipients& recipients) {
    std::string is_no_text;
    if (json.reporting_to(is_no_text).as<std::string>() != "all") json.read(recipients.players);
}

Event event_of(const LoggedMove& move, const GameSetup& setup) {
    const auto& [step, by, nonce, event] = move;
    const Participant& mover = setup.players[event.seat];
    const Overloaded by_kind{
        [&](const rules::Thrown& thrown) -> Event {
            return Rolled{step, mover.id, by, thrown.dice, thrown.held, thrown.bonus, nonce};
        },
        [&](const rules::Scored& scored) -> Event {
            return Scored{step,
                          mover.id,
                          by == Actor::host ? Actor::player : by,
                          entry_at(scored.field, scored.column, scored.entry),
                          setup.ids_of(scored.gift),
                          std::nullopt,
                          scored.written.has_value(),
                          scored.written.value_or(0),
                          by == Actor::host};
        },
        [&](const rules::Corrected& corrected) -> Event {
            return Corrected{step,
                             mover.id,
                             by == Actor::host,
                             corrected.earlier_field,
                             corrected.earlier_points,
                             entry_at(corrected.field, corrected.column, corrected.entry),
                             corrected.bonus_throws,
                             setup.ids_of(corrected.gift),
                             setup.ids_of(corrected.taken),
                             corrected.was_spent};
        },
        [&](const rules::Gifted& gifted) -> Event { return Gifted{step, mover.id, by, setup.ids_of(gifted.gift)}; },
        [&](const rules::TakenBack& entry) -> Event { return TakenBack{step, mover.id, entry.field, entry.column}; },
        [&](const rules::Left& left) -> Event {
            return Left{mover.id, mover.name, by == Actor::host, step, setup.ids_of(left.gift)};
        },
        [&](const rules::DealtIn&) -> Event { return DealtIn{step, mover.id}; },
        [&](const rules::Ended&) -> Event { return Ended{step}; },
        [&](const rules::RoundClosed& closed) -> Event {
            RoundClosed told{step};
            for (const rules::Handout& handout : closed.handouts)
                told.gifts.push_back({setup.players[handout.giver].id, {setup.ids_of(handout.gift)}});
            return told;
        },
    };
    return std::visit(by_kind, event.what);
}

bool is_move(const Event& event) {
    const auto* const left = std::get_if<Left>(&event);
    return left != nullptr
               ? left->step.has_value()
               : is_one_of<Rolled, Scored, Corrected, Gifted, TakenBack, RoundClosed, DealtIn, Ended>(event);
}

}  // namespace pasch::protocol
