// The routes that add, correct and remove results from paper.

#include "net/http/handlers.hpp"
#include "protocol/wire/json_writer.hpp"
#include "protocol/wire/names.hpp"

namespace pasch::net {
namespace {

/// A plan is made again if another import has overtaken it.
constexpr int most_plans = 5;

void refuse_paper(const Call& call, const rooms::PaperVerdict::error_type& reason) {
    const auto* const bad = std::get_if<protocol::BadPaper>(&reason);
    const Error error = bad == nullptr ? std::get<Error>(reason) : Error{ErrorCode::bad_results, bad->message()};
    HttpResponse response = failure(error);
    if (bad != nullptr) response.body = encode(protocol::BadResults{error, bad->fault, bad->line, bad->cell});
    call.respond(std::move(response));
}

void plan_and_write(const Call& call, const rooms::PaperRequest& request, int plans);

// NOLINTBEGIN(misc-no-recursion): through callbacks, and at most `most_plans` times
void write_plan(const Call& call, const rooms::PaperRequest& request, int plans, const rooms::PaperPlan& plan) {
    const auto on_written = [call, request, plans, answer = plan.answer](const rooms::Room::Verdict& verdict) {
        if (verdict) {
            call.respond({.body = answer});
        } else if (verdict.error().code == ErrorCode::stale_step && plans < most_plans) {
            plan_and_write(call, request, plans + 1);
        } else {
            call.refuse(verdict.error());
        }
    };
    call.site.directory.visit(
        *call.match.room, [token = rooms::hash_of(request.token), plan, on_written](const auto& room) {
            room ? (*room)->change_paper(token, plan, on_written) : on_written(std::unexpected(room.error()));
        });
}

void plan_and_write(const Call& call, const rooms::PaperRequest& request, int plans) {
    const auto go_on = [request, plans](const Call& found, const rooms::PaperVerdict& plan) {
        if (!plan) {
            refuse_paper(found, plan.error());
        } else if (request.is_preview || (!plan->write.games && !request.game && !request.import)) {
            found.respond({.body = plan->answer});
        } else {
            write_plan(found, request, plans, *plan);
        }
    };
    call.site.archive.plan_paper(*call.match.room, request, call.site.clock.date(),
                                 call.if_found<rooms::PaperVerdict>(go_on));
}
// NOLINTEND(misc-no-recursion)

void change_paper(const Call& call, rooms::PaperRequest request) {
    if (!call.match.room) {
        call.refuse_malformed_code();
        return;
    }
    request.token = bearer_token(call.request.authorization);
    request.date_order = protocol::from_name<protocol::DateOrder>(call.match.parameter("dates").value_or(""));
    request.is_preview = call.match.parameter("preview").value_or("0") != "0";
    plan_and_write(call, request, 1);
}

}  // namespace

void add_results(const Call& call) {
    change_paper(call, {.text = std::string(call.request.body)});
}

void correct_result(const Call& call) {
    change_paper(call, {.text = std::string(call.request.body), .game = call.match.number});
}

void remove_result(const Call& call) {
    change_paper(call, {.game = call.match.number});
}

void undo_import(const Call& call) {
    change_paper(call, {.import = call.match.number});
}

}  // namespace pasch::net
