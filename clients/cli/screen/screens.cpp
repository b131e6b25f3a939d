#include "clients/cli/screen/screens.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "clients/cli/game/house_rules.hpp"
#include "clients/cli/screen/door.hpp"
#include "clients/cli/screen/sheets.hpp"
#include "protocol/wire/names.hpp"

namespace pasch::cli {
namespace {

using protocol::Phase;

constexpr std::ptrdiff_t most_in_a_line = 6;

Line draw_hand(const View& view) {
    const TurnView& turn = *view.turn;
    std::vector<int> held;
    for (const int position : turn.held)
        held.push_back(turn.dice.at(position));
    std::string notes = "   " + counted(turn.throws_left, "throw") + " left";
    if (const int stock = view.player(view.me).bonus_throws; stock > 0) notes += ", " + counted(stock, "bonus throw");
    if (!held.empty()) notes += fmt::format(", holding {}", fmt::join(held, " "));
    return {{"  " + draw_dice(turn.dice), Style::bold}, {notes}};
}

std::string_view choices(const View& view) {
    const auto has_double = [&](int column) { return !offers_in(*view.turn, column).doubles.empty(); };
    if (std::ranges::any_of(view.turn->columns, has_double))
        return "A double (*) counts only now: score FIELD. Or keep FACES to throw again.";
    if (view.turn->throws_left > 0) return "Type keep FACES to throw the others again, or score FIELD.";
    if (view.player(view.me).bonus_throws > 0) return "Type score FIELD, or bonus FACES to spend a bonus throw.";
    return "Type score FIELD.";
}

std::vector<std::string> names_of(const View& view, const std::vector<PlayerId>& players) {
    std::vector<std::string> names;
    names.reserve(players.size());
    for (const PlayerId player : players)
        names.push_back(view.name(player));
    return names;
}

/// Whoever has no place comes last.
std::vector<PlayerId> by_place(const View& view) {
    std::vector<PlayerId> players = view.room.seats;
    std::ranges::sort(players, {}, [&](PlayerId id) {
        const int* const place = protocol::find_entry(view.room.places, id);
        return std::pair(place == nullptr ? std::numeric_limits<int>::max() : *place, id);
    });
    return players;
}

std::string draw_totals(const View& view) {
    const std::vector<PlayerId> players = by_place(view);
    std::vector<std::string> totals;
    for (const PlayerId id : players) {
        if (std::ssize(totals) < most_in_a_line || id == view.me) {
            totals.push_back(fmt::format("{} {}", view.name(id), view.total(id)));
        }
    }
    return fmt::format("{}", fmt::join(totals, ", "));
}

std::string notes_on(const View& view, PlayerId id) {
    const PlayerView& player = view.player(id);
    std::vector<std::string> notes;
    if (id == view.me) notes.emplace_back("you");
    if (id == view.room.host) notes.emplace_back("host");
    if (std::ranges::count(view.room.owners, id) > 0) notes.emplace_back("owner");
    if (player.bot) notes.push_back(fmt::format("{} bot", name_of(*player.bot)));
    if (player.left || !player.connected) notes.emplace_back(player.left ? "left" : "away");
    if (std::ranges::count(view.room.sitting_out, id) > 0) notes.emplace_back("sits out");
    if (player.own_dice) notes.emplace_back("own dice");
    if (player.stand_in) notes.emplace_back("a bot stands in");
    if (view.room.phase == Phase::playing && player.bonus_throws > 0)
        notes.push_back(counted(player.bonus_throws, "bonus throw"));
    if (player.handicap.is_given()) notes.push_back("handicap: " + describe(player.handicap));
    return fmt::format("  {}", fmt::join(notes, ", "));
}

std::string draw_result(const View& view) {
    const std::vector<std::string> winners = names_of(view, view.room.winners);
    const std::string_view end = view.room.ended_early ? "The game was ended early." : "The game is over.";
    if (view.room.seats.size() == 1) return std::string(end);
    if (winners.empty()) return fmt::format("{} Nobody wins.", end);
    return fmt::format("{} {} {}.", end, fmt::join(winners, " and "), winners.size() == 1 ? "wins" : "share the win");
}

}  // namespace

std::string draw_dice(std::span<const int> dice) {
    return fmt::format("[{}]", fmt::join(dice, "] ["));
}

std::string whose_turn(const View& view) {
    if (view.turn) return fmt::format("It is {}'s turn.", view.name(view.turn->player));
    std::vector<std::string> names;
    for (const auto& [player, turn] : view.turns) {
        if (turn.awaits != rules::Awaits::round) names.push_back(view.name(player));
    }
    if (names.empty()) return "Everyone has entered, and the round closes in a moment.";
    if (std::ssize(names) > most_in_a_line) names = {counted(std::ssize(names), "player")};
    return fmt::format("Still throwing: {}.", fmt::join(names, ", "));
}

Lines draw_standings(const View& view) {
    const bool in_lobby = view.room.phase == Phase::lobby;
    const std::vector<PlayerId> players = in_lobby ? view.room.seats : by_place(view);
    int name_width = 0;
    for (const PlayerId id : players)
        name_width = std::max(name_width, width_of(view.name(id)));

    Lines lines;
    for (std::size_t index = 0; index < players.size(); ++index) {
        const PlayerView& player = view.player(players[index]);
        const int* const place = protocol::find_entry(view.room.places, players[index]);
        std::string number = in_lobby ? fmt::format("{}.", index + 1) : "";
        if (place != nullptr) number = fmt::format("{}.", *place);
        lines.push_back({{fmt::format("{:>4} ", number)},
                         {left_aligned(player.name, name_width), Style::bold},
                         {in_lobby ? "" : fmt::format("{:>6}", view.total(players[index]))},
                         {notes_on(view, players[index]), Style::faint}});
    }
    append(lines, draw_waiting(view));
    return lines;
}

Lines draw_waiting(const View& view) {
    Lines lines;
    for (const PlayerId id : view.room.waiting)
        lines.push_back(line_of(fmt::format("     {} waits for the next game.", view.name(id)), Style::faint));
    return lines;
}

Lines draw_turn(const View& view, int width) {
    if (view.room.phase != Phase::playing) return {};
    if (!view.is_my_turn()) {
        const bool has_dice = view.turn && !view.turn->dice.empty();
        return {line_of(whose_turn(view) + (has_dice ? " " + draw_dice(view.turn->dice) : ""), Style::faint)};
    }
    const TurnView& turn = *view.turn;
    if (turn.awaits == rules::Awaits::gift) {
        const bool is_split = view.room.rules.gift_policy == rules::GiftPolicy::split;
        return {line_of(fmt::format("Who gets your spare throws: {}? Type gift {}.",
                                    fmt::join(names_of(view, turn.recipients), ", "), is_split ? "NAME, NAME" : "NAME"),
                        Style::notice)};
    }
    if (!turn.values.empty())
        return {{{"Your turn. Throw your dice, and type write FIELD POINTS.", Style::notice},
                 {"   " + draw_totals(view), Style::faint}}};
    if (turn.dice.empty())
        return {{{"Your turn. Type roll.", Style::notice}, {"   " + draw_totals(view), Style::faint}}};

    Lines lines = draw_previews(view, width);
    lines.push_back(draw_hand(view));
    lines.push_back(line_of(std::string(choices(view)), Style::notice));
    return lines;
}

Lines draw_room(const View& view, int width) {
    const bool is_host = view.me != PlayerId::nobody && view.me == view.room.host;
    Lines lines;
    if (view.room.phase != Phase::lobby) lines = draw_sheets(view, width);
    lines.emplace_back();
    append(lines, draw_standings(view));
    for (const protocol::KnockView& knock : view.room.knocks)
        lines.push_back(draw_knock(view, knock));
    if (view.player(view.me).left)
        lines.push_back(line_of("You are out of this game, and keep your seat for the next.", Style::notice));
    append(lines, draw_turn(view, width));
    if (view.room.phase == Phase::lobby) {
        lines.push_back(line_of(summarise(view.room.rules)));
        lines.push_back(line_of(is_host ? "Type start when all are here, bot to add a bot, or rules to change them."
                                        : "The host starts the game.",
                                Style::notice));
    }
    if (view.room.phase == Phase::finished) {
        lines.push_back(line_of(draw_result(view), Style::good));
        if (is_host) lines.push_back(line_of("Type rematch for another game.", Style::notice));
    }
    return lines;
}

}  // namespace pasch::cli
