#pragma once

#include <charconv>
#include <functional>
#include <string>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "protocol/rules/house_rules.hpp"
#include "protocol/wire/basics.hpp"

namespace pasch {

/// `--data-dir` is `PASCH_DATA_DIR`.
inline std::string variable_for(const std::string& flag) {
    std::string variable = "PASCH_" + flag.substr(2);
    for (char& letter : variable)
        letter = letter == '-' ? '_' : static_cast<char>(std::toupper(letter));
    return variable;
}

/// Declares flags, each of which is also a variable. Values are trimmed, since files of variables often end lines
/// with CRLF.
class Flags {
public:
    explicit Flags(CLI::App& app) : app_(app) {}

    void group(std::string name) { group_ = std::move(name); }

    /// `take` returns false for a value that is not what `wanted` describes.
    CLI::Option* text(const std::string& flag, const std::string& help, const std::string& wanted,
                      std::function<bool(const std::string&)> take) {
        const auto checked = [flag, wanted, take = std::move(take)](const std::string& given) {
            const std::string value = CLI::detail::trim_copy(given);
            if (take(value)) return;
            throw CLI::ValidationError(
                fmt::format("{} ({}) takes {}, not '{}'.", flag, variable_for(flag), wanted, value));
        };
        CLI::Option* const option = app_.add_option_function<std::string>(flag, checked, help);
        return option->envname(variable_for(flag))->group(group_)->take_last();
    }

    void number(const std::string& flag, const std::string& help, rules::Range range, std::int64_t initial,
                std::function<void(int)> take) {
        const std::string wanted = fmt::format("a whole number from {} to {}", range.min, range.max);
        const auto parse = [range, take = std::move(take)](const std::string& value) {
            int number = 0;
            const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), number);
            if (error != std::errc{} || end != value.data() + value.size() || !range.contains(number)) return false;
            take(number);
            return true;
        };
        text(flag, help, wanted, parse)->type_name("N")->default_str(std::to_string(initial));
    }

    void number(const std::string& flag, const std::string& help, rules::Range range, int& value) {
        number(flag, help, range, value, [&value](int given) { value = given; });
    }

    void seconds(const std::string& flag, const std::string& help, protocol::Duration& value) {
        number(flag, help, {1, 86'400}, value / std::chrono::seconds(1),
               [&value](int given) { value = std::chrono::seconds(given); });
    }

    void megabytes(const std::string& flag, const std::string& help, std::int64_t& bytes) {
        constexpr std::int64_t megabyte = 1 << 20;
        number(flag, help, {1, 1'000'000'000}, bytes / megabyte, [&bytes](int given) { bytes = given * megabyte; });
    }

    void toggle(const std::string& flag, const std::string& help, std::function<void(bool)> take) {
        const auto parse = [take = std::move(take)](const std::string& value) {
            const std::string word = CLI::detail::to_lower(value);
            const bool on = word == "true" || word == "1" || word == "yes" || word == "on";
            take(on);
            return on || word == "false" || word == "0" || word == "no" || word == "off";
        };
        // That is the value of a bare flag, which the help must not show as the default.
        CLI::Option* const option = text(flag, help, "true or false", parse)->expected(0)->default_str("true");
        option->option_text(fmt::format("(Env:{})", variable_for(flag)));
    }

private:
    CLI::App& app_;
    std::string group_ = "Options";
};

}  // namespace pasch
