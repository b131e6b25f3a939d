#pragma once

#include <variant>

#include "protocol/records/form.hpp"
#include "protocol/records/standings.hpp"
#include "protocol/wire/http_bodies.hpp"
#include "protocol/wire/messages.hpp"
#include "rooms/ports/document.hpp"
#include "rooms/ports/store.hpp"

namespace pasch::rooms {

using protocol::History;

/// Enough of a finished game to tell it from others, and to know what reading it will cost.
struct GameOutline {
    protocol::GameVersion version{};
    std::int64_t moves = 0;  ///< Roughly.
    bool lacks_costs = false;
};

struct GameToRead {
    RoomCode room;
    int number = 0;
    std::int64_t moves = 0;  ///< From its outline. Long games wait only for each other.
    protocol::Seed seed{};   ///< Likewise. After a restore, the number may be that of another game.
};

/// The present, on both scales on which times are stored.
struct Moment {
    Time date{};
    Uptime uptime{};
};

struct Search {
    std::vector<protocol::SeatToFind> seats{};
    bool restore = false;
};

using RoomCards = std::vector<Stored<protocol::RoomCard>>;

/// What someone wants done with a room's games from paper.
struct PaperRequest {
    std::string token{};
    std::optional<std::string> text{};  ///< A sheet to add, or with `game` the one row that takes its place.
    std::optional<protocol::DateOrder> date_order{};
    std::optional<int> game{};  ///< Without a text, this game or this import is removed.
    std::optional<int> import{};
    bool is_preview = false;
};

/// That request, checked against what is stored.
struct PaperPlan {
    PaperWrite write{};               ///< Without its `people`.
    int paper_games_so_far = 0;       ///< If the room has counted more by now, the plan may add some twice.
    std::string answer{};             ///< As JSON.
    std::vector<PlayerId> unnamed{};  ///< Whom no result names once the games are removed.
};

using PaperVerdict = std::expected<PaperPlan, std::variant<Error, protocol::BadPaper>>;

struct DailyQuery {
    std::string token{};
    protocol::Day today{};
    std::optional<protocol::Day> day{};
};

/// What a member may know of one day's game.
struct DailyReport {
    protocol::DailyStandings standings{};
    std::optional<protocol::Daily> revealed{};  ///< Once they have finished, or the day is over.
};

/// What can be learnt of a room without loading it. Reading holds up no move. Callbacks come later, on the rooms'
/// thread.
class Archive {
public:
    virtual ~Archive() = default;

    virtual void count_rooms(WhenStored<std::int64_t> done) = 0;

    /// Whether the holder of this token, which may be empty, can read the room's past.
    virtual void check_door(const RoomCode& code, std::string token, WhenStored<void> done) = 0;

    /// Whether this is the token of a member of any room that is not deleted.
    virtual void is_member(std::string token, WhenStored<bool> done) = 0;

    /// Nothing if the room exists but has not finished that game.
    virtual void outline_game(const RoomCode& code, int game, WhenStored<std::optional<GameOutline>> done) = 0;

    /// The record's moves fit together.
    virtual void load_record(const GameToRead& game, WhenStored<protocol::Record> done) = 0;
    virtual void write_document(const GameToRead& game, Encode encode, WhenStored<std::shared_ptr<Document>> done) = 0;

    /// Backwards from the game `from`, or from the latest.
    virtual void load_history(const RoomCode& code, std::optional<int> from, WhenStored<History> done) = 0;

    virtual void load_standings(const RoomCode& code, protocol::StandingsQuery query,
                                WhenStored<protocol::Standings> done) = 0;

    virtual void load_form(const RoomCode& code, protocol::FormQuery query, WhenStored<protocol::Form> done) = 0;

    /// Nothing unless the token is a member's.
    virtual void load_daily(const RoomCode& code, DailyQuery query, WhenStored<std::optional<DailyReport>> done) = 0;

    /// Changes nothing.
    virtual void plan_paper(const RoomCode& code, PaperRequest request, Time now, WhenStored<PaperVerdict> done) = 0;

    /// Every finished game, in the form in which `plan_paper` reads them.
    virtual void write_results(const RoomCode& code, protocol::Language language, WhenStored<std::string> done) = 0;

    /// Keeps, for the players' form, what a review found each seat's own mistakes to cost.
    virtual void note_costs(const GameToRead& game, std::vector<std::optional<double>> costs,
                            WhenStored<void> done) = 0;

    /// Finds each seat's room, in their order. An earlier code leads there too, and an owner finds it while it is
    /// deleted; with `restore`, that brings it back. For anyone else it is `not_found`.
    virtual void find_rooms(Search search, Moment now, WhenStored<RoomCards> done) = 0;
};

}  // namespace pasch::rooms
