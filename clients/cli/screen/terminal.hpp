#pragma once

#include <cstdio>
#include <deque>
#include <optional>

#include <termios.h>

#include "clients/cli/screen/text.hpp"

namespace pasch::cli {

/// The program's only way out for text. It makes each span safe, and adds colour if the stream is a terminal with it.
void print(std::FILE* stream, const Line& line);

/// Turns input into lines. On a terminal it keeps the line being typed below the output, so that an event never cuts
/// through it.
class Terminal {
public:
    static constexpr std::size_t max_line_bytes = 8192;

    Terminal();
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;
    ~Terminal() { release(); }

    /// Whether a person is typing, and not a script.
    bool is_interactive() const { return is_interactive_; }
    int width() const;

    void show(const Lines& lines);
    void show(std::string text, Style style = Style::plain) { show({line_of(std::move(text), style)}); }

    /// No bytes mean the end of the input.
    void take_input(std::string_view bytes);
    std::optional<std::string> next_line();
    bool has_lines() const { return !lines_.empty(); }
    bool has_ended() const { return has_ended_; }

    /// Also after a shell has had the terminal.
    void take_over();

    /// Leaves the terminal as it was found.
    void release();

private:
    enum class Escape : std::uint8_t { none, begun, parameters };

    void take_key(char key);
    void add(char byte);
    void finish_line();
    void draw_prompt() const;
    void erase_prompt() const;

    bool is_interactive_;
    std::optional<termios> original_mode_;  ///< Present while this class edits the line.
    std::string typed_;
    std::deque<std::string> lines_;
    Escape escape_ = Escape::none;
    bool has_ended_ = false;
};

}  // namespace pasch::cli
