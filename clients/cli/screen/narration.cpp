#include "clients/cli/screen/narration.hpp"

#include <algorithm>
#include <ctime>
#include <set>

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "clients/cli/game/house_rules.hpp"
#include "clients/cli/screen/door.hpp"
#include "clients/cli/screen/screens.hpp"
#include "protocol/words/words.hpp"

namespace pasch::cli {
namespace {

using protocol::Actor;

constexpr std::size_t most_recipients_named = 4;
constexpr std::size_t moves_in_a_hint = 3;

std::string faces_at(rules::Held held, std::span<const int> dice) {
    std::string faces;
    for (const int position : held) {
        if (!dice.empty()) faces += fmt::format(" {}", dice[position]);
    }
    return faces;
}

class Narrator {
public:
    explicit Narrator(const View& view) : view_(view) {}

    Lines operator()(const protocol::Rolled& event) const {
        // Other people's dice would scroll a player's own out of sight.
        if (!view_.turns.empty() && view_.is_my_turn() && event.player != view_.me) return {};
        const std::string kept = faces_at(event.held, event.dice);
        return {{{fmt::format("{} {}{} ", actor(event.player, event.by), kept.empty() ? "" : "keeps" + kept + " and ",
                              event.bonus ? "spends a bonus throw:" : "throws")},
                 {draw_dice(event.dice), Style::bold}}};
    }

    Lines operator()(const protocol::Scored& event) const {
        const auto& [field, column, points, is_double, extra] = event.entry;
        const std::string entry = fmt::format("{} {} {} in {}.", actor(event.player, event.by),
                                              event.written ? "writes" : "scores", points, cell(field, column));
        Lines lines{{{entry, Style::bold},
                     {is_double ? " A double!" : "", Style::good},
                     {extra > 0 ? fmt::format(" {} extra for five alike!", extra) : "", Style::good}}};
        append(lines, gift(event.to));
        return lines;
    }

    Lines operator()(const protocol::Corrected& event) const {
        const protocol::Entry& entry = event.entry;
        Lines lines = about(event.player,
                            fmt::format("'s {} in {} is corrected to {} in {}.", event.was,
                                        cell(event.from, entry.column), entry.points, cell(entry.field, entry.column)));
        append(lines, gift(event.to));
        if (!event.taken.empty())
            append(lines, say(counted(std::ssize(event.taken), "bonus throw") + " of its gift come back."));
        if (event.spent) append(lines, say("What was spent of its gift stays spent."));
        return lines;
    }

    Lines operator()(const protocol::OwnDiceChanged& event) const {
        return about(event.player, event.own ? " will throw their own dice." : " will throw the server's dice.");
    }

    Lines operator()(const protocol::Gifted& event) const { return view_.is_together() ? Lines{} : gift(event.to); }

    Lines operator()(const protocol::TakenBack& event) const {
        return about(event.player, fmt::format(" takes back {}.", cell(event.field, event.column)));
    }

    Lines operator()(const protocol::Left& event) const {
        const bool is_playing = view_.room.phase == protocol::Phase::playing;
        const char* const removed = is_playing ? " is taken out of the game." : " is removed.";
        Lines lines = say(event.name + (event.removed ? removed : " leaves."));
        if (event.to) append(lines, gift(*event.to));
        return lines;
    }

    Lines operator()(const protocol::RoundClosed& event) const {
        Lines lines = say("The round is over.");
        for (const auto& [giver, to] : event.gifts) {
            if (to.players.empty())
                lines.push_back(line_of(view_.name(giver) + " gives all the others 2 bonus throws each.", Style::good));
            append(lines, gift(to.players));
        }
        return lines;
    }

    Lines operator()(const protocol::Started& event) const {
        const std::string order =
            view_.is_together() ? ", all together." : ". " + view_.name(event.player) + " goes first.";
        Lines lines = say(fmt::format("Game {} begins{}", view_.room.game, order));
        append(lines, draw_waiting(view_));
        return lines;
    }

    Lines operator()(const protocol::DealtIn& event) const { return about(event.player, " is dealt in."); }
    Lines operator()(const protocol::Ended&) const { return say("The host ends the game."); }
    Lines operator()(const protocol::Rematched&) const { return say("Back to the lobby, for a rematch."); }
    Lines operator()(const protocol::Configured&) const { return say(summarise(view_.room.rules)); }
    Lines operator()(const protocol::Reordered&) const { return draw_standings(view_); }
    Lines operator()(const protocol::Joined& event) const { return say(event.name + " joins."); }
    Lines operator()(const protocol::Hinted& event) const { return about(event.player, " gets a hint."); }
    Lines operator()(const protocol::Nudged& event) const { return about(event.player, " sends a nudge."); }
    Lines operator()(const protocol::HostChanged& event) const { return about(event.player, " is the host now."); }

    Lines operator()(const protocol::StoodIn& event) const {
        return say(fmt::format("{} bot plays for {}.", event.level ? "A" : "No", view_.name(event.player)));
    }

    Lines operator()(const protocol::Paused& event) const {
        if (event.player == PlayerId::nobody) return say("Everyone has run out of time twice, so the game pauses.");
        return about(event.player, event.paused ? " pauses the game." : " resumes the game.");
    }

    Lines operator()(const protocol::Hurried& event) const {
        return say(event.hurry ? "The bots hurry." : "The bots take their time.");
    }

