#include "storage/rooms/game_rows.hpp"

#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "protocol/wire/names.hpp"
#include "storage/rooms/stored_json.hpp"

namespace pasch::storage {
namespace {

BOOST_DEFINE_FIXED_ENUM_CLASS(Kind, std::uint8_t, thrown, scored, gifted, taken_back, left, ended, round_closed,
                              corrected, dealt_in)

int as_digits(const rules::Dice& dice) {
    int digits = 0;
    for (const int face : dice)
        digits = digits * 10 + face;
    return digits;
}

rules::Dice dice_from(int digits) {
    rules::Dice dice{};
    for (int position = rules::dice_count - 1; position >= 0; --position, digits /= 10)
        dice[position] = digits % 10;
    return dice;
}

std::string as_text(const rules::Gift& gift) {
    return fmt::format("{}", fmt::join(gift, " "));
}

rules::Gift gift_from(const std::string& text) {
    rules::Gift gift;
    if (text.empty()) return gift;
    std::istringstream seats(text);
    for (rules::Seat seat = 0; seats >> seat;)
        gift.push_back(seat);
    if (as_text(gift) != text) throw Damage("`gift` is no list of seats");
    return gift;
}

std::string as_text(const std::vector<rules::Handout>& handouts) {
    std::string text;
    for (const auto& [giver, gift] : handouts)
        text += fmt::format("{}:{},", giver, as_text(gift));
    return text;
}

std::vector<rules::Handout> handouts_from(const std::string& text) {
    std::vector<rules::Handout> handouts;
    std::istringstream parts(text);
    std::string gift;
    for (rules::Seat giver = 0; parts >> giver && parts.ignore() && std::getline(parts, gift, ',');)
        handouts.push_back({giver, gift_from(gift)});
    if (as_text(handouts) != text) throw Damage("`gift` is no list of gifts");
    return handouts;
}

/// Inserts a move, with the columns that its kind uses.
class MoveInserter {
public:
    MoveInserter(Database& database, rooms::RoomKey room, const rooms::GameMove& move)
        : database_(database), room_(room), game_(move.game), position_(move.position), move_(move.move) {}

    void operator()(const rules::Thrown& thrown) const {
        insert(R"(INSERT OR IGNORE INTO moves (room, game, position, step, seat, actor, kind, dice, held, bonus, nonce)
                  VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?))",
               Kind::thrown, as_digits(thrown.dice), thrown.held.bits(), thrown.bonus, move_.nonce);
    }

    void operator()(const rules::Scored& scored) const {
        insert(R"(INSERT OR IGNORE INTO moves (room, game, position, step, seat, actor, kind,
                                               field, sheet_column, points, is_double, awaits_gift, gift, extra, written)
                  VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, nullif(?, -1)))",
               Kind::scored, scored.field, scored.column, scored.entry.points, scored.entry.is_double,
               scored.awaits_gift, as_text(scored.gift), scored.entry.extra, scored.written.value_or(-1));
    }

    void operator()(const rules::Corrected& corrected) const {
        insert(R"(INSERT OR IGNORE INTO moves (room, game, position, step, seat, actor, kind,
                                               field, sheet_column, points, is_double, gift, extra, written,
                                               earlier_field, earlier_points, taken, was_spent)
                  VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?))",
               Kind::corrected, corrected.field, corrected.column, corrected.entry.points, corrected.entry.is_double,
               as_text(corrected.gift), corrected.entry.extra, corrected.bonus_throws, corrected.earlier_field,
               corrected.earlier_points, as_text(corrected.taken), corrected.was_spent);
    }

    void operator()(const rules::TakenBack& taken_back) const {
        insert(R"(INSERT OR IGNORE INTO moves (room, game, position, step, seat, actor, kind, field, sheet_column)
                  VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?))",
               Kind::taken_back, taken_back.field, taken_back.column);
    }

    void operator()(const rules::Gifted& gifted) const { insert_with_gift(Kind::gifted, as_text(gifted.gift)); }
    void operator()(const rules::Left& left) const { insert_with_gift(Kind::left, as_text(left.gift)); }
    void operator()(const rules::DealtIn&) const { insert_with_gift(Kind::dealt_in, ""); }
    void operator()(const rules::Ended&) const { insert_with_gift(Kind::ended, ""); }

    void operator()(const rules::RoundClosed& closed) const {
        insert_with_gift(Kind::round_closed, as_text(closed.handouts));
    }

private:
    void insert_with_gift(Kind kind, const std::string& gift) const {
        insert(R"(INSERT OR IGNORE INTO moves (room, game, position, step, seat, actor, kind, gift)
                  VALUES (?, ?, ?, ?, ?, ?, ?, ?))",
               kind, gift);
    }

    template <typename... Values>
    void insert(const char* sql, const Values&... values) const {
        database_.execute(sql, room_, game_, position_, move_.step, move_.event.seat, move_.by, values...);
    }

    Database& database_;
    rooms::RoomKey room_;
    int game_;
    int position_;
    const protocol::LoggedMove& move_;
};

constexpr const char* select_moves = R"(
    SELECT step, seat, actor, kind, dice, held, bonus, nonce, field, sheet_column, points, is_double, awaits_gift, gift,
           ifnull(extra, 0), written, earlier_field, earlier_points, taken, was_spent
    FROM moves WHERE room = ? AND game = ? ORDER BY position, step)";

namespace at {
enum : std::uint8_t {
    step,
    seat,
    actor,
    kind,
    dice,
    held,
    bonus,
    nonce,
    field,
    column,
    points,
    is_double,
    awaits,
    gift,
    extra,
    written,
    earlier_field,
    earlier_points,
    taken,
    was_spent
};
}

