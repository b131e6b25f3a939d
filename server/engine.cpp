#include "engine.hpp"

#include <spdlog/spdlog.h>

namespace pasch {
namespace {

void log_fault(rooms::RoomKey room, const std::exception& fault) {
    spdlog::error("Table {}: It was stopped by a fault in Pasch, and the others play on: {}", room, fault.what());
}

void log_news(rooms::RoomKey room, std::string_view news) {
    spdlog::info("Table {}: {}", room, news);
}

}  // namespace

Engine::Engine(const Config& config)
    : store(config.data_dir, config.storage, [this](auto work) { loop.post(std::move(work)); }),
      coach_thread(store.folder() / "coach", config.coach),
      thinker(*config.storage.meter, [this](auto work) { loop.post(std::move(work)); }),
      sender(
          config.notices, store.push_secret(), [this](auto work) { loop.post(std::move(work)); },
          [this](const auto& code, const auto& gone) { directory.forget(code, gone); }),
      directory({store, loop, entropy, coach_thread, thinker, sender, log_fault, config.rooms, log_news,
                 config.storage.meter, config.site.public_url},
                config.code_prefix) {}

}  // namespace pasch