    Lines operator()(const protocol::Presence& event) const {
        return about(event.player, event.connected ? " is back." : " is away.");
    }

    Lines operator()(const protocol::SatOut& event) const {
        return about(event.player, event.out ? " sits the next game out." : " will play.");
    }

    Lines operator()(const protocol::HandicapChanged& event) const {
        return about(event.player, fmt::format("'s handicap: {}.", describe(view_.player(event.player).handicap)));
    }

    Lines operator()(const protocol::ChatLine& line) const {
        return {{{"<" + line.name + "> ", Style::chat}, {line.text}}};
    }

    Lines operator()(const protocol::DevicesChanged& event) const {
        if (event.player == PlayerId::nobody) return say("A screen is removed.");
        return event.player == view_.me ? Lines{} : about(event.player, "'s devices have changed.");
    }

    Lines operator()(const protocol::Knocked& event) const {
        const auto knock = std::ranges::find(view_.room.knocks, event.knock, &protocol::KnockView::knock);
        return knock == view_.room.knocks.end() ? Lines{} : Lines{draw_knock(view_, *knock)};
    }

    Lines operator()(const protocol::Admitted& event) const {
        return say(fmt::format("Knock {} is {}.", event.knock, event.ok ? "let in" : "turned away"));
    }

    Lines operator()(const protocol::KnockWithdrawn& event) const {
        return say(fmt::format("Knock {} is withdrawn.", event.knock));
    }

    Lines operator()(const protocol::OwnerChanged& event) const {
        return about(event.player, event.owner ? " is an owner now." : " is no owner now.");
    }

    Lines operator()(const auto&) const { return {}; }

private:
    static Lines say(std::string text) { return {line_of(std::move(text))}; }
    Lines about(PlayerId player, const std::string& news) const { return say(view_.name(player) + news); }

    std::string actor(PlayerId player, Actor by) const {
        if (by == Actor::player || view_.player(player).bot) return view_.name(player);
        return fmt::format("{}, for {},", by == Actor::clock ? "The clock" : "A bot", view_.name(player));
    }

    std::string cell(rules::Field field, int column) const {
        const std::string_view label = protocol::field_name(field);
        return view_.room.rules.columns > 1 ? fmt::format("{}, column {}", label, column + 1) : std::string(label);
    }

    /// `throws` has the recipient of each.
    Lines gift(const std::vector<PlayerId>& throws) const {
        if (throws.empty()) return {};
        const std::set<PlayerId> recipients(throws.begin(), throws.end());
        const std::string each = counted(std::ssize(throws) / std::ssize(recipients), "bonus throw");

        std::vector<std::string> names;
        names.reserve(recipients.size());
        for (const PlayerId recipient : recipients)
            names.push_back(view_.name(recipient));
        if (names.size() > most_recipients_named) names = {counted(std::ssize(names), "player")};
        const std::string_view verb = recipients.size() == 1 ? "gets" : "each get";
        return {line_of(fmt::format("{} {} {}.", fmt::join(names, " and "), verb, each), Style::good)};
    }

    const View& view_;
};

std::string command_for(const protocol::RatedScore& move, const View& view) {
    const std::string column = view.room.rules.columns > 1 ? fmt::format(" {}", move.column.value_or(0) + 1) : "";
    return "score " + lower_case(protocol::field_name(move.field)) + column;
}

std::string command_for(const protocol::RatedRoll& move, const View& view) {
    const std::string faces = faces_at(move.held, view.turn->dice);
    return (move.bonus ? "bonus" : "keep") + (faces.empty() ? " none" : faces);
}

std::string local_time(protocol::Time time) {
    const std::time_t seconds = std::chrono::floor<std::chrono::seconds>(time).time_since_epoch().count();
    std::tm parts{};
    localtime_r(&seconds, &parts);
    return fmt::format("{:%Y-%m-%d %H:%M}", parts);
}

}  // namespace

Lines narrate(const protocol::Event& event, const View& view) {
    return std::visit(Narrator(view), event);
}

Lines narrate_restore(const protocol::RestoreDates& restore, const View& view) {
    Lines lines{line_of(fmt::format("The operator restored this table to {}.", local_time(restore.to)), Style::notice)};
    if (view.room.phase == protocol::Phase::playing && !view.room.earlier_seals.empty()) {
        lines.push_back(line_of("The game goes on with new dice, under a new commitment.", Style::notice));
    }
    return lines;
}

Lines narrate_hint(const protocol::HintAnswer& hint, const View& view) {
    if (!view.turn || hint.step != view.turn->step) return {};
    if (hint.moves.empty()) return {line_of("The coach suggests: roll")};
    Lines lines{line_of("The coach suggests, with the points still to be expected:")};
    const auto add_move = [&](const auto& move) {
        lines.push_back(
            {{fmt::format("  {:<26}", command_for(move, view)), Style::bold}, {fmt::format("{:7.1f}", move.expected)}});
    };
    for (const protocol::RatedMoveView& move :
         std::span(hint.moves).first(std::min(hint.moves.size(), moves_in_a_hint)))
        std::visit(add_move, move);
    if (hint.reason) lines.push_back(line_of(std::visit([](const auto& reason) { return reason.text; }, *hint.reason)));
    return lines;
}

}  // namespace pasch::cli
