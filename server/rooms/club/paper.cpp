#include "rooms/club/commands.hpp"

namespace pasch::rooms {
namespace {

/// Far below the most that a club can have, so that no import keeps newcomers out.
constexpr std::size_t most_people_by_paper = 2000;

/// So a name that was mistyped or imported by mistake goes with its games.
void forget_unnamed(RoomState& state, const PaperPlan& plan, const PaperWrite& write) {
    std::set<PlayerId> needed(write.people.begin(), write.people.end());
    for (const Person& person : state.club.people) {
        if (person.counts_as != PlayerId::nobody) needed.insert({person.id, person.counts_as});
    }
    std::erase_if(state.club.people, [&](const Person& person) {
        const bool is_in_use =
            person.has_seat() || needed.contains(person.id) || (state.match && state.match->seat_of(person.id));
        return !is_in_use && std::ranges::binary_search(plan.unnamed, person.id);
    });
}

}  // namespace

std::expected<PaperWrite, Error> accept_paper(RoomState& state, const Context& context, const PaperPlan& plan) {
    Club& club = state.club;
    PaperWrite write = plan.write;
    const bool changes_past = write.remove_game || write.remove_import;
    if (auto objection = changes_past ? unless_owner(state, context) : unless_member(state, context)) return *objection;
    if (!write.games) {
        forget_unnamed(state, plan, write);
        return write;
    }
    if (auto objection = unless_store_takes_a_game(context)) return *objection;

    const std::vector<std::string>& names = write.games->names;
    for (const std::string& name : names)
        write.people.push_back(club.called(Name(name)));
    const auto newcomers = std::ranges::count(write.people, PlayerId::nobody);
    if (newcomers > 0 && club.people.size() + newcomers > most_people_by_paper) {
        return refusal(ErrorCode::room_full,
                       fmt::format("Results from paper can bring a table to {} people at most.", most_people_by_paper));
    }
    for (std::size_t index = 0; index < names.size(); ++index) {
        PlayerId& id = write.people[index];
        if (id == PlayerId::nobody) id = club.people.emplace_back(PlayerId{++club.ids_so_far}, Name(names[index])).id;
        club.find(id)->is_on_record = true;
    }
    forget_unnamed(state, plan, write);
    if (!changes_past) club.paper_games_so_far += static_cast<int>(write.games->rows.size());
    return write;
}

}  // namespace pasch::rooms
