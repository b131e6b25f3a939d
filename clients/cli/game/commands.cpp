#include "clients/cli/game/commands.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "clients/cli/game/house_rules.hpp"
#include "clients/cli/game/moves.hpp"
#include "clients/cli/screen/door.hpp"
#include "clients/cli/screen/screens.hpp"
#include "clients/cli/screen/sheets.hpp"
#include "protocol/wire/text.hpp"

namespace pasch::cli {
namespace {

using Typed = std::string_view;

Intent join(Typed typed, const Situation& situation) {
    if (situation.view.me != PlayerId::nobody) return std::unexpected("You have a seat already.");
    const auto name = protocol::clean_name(typed);
    if (!name) return std::unexpected("The name " + name.error() + ".");
    return Join{*name};
}

Intent leave(Typed, const Situation& situation) {
    const RoomView& room = situation.view.room;
    Send send = request<protocol::State>(protocol::Leave{});
    if (room.owners == std::vector{situation.view.me} && room.heir == PlayerId::nobody) {
        send.warning = "You are the last owner, and there is nobody to take over. The table will have no owner.";
    }
    return send;
}

std::expected<int, std::string> number_in(Typed typed, std::string_view complaint) {
    if (const std::optional<int> number = figure_in(typed)) return *number;
    return std::unexpected(std::string(complaint));
}

Intent answer_knock(Typed typed, bool ok) {
    const auto knock = number_in(typed, "Name the knock by its number. look lists them.");
    if (!knock) return std::unexpected(knock.error());
    return request<protocol::Admitted>(protocol::Admit{*knock, ok});
}

Intent devices(Typed, const Situation& situation) {
    if (situation.view.me == PlayerId::nobody) return std::unexpected("You have no seat.");
    Lines lines = draw_own_devices(situation.view);
    append(lines, draw_other_devices(situation.view));
    return lines;
}

template <typename AboutDevice>
Intent about_device(Typed typed, const Situation&) {
    const auto device = number_in(typed, "Name the device by its number. devices lists them.");
    if (!device) return std::unexpected(device.error());
    return request<protocol::DevicesChanged>(AboutDevice{protocol::DeviceId{*device}});
}

Intent say(Typed typed, const Situation&) {
    const auto text = protocol::clean_chat(typed);
    if (!text) return std::unexpected("The text " + text.error() + ".");
    return request<protocol::ChatLine>(protocol::Chat{*text});
}

Intent sheet(Typed, const Situation& situation) {
    if (situation.view.room.phase == protocol::Phase::lobby) return std::unexpected("No game has begun.");
    return draw_sheets(situation.view, situation.width);
}

Intent link(Typed typed, const Situation& situation) {
    if (lower_case(typed) != "seat") return Lines{line_of("Invite link: " + situation.link.invite())};
    if (situation.view.me == PlayerId::nobody) return std::unexpected("You have no seat.");
    return Lines{line_of("Whoever has this link can play your seat: " + situation.link.seat(situation.token))};
}

Intent house_rules(Typed typed, const Situation& situation) {
    if (typed.empty()) return draw_rules(situation.view.room.rules);
    const auto message = configure_message(typed, situation.view.room.rules);
    if (!message) return std::unexpected(message.error());
    return Send{*message, {protocol::tag<protocol::Configured>.name}};
}

Intent add_bot(Typed typed, const Situation&) {
    const auto level = protocol::from_name<protocol::BotLevel>(typed.empty() ? "medium" : lower_case(typed));
    if (!level)
        return std::unexpected(
            fmt::format("A bot is one of {}.", fmt::join(protocol::names<protocol::BotLevel>, ", ")));
    return request<protocol::Joined>(protocol::AddBot{*level});
}

Intent order(Typed typed, const Situation& situation) {
    auto seats = find_players(typed, situation.view, situation.view.room.seats);
    if (!seats) return std::unexpected(seats.error());
    for (const PlayerId player : situation.view.room.seats) {
        if (std::ranges::count(*seats, player) == 0) seats->push_back(player);
    }
    return request<protocol::Reordered>(protocol::Reorder{*seats});
}

Intent remove_player(Typed typed, const Situation& situation) {
    const auto player = find_player(typed, situation.view, situation.view.everyone());
    if (!player) return std::unexpected(player.error());
    return request<protocol::Left, protocol::SatOut>(protocol::Remove{*player});
}

Intent deal_in(Typed typed, const Situation& situation) {
    const auto player = find_player(typed, situation.view, situation.view.room.waiting);
    if (!player) return std::unexpected(player.error());
    return request<protocol::DealtIn>(protocol::DealIn{*player});
}

Intent toggle_stand_in(Typed typed, const Situation& situation) {
    const auto player = find_player(typed, situation.view, situation.view.everyone());
    if (!player) return std::unexpected(player.error());
    protocol::StandIn command{*player};
    if (!situation.view.player(*player).stand_in) command.level = protocol::BotLevel::medium;
    return request<protocol::StoodIn>(command);
}

std::expected<PlayerId, std::string> named_or_me(Typed typed, const View& view) {
    if (!typed.empty()) return find_player(typed, view, view.room.seats);
    if (view.me == PlayerId::nobody) return std::unexpected("You have no seat.");
    return view.me;
}

Intent set_sitting_out(Typed typed, const View& view, bool out) {
    const auto player = named_or_me(typed, view);
    if (!player) return std::unexpected(player.error());
    return request<protocol::SatOut>(protocol::SitOut{*player, out});
}

Intent toggle_own_dice(Typed typed, const Situation& situation) {
    const View& view = situation.view;
    const auto player = named_or_me(typed, view);
    if (!player) return std::unexpected(player.error());
    return request<protocol::OwnDiceChanged>(protocol::OwnDice{*player, !view.player(*player).own_dice});
}

Intent add_player(Typed typed, const Situation&) {
    return request<protocol::Joined>(protocol::AddPlayer{std::string(typed)});
}

/// For a command that takes nothing after its word.
template <typename Message, typename Answer>
Intent plain(Typed, const Situation&) {
    return request<Answer>(Message{});
}

Intent start_solo(Typed, const Situation& situation) {
    std::vector<PlayerId> others = situation.view.room.seats;
    std::erase(others, situation.view.me);
    return request<protocol::Started>(protocol::Start{.without = others, .solo = true});
}

Intent hurry(Typed typed, const Situation&) {
    if (!typed.empty() && lower_case(typed) != "off") return std::unexpected("Type hurry, or hurry off.");
    return request<protocol::Hurried>(protocol::Hurry{typed.empty()});
}

Intent help(Typed, const Situation&);

enum class When : std::uint8_t { always, in_my_turn };

struct Command {
    std::string_view words;  ///< The first is its name.
    std::string_view takes;  ///< Empty if nothing may follow the word.
    std::string_view help;
    Intent (*run)(Typed, const Situation&);
    When when = When::always;
};

// What cannot be undone has no short word.
constexpr auto commands = std::to_array<Command>({
    {"roll r throw t", "", "throw the dice that are not held", roll, When::in_my_turn},
    {"keep k", "FACES", "hold these and throw the others: k 665, k none", keep, When::in_my_turn},
    {"hold h", "FACES", "only set these aside, for all to see", hold, When::in_my_turn},
    {"bonus b", "[FACES]", "as keep, but spend a bonus throw", bonus, When::in_my_turn},
    {"score s", "FIELD [COLUMN]", "fill a field: s 6, s fh, s full house 2", score, When::in_my_turn},
    {"write w", "FIELD POINTS", "with own dice; then maybe double, five, bonus N, column N, for NAME", write},
    {"correct", "FIELD POINTS", "replace a written entry, likewise; then maybe anyway", correct},
    {"gift g give", "NAME[, NAME]", "give a double's spare throws away", gift},
    {"undo u takeback", "", "take your entry back", undo},
    {"hint", "", "ask the coach, if the rules allow it", hint, When::in_my_turn},
    {"nudge", "", "remind whoever has to move", plain<protocol::Nudge, protocol::Nudged>},
    {"pause", "", "stop the clock of a slow game", plain<protocol::Pause, protocol::Paused>},
    {"resume", "", "start it again",
     [](Typed, const Situation&) -> Intent { return request<protocol::Paused>(protocol::Pause{false}); }},
    {"say chat", "TEXT", "talk to the table", say},
    {"look l", "", "show the table again",
     [](Typed, const Situation& at) -> Intent { return draw_room(at.view, at.width); }},
    {"sheet sheets", "", "show the sheets", sheet},
    {"players p standings", "", "show the standings",
     [](Typed, const Situation& at) -> Intent { return draw_standings(at.view); }},
    {"rules rule", "[KEY VALUE]", "show the rules; host: change one, or rules classic", house_rules},
    {"link", "[seat]", "show the invite link, or your seat's", link},
    {"join", "NAME", "take a seat", join},
    {"leave", "", "give your seat up, and watch", leave},
    {"sitout", "[NAME]", "sit the next game out; host: have NAME do so",
     [](Typed name, const Situation& at) { return set_sitting_out(name, at.view, true); }},
    {"sitin", "[NAME]", "play in it after all",
     [](Typed name, const Situation& at) { return set_sitting_out(name, at.view, false); }},
    {"dice", "[NAME]", "throw your own dice in the next game, or the server's again", toggle_own_dice},
    {"admit", "NUMBER", "let in whoever knocks with this number",
     [](Typed knock, const Situation&) { return answer_knock(knock, true); }},
    {"refuse", "NUMBER", "turn them away", [](Typed knock, const Situation&) { return answer_knock(knock, false); }},
    {"devices", "", "list your devices, unconfirmed ones and screens", devices},
    {"confirm", "NUMBER", "confirm a device", about_device<protocol::ConfirmDevice>},
    {"revoke", "NUMBER", "remove a device", about_device<protocol::RemoveDevice>},
    {"wait", "", "in a script: go on at your turn or the game's end",
     [](Typed, const Situation&) -> Intent { return Wait{}; }},
    {"quit q exit", "", "go away, and keep your seat", [](Typed, const Situation&) -> Intent { return Quit{}; }},
    {"help ?", "", "show this", help},
    {"claim", "", "become host, if the host idles", plain<protocol::ClaimHost, protocol::HostChanged>},
    {"start", "", "host: start the game", plain<protocol::Start, protocol::Started>},
    {"solo", "", "host: start a game alone", start_solo},
    {"hurry", "[off]", "host: let the bots skip their pauses", hurry},
    {"bot", "[LEVEL]", "host: seat a bot: easy, medium, expert or champion", add_bot},
    {"add", "NAME", "host: seat a person who has no device, with own dice", add_player},
    {"order", "NAME, NAME", "host: seat these first", order},
    {"remove", "NAME", "host: take a player out of the game; owner: off the table", remove_player},
    {"dealin", "NAME", "host: seat a latecomer in the running game", deal_in},
    {"standin", "NAME", "host: let a bot play an absent seat, or stop it", toggle_stand_in},
    {"end", "", "host: end the game early", plain<protocol::EndGame, protocol::Ended>},
    {"rematch", "", "host: go back to the lobby", plain<protocol::Rematch, protocol::Rematched>},
});

Intent help(Typed, const Situation&) {
    Lines lines;
    for (const Command& command : commands) {
        const std::vector<std::string> words = words_of(command.words);
        const std::string letter = words.size() > 1 && words[1].size() == 1 ? words[1] : "";
        const std::string usage = fmt::format("{} {}", words[0], command.takes);
        lines.push_back({{fmt::format("{:>2}  {:<22}", letter, usage), Style::bold}, {std::string(command.help)}});
    }
    return lines;
}

}  // namespace

Intent interpret(std::string_view line, const Situation& situation) {
    if (!protocol::is_utf8(line)) return std::unexpected("That line is not UTF-8.");
    line = trimmed(line);
    if (line.starts_with('/')) line.remove_prefix(1);  // A habit from chat programs.
    const std::string word = lower_case(line.substr(0, line.find_first_of(" \t0123456789")));
    const std::string_view typed = trimmed(line.substr(word.size()));

    const auto* const command = std::ranges::find_if(
        commands, [&](const Command& known) { return std::ranges::count(words_of(known.words), word) > 0; });
    if (command == commands.end()) return std::unexpected("That is no command. Type help, or say TEXT to chat.");
    const View& view = situation.view;
    if (command->when == When::in_my_turn && !view.is_my_turn()) {
        return std::unexpected(view.room.phase == protocol::Phase::playing ? whose_turn(view) : "No game is running.");
    }
    // "end of story" is meant for the chat.
    if (command->takes.empty() && !typed.empty() && command->run != roll && command->run != help) {
        return std::unexpected(fmt::format("Nothing may follow {}. To chat, type say TEXT.", word));
    }
    return command->run(typed, situation);
}

}  // namespace pasch::cli
