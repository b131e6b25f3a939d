#pragma once

#include "rooms/parts/part.hpp"

namespace pasch::rooms {

/// Hands the outbox's writes to the store, repeats a save that fails, and pauses the room meanwhile.
class Saver final : public Part {
public:
    /// `on_switched` is called when the room is paused, and when it goes on.
    Saver(RoomCore& room, RoomKey key, std::function<void()> on_switched)
        : Part(room), key_(key), on_switched_(std::move(on_switched)) {}

    /// Begins to save what has been written, unless a save is under way.
    void save_new_writes();

    std::optional<Time> due() const override { return retry_due_ ? retry_due_ : stall_due_; }
    void act() override;

private:
    void save();
    void on_saved(Stored<void> result);
    void set_can_store(bool can_store);

    RoomKey key_;
    std::function<void()> on_switched_;
    std::optional<Time> stall_due_;  ///< While a save is under way.
    std::optional<Time> retry_due_;  ///< After it has failed.
};

}  // namespace pasch::rooms
