#include "notify/wording.hpp"

#include <span>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "protocol/words/words.hpp"

namespace pasch::notify {
namespace {

using rooms::NoticeKind;
using Phrases = decltype(protocol::Words::notify);

std::string list_of(std::span<const std::string> names, const Phrases& phrases) {
    constexpr std::size_t most = 3;
    const auto first = [&](std::size_t count) { return fmt::format("{}", fmt::join(names.first(count), ", ")); };
    if (names.empty()) return std::string(phrases.someone);
    if (names.size() == 1) return names.front();
    if (names.size() > most) return phrases.more_names(first(most));
    return phrases.two_names(first(names.size() - 1), names.back());
}

/// In the largest unit of which at least two are left. It rounds down, except within a twentieth of the next whole
/// number, so that a clock of three days that has just started says "3 days left".
std::string time_left_in_words(protocol::Duration left, const Phrases& phrases) {
    using namespace std::chrono_literals;
    const auto whole = [&](protocol::Duration unit) { return (left + unit / 20) / unit; };
    if (whole(24h) >= 2) return phrases.days_left(whole(24h));
    if (whole(1h) >= 2) return phrases.hours_left(whole(1h));
    if (whole(1min) >= 2) return phrases.minutes_left(whole(1min));
    if (left < 10s) return std::string(phrases.moments_left);
    return phrases.seconds_left(std::chrono::round<std::chrono::seconds>(left).count());
}

std::string title_of(const rooms::Notice& notice, const Phrases& phrases) {
    const std::string names = list_of(notice.names, phrases);
    switch (notice.kind) {
        case NoticeKind::turn: return std::string(phrases.your_turn);
        case NoticeKind::reminder: return std::string(phrases.running_out);
        case NoticeKind::nudge: return phrases.waits_for_you(names);
        case NoticeKind::started: return std::string(phrases.started);
        case NoticeKind::ended:
            if (notice.names.empty()) return std::string(phrases.over);
            return notice.names.size() == 1 ? phrases.wins(names) : phrases.win(names);
        case NoticeKind::paused: return std::string(phrases.paused);
        case NoticeKind::withdrawn: return std::string(phrases.withdrawn);
        case NoticeKind::knock: return phrases.knocks(names);
        case NoticeKind::device: return phrases.device(names);
        case NoticeKind::daily: return phrases.daily(names);
        case NoticeKind::test: return std::string(phrases.test);
    }
    std::unreachable();
}

/// A notice replaces the one before it, so each says again that it is the reader's turn.
std::string body_of(const rooms::Notice& notice, const Phrases& phrases) {
    const NoticeKind kind = notice.kind;
    const bool title_has_names = kind == NoticeKind::nudge || kind == NoticeKind::ended || kind == NoticeKind::knock ||
                                 kind == NoticeKind::device || kind == NoticeKind::daily;
    const bool title_has_turn = kind == NoticeKind::turn || kind == NoticeKind::reminder;

    std::vector<std::string> parts;
    if (!notice.room_name.empty()) {
        parts.push_back(notice.room_name);
    } else if (!title_has_names && !notice.names.empty()) {
        parts.push_back(phrases.with(list_of(notice.names, phrases)));
    }
    if (notice.is_own_turn && !title_has_turn && kind != NoticeKind::paused) parts.emplace_back(phrases.your_turn);
    if (notice.time_left) parts.push_back(time_left_in_words(*notice.time_left, phrases));
    if (parts.empty()) parts.emplace_back(phrases.open_table);
    return fmt::format("{}", fmt::join(parts, " · "));
}

}  // namespace

Wording word(const rooms::Notice& notice, protocol::Language language) {
    const Phrases& phrases = words_in(language).notify;
    return {title_of(notice, phrases), body_of(notice, phrases)};
}

}  // namespace pasch::notify
