#include "clients/cli/game/moves.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "clients/cli/game/house_rules.hpp"
#include "clients/cli/screen/screens.hpp"
#include "protocol/wire/text.hpp"

namespace pasch::cli {
namespace {

/// Dice are named by their faces, as people do at a table.
std::expected<rules::Held, std::string> find_held(std::string_view typed, const TurnView& turn) {
    if (turn.dice.empty()) return std::unexpected("Nothing is thrown yet. Type roll.");
    rules::Held held;
    if (lower_case(typed) == "none") return held;
    for (const char letter : typed) {
        if (std::string_view(" \t,[]").contains(letter)) continue;
        if (letter < '1' || letter > '6') return std::unexpected("Name the dice by their faces, as in keep 6 6 5.");
        const rules::Held free = rules::Held::all() - held;
        const auto found = std::ranges::find(free, letter - '0', [&](int position) { return turn.dice.at(position); });
        if (found == free.end()) {
            return std::unexpected(fmt::format("Your dice are {}: too few show a {}.", draw_dice(turn.dice), letter));
        }
        held.insert(*found);
    }
    return held;
}

Intent throw_dice(const Situation& situation, const std::expected<rules::Held, std::string>& held, bool is_bonus) {
    if (!held) return std::unexpected(held.error());
    const View& view = situation.view;
    const TurnView& turn = *view.turn;
    if (!is_bonus && turn.awaits != rules::Awaits::gift && turn.throws_left == 0 &&
        view.player(view.me).bonus_throws > 0) {
        return std::unexpected("Your three throws are used. Type bonus FACES to spend a bonus throw, or score FIELD.");
    }
    return request<protocol::Rolled>(
        protocol::Roll{turn.step, *held, is_bonus, situation.witness.nonce_for(turn.step, *held)});
}

/// The first column that the field may go into. If there is none, the server says why.
int first_open_column(const View& view, rules::Field field) {
    const rules::ColumnSet columns = view.turn->columns;
    for (const int column : columns) {
        const bool is_open = protocol::find_entry(view.column(view.me, column).fields, field) == nullptr;
        if (is_open && protocol::find_entry(offers_in(*view.turn, column).options, field) != nullptr) return column;
    }
    return columns.empty() ? 0 : *columns.begin();
}

/// Reads "FIELD POINTS", and after that any of "double", "five", "bonus N", "column N" and "for NAME". Without a
/// column it is the first that `is_meant`.
std::expected<protocol::Writing, std::string> read_writing(std::string_view typed, const View& view,
                                                           bool (*is_meant)(const protocol::ColumnView&,
                                                                            rules::Field)) {
    const auto usage = std::unexpected("Type the field and its points, as in full house 50, or 6 18 bonus 1.");
    protocol::Writing said{.player = view.me};
    if (const std::size_t at = lower_case(typed).find(" for "); at != std::string::npos) {
        const auto player = find_player(typed.substr(at + 5), view, view.room.seats);
        if (!player) return std::unexpected(player.error());
        said.player = *player;
        typed = typed.substr(0, at);
    }
    std::vector<std::string> words = words_of(lower_case(typed));
    std::optional<int> column;
    for (; words.size() > 2; words.pop_back()) {
        const std::string& before = words[words.size() - 2];
        if (words.back() == "double") {
            said.is_double = true;
        } else if (words.back() == "five") {
            said.five_alike = true;
        } else if (const auto figure = figure_in(words.back()); figure && (before == "bonus" || before == "column")) {
            before == "bonus" ? said.bonus_throws = *figure : column.emplace(*figure - 1);
            words.pop_back();
        } else {
            break;
        }
    }
    const std::optional<int> points = words.size() < 2 ? std::nullopt : figure_in(words.back());
    if (!points || column.value_or(0) < 0) return usage;
    const auto field = find_field(fmt::format("{}", fmt::join(words.begin(), words.end() - 1, " ")));
    if (!field) return std::unexpected(field.error());
    for (int index = 0; !column && index < view.room.rules.columns; ++index) {
        if (is_meant(view.column(said.player, index), *field)) column = index;
    }
    said.field = *field;
    said.points = *points;
    said.column = column.value_or(0);
    return said;
}

/// Our own, or else one with own dice, for which the host may pick. Null if there is none.
const TurnView* turn_with_gift(const View& view) {
    if (view.turn && view.turn->awaits == rules::Awaits::gift) return &*view.turn;
    for (const auto& [player, turn] : view.turns) {
        if (turn.awaits == rules::Awaits::gift && view.player(player).own_dice) return &turn;
    }
    return nullptr;
}

}  // namespace

std::expected<PlayerId, std::string> find_player(std::string_view typed, const View& view,
                                                 const std::vector<PlayerId>& players) {
    const std::string wanted = protocol::name_key(typed);
    if (wanted.empty()) return std::unexpected("Name a player.");
    std::vector<PlayerId> found;
    for (const PlayerId player : players) {
        if (view.player(player).left) continue;
        const std::string name = protocol::name_key(view.name(player));
        if (name == wanted) return player;
        if (name.starts_with(wanted)) found.push_back(player);
    }
    if (found.size() == 1) return found.front();
    if (found.empty()) return std::unexpected(fmt::format("'{}' is nobody that you can pick.", trimmed(typed)));
    return std::unexpected(fmt::format("Several names begin with '{}'.", trimmed(typed)));
}

std::expected<std::vector<PlayerId>, std::string> find_players(std::string_view typed, const View& view,
                                                               const std::vector<PlayerId>& players) {
    if (const auto only = find_player(typed, view, players)) return std::vector{*only};
    const char separator = typed.contains(',') ? ',' : ' ';
    std::vector<PlayerId> found;
    do {
        const std::string_view name = typed.substr(0, typed.find(separator));
        const auto player = find_player(name, view, players);
        if (!player) return std::unexpected(player.error());
        found.push_back(*player);
        typed = trimmed(typed.substr(std::min(name.size() + 1, typed.size())));
    } while (!typed.empty());
    return found;
}

Intent roll(std::string_view typed, const Situation& situation) {
    if (!typed.empty()) return std::unexpected("To hold dice and throw the others, type keep and their faces.");
    return throw_dice(situation, situation.view.turn->held, false);
}

Intent keep(std::string_view typed, const Situation& situation) {
    if (typed.empty()) return std::unexpected("Name the faces to keep, as in keep 6 6 5, or type keep none.");
    return throw_dice(situation, find_held(typed, *situation.view.turn), false);
}

Intent bonus(std::string_view typed, const Situation& situation) {
    const TurnView& turn = *situation.view.turn;
    return throw_dice(situation, typed.empty() ? turn.held : find_held(typed, turn), true);
}

Intent hold(std::string_view typed, const Situation& situation) {
    const auto held = find_held(typed, *situation.view.turn);
    if (!held) return std::unexpected(held.error());
    return request<protocol::DiceHeld>(protocol::Hold{situation.view.turn->step, *held});
}

Intent score(std::string_view typed, const Situation& situation) {
    const std::size_t gap = typed.find_last_of(" \t");
    const bool names_column =
        gap != std::string_view::npos && gap + 2 == typed.size() && typed.back() >= '1' && typed.back() <= '9';
    const auto field = find_field(names_column ? typed.substr(0, gap) : typed);
    if (!field) return std::unexpected(field.error());
    const int column = names_column ? typed.back() - '1' : first_open_column(situation.view, *field);
    return request<protocol::Scored>(protocol::Score{situation.view.turn->step, *field, column});
}

Intent write(std::string_view typed, const Situation& situation) {
    const auto is_next = [](const protocol::ColumnView& column, rules::Field field) {
        return column.next.contains(field);
    };
    const auto said = read_writing(typed, situation.view, is_next);
    if (!said) return std::unexpected(said.error());
    const TurnView* const turn = situation.view.turn_for(said->player);
    if (turn == nullptr) return std::unexpected("No turn is open for that.");
    return request<protocol::Scored>(protocol::Write{*said, turn->step});
}

Intent correct(std::string_view typed, const Situation& situation) {
    constexpr std::string_view anyway = " anyway";
    const bool insists = lower_case(typed).ends_with(anyway);
    const auto is_written = [](const protocol::ColumnView& column, rules::Field field) {
        return protocol::find_entry(column.written, field) != nullptr;
    };
    const auto said =
        read_writing(typed.substr(0, typed.size() - (insists ? anyway.size() : 0)), situation.view, is_written);
    if (!said) return std::unexpected(said.error());
    return request<protocol::Corrected>(protocol::Correct{*said, {}, {}, insists});
}

Intent gift(std::string_view typed, const Situation& situation) {
    const View& view = situation.view;
    const TurnView* const turn = turn_with_gift(view);
    if (turn == nullptr) return std::unexpected("You have no throws to give away.");
    auto recipients = find_players(typed, view, turn->recipients);
    if (!recipients) return std::unexpected(recipients.error());
    if (recipients->size() == 1) recipients->push_back(recipients->front());
    const PlayerId giver = view.player(turn->player).own_dice ? turn->player : PlayerId::nobody;
    return request<protocol::Gifted>(protocol::Gift{turn->step, *recipients, giver});
}

Intent undo(std::string_view, const Situation& situation) {
    const TurnView* const turn = situation.view.turn_for(situation.view.me);
    if (turn == nullptr) return std::unexpected("You are in no running game.");
    return request<protocol::TakenBack>(protocol::Takeback{
        turn->step, situation.view.player(turn->takeback).own_dice ? turn->takeback : PlayerId::nobody});
}

Intent hint(std::string_view, const Situation& situation) {
    return request<protocol::HintAnswer>(protocol::Hint{situation.view.turn->step});
}

}  // namespace pasch::cli
