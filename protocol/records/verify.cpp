#include "protocol/records/verify.hpp"

#include <algorithm>
#include <expected>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "protocol/records/record_json.hpp"
#include "protocol/rules/decide.hpp"
#include "protocol/wire/json_reader.hpp"
#include "protocol/wire/text.hpp"

namespace pasch::protocol {
namespace {

using nlohmann::json;
using Outcome = Verification::Outcome;

/// Bounds the memory of the parsed text, which is many times that of a text of tiny values.
constexpr std::ptrdiff_t most_values = 6'000'000;

rules::Seat read_seat(const JsonReader& player, const GameSetup& setup) {
    const std::optional<rules::Seat> seat = setup.seat_of(player.as<PlayerId>());
    if (!seat) player.complain("names none of the players");
    return seat.value_or(0);
}

rules::Gift read_gift(const JsonReader& given, const GameSetup& setup) {
    rules::Gift gift;
    for (const JsonReader& recipient : given["to"].items())
        gift.push_back(read_seat(recipient, setup));
    return gift;
}

rules::Score read_cell(const JsonReader& given) {
    return {given["field"].as<rules::Field>(), given["column"].as<int>({.range = column_indexes})};
}

/// For own dice, what came of them is all that there is to read.
rules::Write read_written(const JsonReader& given) {
    const auto count = [&](std::string_view key) { return given[key] ? given[key].as<int>() : 0; };
    return {read_cell(given),
            {given["points"].as<int>(), given["double"].as<bool>(), count("extra") > 0, count("bonus_throws")}};
}

/// Reads what was chosen, and nothing of what came of it. Fills in who chose it.
rules::Move read_choice(const JsonReader& given, const GameSetup& setup, const Seed& seed, const rules::Game& game,
                        LoggedMove& move) {
    const auto type = given["type"].as<std::string>();
    if (type == "ended") return rules::End{};
    if (type == "round_closed") return rules::CloseRound{};
    move.event.seat = read_seat(given["player"], setup);
    move.step = game.step_for(move.event.seat);
    if (type == "dealt_in") {
        move.by = Actor::host;
        return rules::DealtIn{setup.players[move.event.seat].seating()};
    }
    if (type == "taken_back") return rules::TakeBack{};
    if (type == "left") {
        move.by = given["removed"].as<bool>() ? Actor::host : Actor::player;
        return rules::Leave{};
    }

    if (type == "corrected") {
        move.by = given["by_host"].as<bool>() ? Actor::host : Actor::player;
        return rules::Correct{read_written(given), given["from"].as<rules::Field>(), read_gift(given, setup),
                              given["spent"].as<bool>()};
    }

    move.by = given["by"].as<Actor>();
    if (given["written"] && given["by_host"]) move.by = Actor::host;
    if (type == "scored") return given["written"] ? rules::Move(read_written(given)) : read_cell(given);
    if (type == "gifted") return rules::Give{read_gift(given, setup)};
    if (type != "rolled") given["type"].complain("names no known move");
    move.nonce = given["nonce"].as<std::string>();
    const auto held = given["held"].as<rules::Held>();
    return rules::Throw{held, given["bonus"].as<bool>(), faces_for(seed, move.step, move.nonce)};
}

/// What the server may not do on a player's behalf, beyond the rules of the game.
std::string_view overreach(const LoggedMove& move, const GameSetup& setup) {
    const auto* const thrown = std::get_if<rules::Thrown>(&move.event.what);
    if (thrown == nullptr) return {};
    if (move.by == Actor::clock && thrown->bonus) return "The clock never spends a bonus throw.";
    const bool is_by_server = move.by != Actor::player || setup.players[move.event.seat].bot;
    return is_by_server && !move.nonce.empty() ? "The server's own throws have no nonce." : "";
}

Verification failure_at(Step step, std::string_view reason) {
    return {Outcome::fails, fmt::format("Step {} fails: {}", step, reason)};
}

std::expected<LoggedMove, Verification> judge(const JsonReader& given, const GameSetup& setup, const Seed& seed,
                                              const rules::Game& game) {
    std::string problem;
    LoggedMove move{.step = game.latest_step()};
    if (!game.is_over()) move.event.seat = game.turns().front().seat;
    const rules::Move choice = read_choice(given.reporting_to(problem), setup, seed, game, move);
    if (!problem.empty()) return std::unexpected(failure_at(move.step, problem));

    auto event = rules::decide(game, move.event.seat, choice);
    if (!event) return std::unexpected(failure_at(move.step, describe(event.error())));
    move.step = game.step_of(*event);
    move.event = std::move(*event);
    const std::string_view fault = overreach(move, setup);
    if (!fault.empty()) return std::unexpected(failure_at(move.step, fault));
    return move;
}

std::string shown(const json& value) {
    constexpr std::size_t longest = 80;
    const std::string text = value.dump(-1, ' ', /*ensure_ascii=*/true);
    return text.size() > longest ? text.substr(0, longest) + "..." : text;
}

/// The first place where `claimed` departs from `right`. Only `fields` and `sheets` may not have further members.
std::optional<std::string> difference(const json& claimed, const json& right,
                                      const std::string& name) {  // NOLINT(misc-no-recursion)
    const bool is_closed = name.ends_with("fields") || name.ends_with("sheets");
    const bool has_parts = claimed.type() == right.type() && right.is_structured() && !right.empty() &&
                           (right.is_object() ? !is_closed || claimed.size() == right.size()
                                              : right.front().is_object() && claimed.size() == right.size());
    if (!has_parts) {
        if (claimed == right) return std::nullopt;
        return fmt::format("`{}` is {}, but should be {}.", name, shown(claimed), shown(right));
    }
    for (const auto& [key, part] : right.items()) {
        const std::string part_name = name.empty() ? key : fmt::format("{}.{}", name, key);
        if (right.is_object() && !claimed.contains(key)) return fmt::format("`{}` is missing.", part_name);
        const json& claimed_part = right.is_object() ? claimed[key] : claimed[std::stoul(key)];
        if (auto found = difference(claimed_part, part, part_name)) return found;
    }
    return std::nullopt;
}

std::string verdict_on(const Record& record) {
    const GameSetup& setup = record.setup;
    std::string text =
        fmt::format("All {} moves of game {} follow from the rules and from the seed.\nThe commitment is {}.",
                    record.moves.size(), setup.number, to_hex(commitment_to(setup.seed)));
    const auto is_written = [](const LoggedMove& move) {
        const auto* const scored = std::get_if<rules::Scored>(&move.event.what);
        return scored != nullptr && scored->written;
    };
    if (const auto written = std::ranges::count_if(record.moves, is_written); written > 0)
        text += fmt::format(
            "\nEntries written for own dice: {}. Their points are possible, but no seed vouches for them.", written);
    for (const LaterSeed& later : setup.later_seeds) {
        text +=
            fmt::format("\nThe game was restored from a backup after {} moves, and went on under the commitment {}.",
                        later.first_move, to_hex(commitment_to(later.seed)));
    }
    return text;
}

Verification check_game(const json& claimed, const std::vector<JsonReader>& moves, Record record) {
    rules::Game game = record.setup.new_game();
    std::optional<Verification> illegal;
    for (const JsonReader& given : moves) {
        auto move = judge(given, record.setup, record.setup.seed_for(std::ssize(record.moves)), game);
        if (!move) {
            illegal = move.error();
            break;
        }
        game.apply(move->event);
        record.moves.push_back(std::move(*move));
    }

    const json right = json::parse(encode_record(record));
    for (std::size_t index = 0; index < record.moves.size(); ++index) {
        if (const auto found = difference(claimed["moves"][index], right["moves"][index], ""))
            return failure_at(record.moves[index].step, *found);
    }
    if (illegal) return *illegal;
    if (!game.is_over()) return failure_at(game.latest_step(), "The moves stop before the game is over.");
    if (game.seats() != std::ssize(record.setup.players)) return {Outcome::fails, "A player is never dealt in."};
    for (const char* const name : {"sheets", "winners", "ended_early"}) {
        // Records of earlier releases name winners of a game without an entry.
        if (name == std::string_view("winners") && !game.has_entry()) continue;
        const auto found = difference(claimed.value(name, json()), right[name], name);
        if (found) return {Outcome::fails, "The result is wrong: " + *found};
    }
    if (!record.setup.later_seeds.empty() && record.setup.later_seeds.back().first_move >= std::ssize(record.moves)) {
        return {Outcome::fails, "`restores` names a move that the game does not have."};
    }
    const auto found = difference(claimed.value("restores", json::array()), right["restores"], "restores");
    if (found) return {Outcome::fails, "A later seed does not match its commitment: " + *found};
    return {Outcome::holds, verdict_on(record)};
}

Verification check_document(JsonDocument& document) {
    const JsonReader root = document.root();
    if (root["format"].as<std::string>() != record_format)
        root["format"].complain(fmt::format("is not `{}`", record_format));
    if (root["version"].as<int>() != record_version) root["version"].complain("is none that this program knows");
    const Record record{{root.as<GameSetup>()}};
    const auto commitment = root["commitment"].as<Bytes32>();
    const auto moves = document.checked(root["moves"].items());
    if (!moves) return {Outcome::no_record, moves.error()};

    const GameSetup& setup = record.setup;
    if (commitment != commitment_to(setup.seed)) return {Outcome::fails, "The seed does not match the commitment."};
    if (setup.number == 1 && setup.starter != draw_starter(setup.seed, setup.seats_at_start())) {
        return failure_at(setup.first_step, "The seed draws another starter.");
    }
    return check_game(document.tree(), *moves, record);
}

}  // namespace

Verification verify_record(std::string_view text) {
    if (text.size() > max_record_bytes || std::ranges::count(text, ',') > most_values) {
        return {Outcome::no_record, fmt::format("It is larger than any record: the limits are {} MiB and {} values.",
                                                max_record_bytes >> 20, most_values)};
    }
    const auto decoded = decode_text(text);
    if (!decoded) return {Outcome::no_record, "It " + decoded.error() + "."};
    JsonDocument document(*decoded);
    return check_document(document);
}

}  // namespace pasch::protocol
