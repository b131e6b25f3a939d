#include "protocol/records/paper.hpp"

#include <fmt/format.h>

#include "protocol/wire/names.hpp"
#include "support/catch.hpp"

namespace pasch::tests {
namespace {

using namespace protocol;
using namespace std::chrono_literals;

constexpr Day paper_today = 2030y / 1 / 1;

/// "2024-03-17 Ada=212 Bö=1005; …", or the fault and its line.
std::string understood(std::string_view text, std::optional<DateOrder> order = {}) {
    const auto sheet = read_paper(text, order, paper_today);
    if (!sheet) return fmt::format("{} in line {}", name_of(sheet.error().fault), sheet.error().line);
    std::string games;
    for (const PaperRow& row : sheet->rows) {
        games += (games.empty() ? "" : "; ") + iso_date(row.day);
        for (const auto& [person, total] : row.totals)
            games += fmt::format(" {}={}", sheet->names[person], total);
    }
    return games;
}

TEST_CASE("a sheet as people save it gives the clean one's games", "[paper]") {
    const char* const text =
        GENERATE("Date,Ada,Bö\n2024-03-17,212,1005\n2024-03-17,,0\n",
                 "\xEF\xBB\xBF\"Date\",\"Ada\",\"Bö\"\r\n\"2024-03-17\",\"212\",\"1,005\"\r\n\"\",\"-\",\"0\"",
                 "sep=;\rOur games, 2024;;\r;;\rDatum;Ada;Bö\r17.03.2024;212,0;1.005\r\r;–;0\rSumme;212;1005\r",
                 "\tAda \t Bö\tWhere\nSo, 17.3.24\t212\t1\u00A0005\tat 3\n17. März 2024\t\t0\t4\n",
                 "No.,Ada,Day,Bö,Mood\n1,212,3/17/2024 8:30 PM,1'005,good\n2,,\"Mar 17, 2024\",0,\"a bit\ntired\"\n",
                 "Date|Ada|Bö\n17-Mar-24|212|1005\nDate|Ada|Bö\n2024-03-17T00:00:00|-|0\n2024-03-18||\nThat is all\n");
    CAPTURE(text);
    CHECK(understood(text) == "2024-03-17 Ada=212 Bö=1005; 2024-03-17 Bö=0");
}

TEST_CASE("a row of sums is no game, with or without its word", "[paper]") {
    const std::string games = "Date;Where;Ada;Ben\n2024-03-17;home;200;100\n2024-03-18;home;210;110\n";
    for (const char* const sums : {"Summe;;410;210", ";Total;410;210", ";;410;210"})
        CHECK(understood(games + sums) == understood(games));
    CHECK(understood(games + ";;410;211").ends_with("Ada=410 Ben=211"));
}

TEST_CASE("whether the day or the month comes first is asked, unless a date tells", "[paper]") {
    CHECK(understood("Date,Ada\n03/03/2024,1\n03/04/2024,2") == "date_order in line 3");
    CHECK(understood("Date,Ada\n03/04/2024,2", DateOrder::mdy) == "2024-03-04 Ada=2");
    CHECK(understood("Date,Ada\n03/04/2024,2\n13/04/24,3") == "2024-04-03 Ada=2; 2024-04-13 Ada=3");
    CHECK(understood("Date,Ada\n13/04/2024,2\n04/13/2024,3") == "date in line 3");
}

TEST_CASE("what cannot be read is refused with its line", "[paper]") {
    CHECK(understood("") == "no_games in line 1");
    CHECK(understood("2024-03-17,212,300\n2024-03-18,212,300") == "no_games in line 1");
    CHECK(understood("Date,Ada\n\n2024-02-30,212\n2024-03-17,1") == "date in line 3");
    CHECK(understood("Date,Ada\n,212") == "date in line 2");
    CHECK(understood("Date,Ada\n24-01-07,212") == "date in line 2");
    CHECK(understood("Date,Ada\n2031-01-01,212") == "date_range in line 2");
    CHECK(understood("Date,Ada,ADA\n2024-03-17,212,1") == "same_name in line 1");
    CHECK(understood("Date,Ada\n2024-03-17,1,005") == "no_name in line 2");
    CHECK(understood("Date,Ada\n2024-03-17,1\n2024-03-17,\"2\n2024-03-17,3") == "quotes in line 3");
    CHECK(understood("Date,Ada\nDate,B\xF6\n") == "encoding in line 2");
    for (const char* const total : {"abc", "21o", "-5", "2.5", "100000", "1.00.0", "12.34"})
        CHECK(understood(fmt::format("Date;Ada;Ben\n2024-03-17;1;{}", total)) == "total in line 2");

    std::string many = "Date,Ada\n";
    for (int game = 0; game < most_games_in_import; ++game)
        many += "2024-03-17,1\n";
    CHECK(read_paper(many, {}, paper_today));
    CHECK(understood(many + ",1") == "too_many in line 10002");
}

TEST_CASE("what is written is read again unchanged, and no name is a formula", "[paper]") {
    PaperSheet sheet{{"=1+1", "'=x", "007", "a,=b;'+c", "Notes", "Sum", "\"Q\"", "1.1.24", "'", "Date"}};
    sheet.rows = {{2024y / 1 / 7}, {2024y / 1 / 7, {{2, 0}}, true}, {2025y / 12 / 1, {{0, 5}}, false, true}};
    for (int person = 0; person < std::ssize(sheet.names); ++person)
        sheet.rows.front().totals.emplace_back(person, 1000 + person);
    const std::string text = write_paper(sheet, GENERATE(Language::en, Language::de));
    PaperSheet again = read_paper(text, {}, paper_today).value();
    again.ignored.clear();
    CHECK(again == sheet);
    for (const char* const start : {"\"=", ",=", ";+"})
        CHECK_FALSE(text.contains(start));
}

}  // namespace
}  // namespace pasch::tests