template <protocol::Named Enum>
Enum enumerator(const Query& row, int column) {
    return static_cast<Enum>(row.integer(column, {0, protocol::names<Enum>.size() - 1}));
}

decltype(rules::Event::what) read_what(const Query& row) {
    const auto field = [&] { return enumerator<rules::Field>(row, at::field); };
    const auto column = [&] { return row.integer(at::column, {0, rules::allowed::columns.max - 1}); };
    const auto gift = [&] { return gift_from(row.text(at::gift)); };
    const auto points = [&](int index) { return row.integer(index, rules::allowed::entry_points); };
    const auto entry = [&] { return rules::Entry{points(at::points), row.flag(at::is_double), points(at::extra)}; };
    const auto spent = [&] { return row.integer(at::written, protocol::any_count); };
    switch (enumerator<Kind>(row, at::kind)) {
        case Kind::thrown: {
            const auto held = rules::Held::from_bits(row.integer(at::held, {0, rules::Held::all().bits()}));
            return rules::Thrown{dice_from(row.integer(at::dice, {11111, 66666})), held, row.flag(at::bonus)};
        }
        case Kind::scored:
            return rules::Scored{field(),
                                 column(),
                                 entry(),
                                 gift(),
                                 row.flag(at::awaits),
                                 row.is_null(at::written) ? std::nullopt : std::optional(spent())};
        case Kind::corrected:
            return rules::Corrected{enumerator<rules::Field>(row, at::earlier_field),
                                    points(at::earlier_points),
                                    field(),
                                    column(),
                                    entry(),
                                    spent(),
                                    gift(),
                                    gift_from(row.text(at::taken)),
                                    row.flag(at::was_spent)};
        case Kind::gifted: return rules::Gifted{gift()};
        case Kind::taken_back: return rules::TakenBack{field(), column()};
        case Kind::left: return rules::Left{gift()};
        case Kind::round_closed: return rules::RoundClosed{handouts_from(row.text(at::gift))};
        case Kind::dealt_in: return rules::DealtIn{};
        case Kind::ended: break;
    }
    return rules::Ended{};
}

protocol::LoggedMove read_move(const Query& row) {
    protocol::LoggedMove move{.step = row.integer(at::step), .by = enumerator<protocol::Actor>(row, at::actor)};
    if (!row.is_null(at::nonce)) move.nonce = row.text(at::nonce);
    move.event.seat = row.integer(at::seat, {0, protocol::most_seats - 1});
    move.event.what = read_what(row);
    return move;
}

}  // namespace

rooms::Phase phase_of(Database& database, rooms::RoomKey room, const rooms::Checkpoint& checkpoint) {
    if (!checkpoint.match) return rooms::Phase::lobby;
    constexpr const char* select = "SELECT 1 FROM games WHERE room = ? AND number = ? AND ended_ms IS NULL";
    return database.integer(select, room, checkpoint.lobby.games_so_far) ? rooms::Phase::playing
                                                                         : rooms::Phase::finished;
}

void write_setup(Database& database, rooms::RoomKey room, const protocol::GameSetup& setup) {
    database.execute(
        "INSERT INTO games (room, number, setup) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET setup = excluded.setup",
        room, setup.number, encode(setup));
}

void insert_move(Database& database, rooms::RoomKey room, const rooms::GameMove& move) {
    std::visit(MoveInserter(database, room, move), move.move.event.what);
}

std::optional<protocol::GameLog> read_game(Database& database, rooms::RoomKey room, int game) {
    Query setup = database.query("SELECT setup FROM games WHERE room = ? AND number = ?", room, game);
    if (!setup.next_row()) return std::nullopt;
    protocol::GameLog log{decode_stored<protocol::GameSetup>(setup.text(0))};
    auto seats = static_cast<std::size_t>(log.setup.seats_at_start());
    for (Query row = database.query(select_moves, room, game); row.next_row();) {
        // What a latecomer brings is in the setup.
        auto* const dealt_in = std::get_if<rules::DealtIn>(&log.moves.emplace_back(read_move(row)).event.what);
        if (dealt_in != nullptr && seats++ < log.setup.players.size())
            dealt_in->seating = log.setup.players[seats - 1].seating();
    }
    if (seats != log.setup.players.size()) throw Damage("a game's latecomers are not those who were dealt in");
    return log;
}

std::optional<rooms::Match> read_match(Database& database, rooms::RoomKey room, const rooms::Checkpoint& checkpoint,
                                       rooms::Uptime now) {
    if (!checkpoint.match) return std::nullopt;
    const std::optional<protocol::GameLog> log = read_game(database, room, checkpoint.lobby.games_so_far);
    return log ? rooms::Match::restore(*log, *checkpoint.match, now) : std::nullopt;
}

void write_movers(Database& database, rooms::RoomKey room, const rooms::Movers& movers) {
    for (const auto& [person, kind] : movers) {
        if (kind == rooms::TurnKind::none) {
            database.execute("DELETE FROM movers WHERE room = ? AND person = ?", room, person);
        } else {
            database.execute("INSERT OR REPLACE INTO movers VALUES (?, ?, ?)", room, person,
                             kind == rooms::TurnKind::late);
        }
    }
}

void replay_for_movers(Database& database, rooms::RoomKey room, const rooms::Checkpoint& checkpoint) {
    database.execute("DELETE FROM movers WHERE room = ?", room);
    std::optional<rooms::Match> match;
    despite_damage([&] {
        if (phase_of(database, room, checkpoint) == rooms::Phase::playing)
            match = read_match(database, room, checkpoint, {});
    });
    if (match) write_movers(database, room, people_to_move(*match));
}

}  // namespace pasch::storage
