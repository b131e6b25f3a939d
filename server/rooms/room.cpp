#include "rooms/room.hpp"

#include <algorithm>
#include <utility>

#include "protocol/rules/overloaded.hpp"
#include "protocol/wire/json_writer.hpp"
#include "protocol/wire/messages.hpp"
#include "rooms/lobby/commands.hpp"
#include "rooms/match/tasks.hpp"

namespace pasch::rooms {
namespace {

constexpr Duration retry_interval = std::chrono::seconds(1);

/// People who came after a backup had ids that it does not know. Newcomers get others, so that no result goes to the
/// wrong person if a later backup is restored too.
constexpr int ids_for_the_forgotten = 1000;

/// Nothing if the room lives on, which it also does when the save is worth repeating.
std::optional<Error> reason_to_close(const Writes& writes, const Stored<void>& result) {
    if (result ? static_cast<bool>(writes.ending) : result.error() == StoreFault::not_found) {
        return Error{ErrorCode::room_not_found,
                     writes.ending.new_code ? "This room has a new link." : "This room has been deleted."};
    }
    if (result || result.error() != StoreFault::damaged) return std::nullopt;
    return explain(result.error());
}

bool ends_game(const protocol::Event& event, const RoomState& state) {
    return state.phase() == Phase::finished && is_move(event) && !is_one_of<protocol::Corrected>(event);
}

}  // namespace

Room::Room(const Services& services, RoomState state, const StoredMarks& marks, std::function<void()> on_done)
    : services_(services),
      state_(std::move(state)),
      publisher_(state_, audience_, outbox_, services_, marks),
      on_done_(std::move(on_done)),
      timer_(services.clock.make_timer([this] { run([this] { wake(); }); })) {}

void Room::begin(const std::optional<Comeback>& comeback) {
    run([&] {
        outbox_.writes().ends_comeback = comeback.has_value();
        put_old_dice_away(state_.lobby, services_.clock.date());
        if (!state_.match) state_.lobby.evening.lapse(services_.clock.date());
        if (!comeback || !comeback->backup) {
            if (comeback && state_.match) state_.match->forget_deadline(now());
            commit();
            return;
        }
        if (!comeback->has_own_access) {
            state_.club.ids_so_far += ids_for_the_forgotten;
            if (state_.daily) state_.daily->is_called_off = true;
        }
        publish(resume_from_backup(state_, {.now = now(), .services = services_}, *comeback->backup));
        follow_restore();
    });
}

void Room::run(const std::function<void()>& work) {
    if (is_closed_) return;
    const std::shared_ptr<Room> alive = shared_from_this();
    const work::Meter::Scope charged(*services_.meter, payers_);
    try {
        work();
        if (!is_closed_) settle();
    } catch (const std::exception& fault) {
        services_.on_fault(state_.key, fault);
        close({ErrorCode::room_damaged, "The server has met a fault in this room. What was shown is stored."});
    }
    if (after_backlog_.empty() || has_backlog()) return;
    for (const std::function<void()>& go_on : std::exchange(after_backlog_, {}))
        go_on();
}

void Room::settle() {
    const auto has_been_told = [](const Connection& each) { return each.stage == Connection::Stage::told_to_go; };
    while (std::ranges::any_of(audience_.all(), has_been_told)) {
        Client& client = *std::ranges::find_if(audience_.all(), has_been_told)->client;
        remove(client);
        client.dismiss("the door is closed");
    }
    if (outbox_.begin_save()) save();
    answer_orders({}, outbox_.saves_ended());
    set_timer();
}

void Room::run_for_client(const std::function<void()>& work) {
    payers_.address = services_.meter->payers().address;
    run(work);
}

void Room::hand_over(Job job, WhenDone done) {
    auto resume = [room = weak_from_this(), done = std::move(done)](const std::exception_ptr& fault) {
        const std::shared_ptr<Room> alive = room.lock();
        if (!alive) return;
        alive->run([&] {
            done(fault);
            alive->wake();  // For whatever has waited for the result.
        });
    };
    services_.thinker.hand_over(std::move(job), std::move(resume));
}

OnAnswer Room::within_room(OnAnswer on_answer) {
    return [room = weak_from_this(), on_answer = std::move(on_answer)](const protocol::ServiceAnswer& answer,
                                                                       bool is_last) {
        if (const std::shared_ptr<Room> alive = room.lock()) alive->run([&] { on_answer(answer, is_last); });
    };
}

void Room::leave_when_done() {
    run([&] { last_used_ = now() - services_.limits.idle_in_memory; });
}

void Room::forget(const protocol::Subscription& gone) {
    run([&] {
        for (Person& person : state_.club.people) {
            for (Device& device : person.devices)
                device.subscriptions.remove(gone.address);
        }
        commit();
    });
}

Surroundings Room::surroundings() const {
    const auto plays = [&](PlayerId player) { return state_.match && state_.match->plays(player); };
    return {.has_player = std::ranges::any_of(state_.connected, plays),
            .viewers = static_cast<std::size_t>(std::ranges::count_if(audience_.all(), &Connection::has_joined)),
            .can_store = can_store(),
            .is_saving = is_saving(),
            .is_planning = planner_.is_busy(),
            .is_hurried = state_.lobby.hurried,
            .paces_bots = services_.limits.paces_bots,
            .round_pause = services_.limits.round_pause};
}

void Room::commit(const protocol::Event* event) {
    for (const Receipt& receipt : notifier_.take_receipts())
        note_receipt(state_, receipt);
    const PlayerId host_before = std::exchange(announced_host_, state_.lobby.host);
    if (event != nullptr) follow_host(*event, host_before);
    if (event != nullptr && ends_game(*event, state_))
        state_.lobby.evening.note_end(state_.match->setup().started_at, services_.clock.date());
    const Surroundings around = surroundings();
    if (state_.match) state_.match->follow(around, now());
    if (event != nullptr) {
        planner_.on_change(*event);
        hints_.on_change(*event);
    }

    event = publisher_.publish(event, around);
    notifier_.on_change(event);
    if (event == nullptr) return;
    audit_log_.on_change(*event, publisher_.role_changes());
    win_chances_.on_change(*event);
    follow_club();

    // A role that has passed on as a side effect is announced apart.
    const PlayerId host = state_.lobby.host;
    const bool has_passed = host != host_before && host != PlayerId::nobody && host_before != PlayerId::nobody;
    if (has_passed && !is_one_of<protocol::HostChanged>(*event)) publish(protocol::HostChanged{host});
}

void Room::follow_host(const protocol::Event& event, PlayerId host_before) {
    const PlayerId host = state_.lobby.host;
    const auto* const presence = std::get_if<protocol::Presence>(&event);
    const bool has_new_host = host != host_before || is_one_of<protocol::HostChanged>(event);
    if (has_new_host || (presence != nullptr && presence->player == host)) state_.host_seen_at = now();
    if (has_new_host || is_move(event)) state_.host_active_at = now();
}

void Room::save() {
    stall_due_ = now() + stall_limit;
    services_.store.save(
        state_.key, outbox_.saving(), services_.clock.date(),
        [self = shared_from_this()](Stored<void> result) { self->run([&] { self->on_saved(result); }); });
}

void Room::on_saved(Stored<void> result) {
    stall_due_ = never;
    const Writes& writes = *outbox_.saving();
    if (const std::optional<Error> reason = reason_to_close(writes, result)) {
        if (result) {
            answer_orders({});
            notifier_.send_withdrawals();
        }
        close(*reason);
        return;
    }
    if (!result) {
        retry_due_ = now() + retry_interval;
    } else {
        if (!writes.moves.empty() && state_.match) state_.match->note_shown(writes.moves.back().position + 1, now());
        outbox_.end_save();
    }
    set_can_store(result.has_value());
}

void Room::answer_orders(const Verdict& verdict, std::int64_t save) {
    while (!obeyed_.empty() && obeyed_.front().first <= save) {
        const WhenObeyed done = std::move(obeyed_.front().second);
        obeyed_.erase(obeyed_.begin());
        done(verdict);
    }
}

void Room::set_can_store(bool can_store) {
    if (can_store == this->can_store()) return;
    if (!can_store) {
        answer_orders(refusal(ErrorCode::storage_failed,
                              "The disk is slow, full or failing. The order takes effect once it is stored."));
    }
    const SharedText text = share(encode(protocol::StorageState{can_store}));
    for (const Connection& each : audience_.all())
        each.client->send(text);

    const std::optional<Uptime> began = std::exchange(fault_began_, can_store ? std::nullopt : std::optional(now()));
    if (began && state_.match) state_.match->make_up_for_fault(now() - *began, now());
    state_.host_seen_at = now();  // The host could not have come back meanwhile.
    commit();
}

/// Ringing early does no harm, and costs less than setting the timer anew for every move.
void Room::set_timer() {
    Uptime first =
        std::min({stall_due_, retry_due_, unload_due(), hints_.due(), notifier_.due(), daily_viewers_.due()});
    if (can_store()) first = std::min({first, end_of_grace(state_, services_.limits), win_chances_.due()});
    if (const auto task = state_.match ? state_.match->next(surroundings()) : std::nullopt)
        first = std::min(first, task->due);
    if (first >= timer_due_) return;
    timer_due_ = first;
    timer_->set(services_.uptime_origin + first);
}

/// A failing disk comes first, so that it stops the clock before that plays a turn.
void Room::wake() {
    const Uptime time = now();
    timer_due_ = never;
    if (unload_due() <= time) {
        is_closed_ = true;
        on_done_();
        return;
    }
    if (retry_due_ <= time) {
        retry_due_ = never;
        save();
    } else if (stall_due_ <= time) {
        stall_due_ = never;
        set_can_store(false);
    }
    if (can_store() && end_of_grace(state_, services_.limits) <= time) {
        pass_host(state_.lobby, next_host(state_));
        publish(protocol::HostChanged{state_.lobby.host});
    }

    const Surroundings around = surroundings();
    if (const auto task = state_.match ? state_.match->next(around) : std::nullopt; task && task->due <= time) {
        const auto publish_move = [this](const protocol::Event& event) { publish(event); };
        TaskRunner(*state_.match, around, services_.tables, planner_, time, publish_move).carry_out(*task);
        if (task->kind != Task::Kind::move_bot) commit();  // A bot publishes all that it changes.
    }

    for (const Hints::Request& request : hints_.due() <= time ? hints_.take_waiting() : std::vector<Hints::Request>{}) {
        const Verdict verdict = hint(*audience_.find(*request.client), request);
        if (!verdict) refuse(*request.client, verdict.error(), request.id);
    }
    daily_viewers_.end_day_if_over();
    if (can_store() && win_chances_.due() <= time) win_chances_.work_out();
    if (notifier_.has_receipts()) commit();
    notifier_.send_what_is_due();
    if (notifier_.has_receipts()) commit();
}

Uptime Room::unload_due() const {
    const bool has_work = is_saving() || notifier_.has_work() || alarm().value_or(never) <= now();
    return !audience_.empty() || has_work ? never : last_used_ + services_.limits.idle_in_memory;
}

void Room::close(const Error& reason) {
    is_closed_ = true;
    answer_orders(std::unexpected(reason));
    const SharedText text = share(encode(protocol::Refusal{reason}));
    while (!audience_.empty()) {
        Client& client = *audience_.all().front().client;
        client.send(text);
        remove(client);
        client.dismiss(name_of(reason.code));
    }
    timer_->set(std::nullopt);
    on_done_();
}

}  // namespace pasch::rooms
