#include "storage/room_cards.hpp"

#include <spdlog/spdlog.h>

#include "rooms/commands/tokens.hpp"
#include "rooms/state/match.hpp"
#include "storage/deleted_rooms.hpp"
#include "storage/game_rows.hpp"
#include "storage/snapshot_json.hpp"

namespace pasch::storage {
namespace {

constexpr std::size_t names_on_card = 8;

/// Knowing whose turn it is takes a replay of the game. Past so many moves in one search, a card does not say.
constexpr std::int64_t most_moves_replayed = 30'000;

class CardReader {
public:
    CardReader(Database& database, bool restores, rooms::Moment now)
        : database_(database), restores_(restores), now_(now) {}

    std::int64_t moves_read() const { return moves_read_; }

    rooms::Stored<protocol::RoomCard> find(const rooms::RoomCode& code, std::string_view token) {
        const auto not_found = std::unexpected(rooms::StoreFault::not_found);
        std::optional<rooms::RoomKey> room = database_.integer("SELECT id FROM rooms WHERE code = ?", code.text());
        rooms::Role needed = room ? rooms::Role::visitor : rooms::Role::member;
        if (!room) room = database_.integer("SELECT room FROM old_codes WHERE code = ?", code.text());
        if (!room) return not_found;

        Query row = database_.query("SELECT code, checkpoint, touched_ms, deleted_ms FROM rooms WHERE id = ?", *room);
        if (!row.next_row()) return not_found;
        const rooms::Snapshot snapshot = decode_snapshot(row.text(1));
        protocol::RoomCard card{.code = row.text(0), .name = snapshot.club.name, .used_at = row.time(2)};
        if (!row.is_null(3)) {
            card.kept_until = row.time(3) + rooms::deleted_room_kept;
            needed = rooms::Role::owner;
        }
        if (rooms::role_of(snapshot, token) < needed) return not_found;

        if (restores_ && card.kept_until) {
            restore_room(database_, *room, now_.date);
            spdlog::info("Room {}: An owner restored it.", card.code);
            card.kept_until.reset();
        }
        for (const rooms::Occupant& occupant : snapshot.occupants) {
            if (!occupant.left && card.players.size() < names_on_card) card.players.push_back(occupant.name);
        }
        card.phase = phase_of(*room, snapshot);
        card.paused = snapshot.paused_by.has_value();
        if (card.phase == rooms::Phase::playing && !card.kept_until) {
            card.your_turn = has_move(rooms::holder_of(snapshot, token), *room, snapshot.games_so_far);
        }
        if (card.your_turn && snapshot.running_clock) {
            card.deadline = now_.date + (snapshot.running_clock->deadline - now_.uptime);
        }
        return card;
    }

private:
    rooms::Phase phase_of(rooms::RoomKey room, const rooms::Snapshot& snapshot) {
        if (snapshot.in_lobby) return rooms::Phase::lobby;
        constexpr const char* select = "SELECT 1 FROM games WHERE room = ? AND number = ? AND ended_ms IS NULL";
        return database_.integer(select, room, snapshot.games_so_far) ? rooms::Phase::playing : rooms::Phase::finished;
    }

    bool has_move(rooms::PlayerId player, rooms::RoomKey room, int game) {
        const std::int64_t left = most_moves_replayed - moves_read_;
        constexpr const char* count = "SELECT count(*) FROM (SELECT 1 FROM moves WHERE room = ? AND game = ? LIMIT ?)";
        const std::int64_t moves = database_.integer(count, room, game, left).value_or(0);
        moves_read_ += moves;
        if (moves == left) return false;

        const std::optional<protocol::GameLog> log = read_game(database_, room, game);
        const std::optional<rooms::Match> match = log ? rooms::Match::replay(*log, {}) : std::nullopt;
        return match && match->has_move(player);
    }

    Database& database_;
    bool restores_;
    rooms::Moment now_;
    std::int64_t moves_read_ = 0;
};

}  // namespace

rooms::RoomCards find_rooms(Database& database, const protocol::Search& search, rooms::Moment now) {
    CardReader reader(database, search.restore, now);
    rooms::RoomCards found;
    for (const auto& [code, token] : search.seats) {
        try {
            found.cards.push_back(code ? reader.find(*code, token) : std::unexpected(rooms::StoreFault::not_found));
        } catch (const Damage&) {
            found.cards.emplace_back(std::unexpected(rooms::StoreFault::damaged));
        }
    }
    found.moves_read = reader.moves_read();
    return found;
}

}  // namespace pasch::storage
