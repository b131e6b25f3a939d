#include "logging.hpp"

#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include "protocol/wire/json_writer.hpp"

namespace pasch {
namespace {

class MessageAsJson : public spdlog::custom_flag_formatter {
public:
    void format(const spdlog::details::log_msg& message, const std::tm&, spdlog::memory_buf_t& line) override {
        protocol::JsonWriter json;
        json.value(std::string_view(message.payload.data(), message.payload.size()));
        line.append(json.take());
    }

    std::unique_ptr<custom_flag_formatter> clone() const override { return std::make_unique<MessageAsJson>(); }
};

}  // namespace

void set_up_logging(const std::string& level, bool as_json) {
    spdlog::set_default_logger(spdlog::stderr_color_mt("pasch"));
    spdlog::set_level(spdlog::level::from_str(level));
    auto formatter = std::make_unique<spdlog::pattern_formatter>();
    formatter->add_flag<MessageAsJson>('*');
    formatter->set_pattern(as_json ? R"({"time":"%Y-%m-%dT%H:%M:%S.%e%z","level":"%l","message":%*})"
                                   : "%Y-%m-%d %H:%M:%S %^%l%$ %v");
    spdlog::set_formatter(std::move(formatter));
}

}  // namespace pasch
