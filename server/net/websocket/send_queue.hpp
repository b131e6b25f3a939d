#pragma once

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include "net/limits/limits.hpp"
#include "rooms/ports/client.hpp"

namespace pasch::net {

/// The frames that wait for one reader. Unlike a `std::deque`, an empty one costs no memory.
class SendQueue {
public:
    /// Keeps `total_bytes`, which is shared with other queues, up to date.
    explicit SendQueue(std::size_t& total_bytes) : total_bytes_(&total_bytes) {}

    bool empty() const { return next_ == frames_.size(); }

    /// The `state` of a very large table exceeds the limit alone, so the largest frame does not count.
    bool is_overfull() const {
        const bool is_scarce = *total_bytes_ > max_queued_bytes_in_all;
        return bytes_ > (is_scarce ? max_queued_bytes / 16 : max_queued_bytes) + largest_bytes_;
    }

    void push(rooms::SharedText frame) {
        const std::size_t bytes = bytes_held_by(*frame);
        bytes_ += bytes;
        *total_bytes_ += bytes;
        largest_bytes_ = std::max(largest_bytes_, bytes);
        frames_.push_back(std::move(frame));
    }

    std::size_t bytes() const { return bytes_; }

    /// What is still to be written of the frame that has `index` others before it. Empty past the last.
    std::string_view unwritten(std::size_t index) const {
        if (next_ + index >= frames_.size()) return {};
        return std::string_view(*frames_[next_ + index]).substr(index == 0 ? written_ : 0);
    }

    /// Takes written bytes off the queue. Returns whether that finished a frame.
    bool consume(std::size_t bytes) {
        bool has_finished_one = false;
        for (written_ += bytes; !empty() && written_ >= frames_[next_]->size(); has_finished_one = true) {
            const std::size_t of_later_frames = written_ - frames_[next_]->size();
            pop();
            written_ = of_later_frames;
        }
        return has_finished_one;
    }

    void clear() {
        while (!empty())
            pop();
    }

private:
    /// A pong has two bytes, but keeping one takes more.
    static std::size_t bytes_held_by(const std::string& frame) { return std::max<std::size_t>(frame.size(), 64); }

    void pop() {
        const std::size_t bytes = bytes_held_by(*frames_[next_]);
        bytes_ -= bytes;
        *total_bytes_ -= bytes;
        frames_[next_++].reset();
        written_ = 0;
        if (2 * next_ < frames_.size()) return;
        frames_.erase(frames_.begin(), frames_.begin() + static_cast<std::ptrdiff_t>(next_));
        next_ = 0;
    }

    std::size_t* total_bytes_;
    std::vector<rooms::SharedText> frames_;
    std::size_t next_ = 0;
    std::size_t written_ = 0;
    std::size_t bytes_ = 0;
    std::size_t largest_bytes_ = 0;
};

}  // namespace pasch::net
