#include "clients/cli/screen/terminal.hpp"

#include <array>
#include <utility>

#include <sys/ioctl.h>
#include <unistd.h>

namespace pasch::cli {
namespace {

constexpr std::string_view prompt = "> ";

constexpr char control(char letter) {
    return static_cast<char>(letter - 'A' + 1);
}

bool takes_escapes(std::FILE* stream) {
    const std::string term = environment("TERM");
    return isatty(fileno(stream)) == 1 && !term.empty() && term != "dumb";
}

/// In an 8-bit character set, some bytes of UTF-8 are controls. A locale that names none is taken for UTF-8.
Charset locale_charset() {
    for (const char* const variable : {"LC_ALL", "LC_CTYPE", "LANG"}) {
        const std::string locale = lower_case(environment(variable));
        if (!locale.empty()) return locale.contains('.') && !locale.contains("utf") ? Charset::ascii : Charset::utf8;
    }
    return Charset::utf8;
}

void write(std::FILE* stream, const std::string& bytes) {
    std::fputs(bytes.c_str(), stream);
    std::fflush(stream);
}

bool continues_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

void erase_last_character(std::string& text) {
    while (!text.empty() && continues_character(text.back()))
        text.pop_back();
    if (!text.empty()) text.pop_back();
}

void erase_last_word(std::string& text) {
    text.erase(text.find_last_not_of(' ') + 1);
    text.erase(text.find_last_of(' ') + 1);
}

}  // namespace

void print(std::FILE* stream, const Line& line) {
    constexpr std::array codes{"0", "1", "2", "1;32", "31", "33", "36"};  // In the order of Style.
    const bool has_colour = takes_escapes(stream) && environment("NO_COLOR").empty();
    const Charset charset = locale_charset();
    std::string bytes;
    for (const auto& [text, style] : line) {
        const bool is_styled = has_colour && style != Style::plain;
        if (is_styled) bytes += std::string("\x1b[") + codes.at(std::to_underlying(style)) + "m";
        bytes += safe_text(text, charset);
        if (is_styled) bytes += "\x1b[0m";
    }
    bytes.erase(bytes.find_last_not_of(' ') + 1);
    write(stream, bytes + '\n');
}

Terminal::Terminal() : is_interactive_(isatty(STDIN_FILENO) == 1) {
    termios mode{};
    if (takes_escapes(stdout) && tcgetattr(STDIN_FILENO, &mode) == 0) original_mode_ = mode;
    take_over();
}

void Terminal::release() {
    erase_prompt();
    if (original_mode_) tcsetattr(STDIN_FILENO, TCSANOW, &*original_mode_);
    original_mode_.reset();
}

void Terminal::take_over() {
    if (!original_mode_) return;
    termios mode = *original_mode_;
    mode.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
    mode.c_cc[VMIN] = 1;
    mode.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSANOW, &mode);
    draw_prompt();
}

int Terminal::width() const {
    constexpr int usual = 80;
    winsize size{};
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : usual;
}

void Terminal::show(const Lines& lines) {
    if (lines.empty()) return;
    erase_prompt();
    for (const Line& line : lines)
        print(stdout, line);
    draw_prompt();
}

void Terminal::take_input(std::string_view bytes) {
    for (const char byte : bytes)
        original_mode_ ? take_key(byte) : add(byte);
    if (bytes.empty()) {
        if (!original_mode_) finish_line();
        has_ended_ = true;
    }
    draw_prompt();
}

std::optional<std::string> Terminal::next_line() {
    if (lines_.empty()) return std::nullopt;
    std::string line = std::move(lines_.front());
    lines_.pop_front();
    return line;
}

void Terminal::take_key(char key) {
    // Arrows and function keys come as escape sequences, and do nothing here.
    const Escape escape = std::exchange(escape_, Escape::none);
    if (escape == Escape::parameters || (escape == Escape::begun && (key == '[' || key == 'O'))) {
        if (escape == Escape::begun || (key >= ' ' && key < '@')) escape_ = Escape::parameters;
        return;
    }
    switch (key) {
        case '\x1b': escape_ = Escape::begun; break;
        case '\x7f':
        case '\b': erase_last_character(typed_); break;
        case control('W'): erase_last_word(typed_); break;
        case control('U'): typed_.clear(); break;
        case control('D'): has_ended_ = has_ended_ || typed_.empty(); break;
        case '\t': add(' '); break;
        default:
            if (key == '\n' || static_cast<unsigned char>(key) >= ' ') add(key);
    }
}

void Terminal::add(char byte) {
    if (byte == '\n') {
        finish_line();
    } else if (typed_.size() <= max_line_bytes) {
        typed_ += byte;
    }
}

void Terminal::finish_line() {
    std::string line = std::exchange(typed_, {});
    if (line.size() > max_line_bytes) {
        show("That line is longer than " + counted(max_line_bytes, "byte") + ".", Style::bad);
        return;
    }
    if (original_mode_) show(std::string(prompt) + line, Style::faint);
    if (!trimmed(line).empty()) lines_.push_back(std::move(line));
}

/// Shows as much of the line's end as fits, because a line that wrapped could not be erased.
void Terminal::draw_prompt() const {
    if (!original_mode_) return;
    const int room = width() - width_of(prompt) - 1;
    std::string_view shown = typed_;
    while (!shown.empty() && (continues_character(shown.front()) || width_of(shown) > room))
        shown.remove_prefix(1);
    write(stdout, "\r" + std::string(prompt) + safe_text(shown, locale_charset()) + "\x1b[K");
}

void Terminal::erase_prompt() const {
    if (original_mode_) write(stdout, "\r\x1b[K");
}

}  // namespace pasch::cli
