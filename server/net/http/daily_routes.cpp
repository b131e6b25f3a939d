// The routes about the game of the day.

#include "coach/review/daily_review.hpp"
#include "net/http/handlers.hpp"
#include "protocol/records/typed_date.hpp"
#include "protocol/wire/json_writer.hpp"

namespace pasch::net {
namespace {

void with_report(const Call& call, void (*go_on)(const Call&, const rooms::DailyReport&)) {
    if (!call.match.room) {
        call.refuse_malformed_code();
        return;
    }
    const std::string typed = call.match.parameter("day").value_or("");
    const std::optional<protocol::Day> day = protocol::read_date(typed).day_first;
    if (!typed.empty() && (!day || protocol::iso_date(*day) != typed || *day < protocol::Day{})) {
        call.refuse({ErrorCode::bad_message, "`day` takes a date such as 2024-01-07."});
        return;
    }
    const auto if_member = [go_on](const Call& found, const std::optional<rooms::DailyReport>& report) {
        report ? go_on(found, *report)
               : found.refuse({ErrorCode::not_member,
                               "That takes the token of a member's confirmed device, as `Authorization: Bearer`."});
    };
    call.site.archive.load_daily(
        *call.match.room, {bearer_token(call.request.authorization), protocol::local_day(call.site.clock.date()), day},
        call.if_found<std::optional<rooms::DailyReport>>(if_member));
}

struct DailyJob {
    protocol::Daily daily;
    coach::SheetTables tables;
};

/// One game at a time and the expert's last, so that no bot's move waits for a whole club.
// NOLINTNEXTLINE(misc-no-recursion): through callbacks
void review_next(const Call& call, const std::shared_ptr<const DailyJob>& job,
                 const std::shared_ptr<protocol::DailyReview>& review) {
    const std::size_t index = review->players.size();
    const bool is_expert = index == job->daily.attempts.size();
    const auto work = [job, index, is_expert] {
        const auto& [daily, tables] = *job;
        return coach::review_choices(
            daily, is_expert ? coach::choices_of_expert(daily, tables) : daily.attempts[index].choices, tables);
    };
    call.site.thinker.think(work, [=](std::expected<protocol::DailyPlay, std::exception_ptr> play) {
        if (!play) {
            call.respond(report_fault(play.error()));
        } else if (is_expert) {
            review->expert = std::move(*play);
            call.respond({.body = encode(*review)});
        } else {
            review->players.emplace_back(job->daily.attempts[index].player, std::move(*play));
            review_next(call, job, review);
        }
    });
}

void review_day(const Call& call, const rooms::DailyReport& report) {
    if (!report.revealed) {
        call.refuse({ErrorCode::game_not_found, "You have not finished that day's game, or nobody has played it."});
        return;
    }
    auto [state, tables, progress] =
        call.site.coach_thread.ask_for_sheet({report.revealed->scoring}, {}, coach::Asker::visitor);
    if (state != coach::TableLookup::State::ready) {
        call.respond(come_back_later({state, progress}));
        return;
    }
    review_next(call, std::make_shared<const DailyJob>(DailyJob{*report.revealed, std::move(*tables)}),
                std::make_shared<protocol::DailyReview>());
}

}  // namespace

void send_daily(const Call& call) {
    with_report(call, [](const Call& found, const rooms::DailyReport& report) {
        found.respond({.body = encode(report.standings)});
    });
}

void send_daily_review(const Call& call) {
    with_report(call, review_day);
}

}  // namespace pasch::net
