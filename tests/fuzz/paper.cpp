// Takes its input as a spreadsheet of results, alone and below a header.

#include "protocol/records/paper.hpp"

#include <cstdint>

#include "protocol/wire/text.hpp"
#include "support/expect.hpp"

namespace pasch::tests {
namespace {

void check_sheet(std::string_view text) {
    using namespace std::chrono_literals;
    constexpr protocol::Day latest = 2100y / 1 / 1;
    const auto sheet = protocol::read_paper(text, std::nullopt, latest);
    if (!sheet) {
        expect(sheet.error().line > 0 && protocol::is_utf8(sheet.error().message()),
               "a refusal names its line, as text");
        return;
    }
    const auto again = protocol::read_paper(write_paper(*sheet, protocol::Language::en), std::nullopt, latest);
    expect(again && again->names == sheet->names && again->rows.size() == sheet->rows.size(), "a sheet comes back");
    for (std::size_t row = 0; row < sheet->rows.size(); ++row) {
        const protocol::PaperRow& game = sheet->rows[row];
        expect(again->rows[row].day == game.day && again->rows[row].totals == game.totals, "its games are unchanged");
    }
}

}  // namespace
}  // namespace pasch::tests

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    const std::string text(reinterpret_cast<const char*>(bytes), size);
    pasch::tests::check_sheet(text);
    pasch::tests::check_sheet("Date;Ada;Ben\n7.1.24;1;2\n" + text);
    pasch::tests::check_sheet("Date," + text + "\n2024-01-07,1,2\n");
    return 0;
}
