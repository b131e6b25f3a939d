#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "net/limits.hpp"
#include "rooms/client.hpp"

namespace pasch::net {

/// The messages that wait for one reader. Unlike a `std::deque`, an empty one costs no memory.
class SendQueue {
public:
    /// Keeps `total_bytes`, which is shared with other queues, up to date until `abandon`.
    explicit SendQueue(std::size_t& total_bytes) : total_bytes_(&total_bytes) {}

    bool empty() const { return next_ == texts_.size(); }

    /// The `state` of a very large table exceeds the limit alone, so the largest message does not count.
    bool is_overfull() const {
        const bool is_scarce = *total_bytes_ > max_queued_bytes_in_all;
        return bytes_ > (is_scarce ? max_queued_bytes / 16 : max_queued_bytes) + largest_bytes_;
    }

    /// The messages stay, because one may be being written, but neither `push` nor `pop` may follow.
    void abandon() { *total_bytes_ -= std::exchange(bytes_, 0); }

    void push(rooms::SharedText text) {
        bytes_ += text->size();
        *total_bytes_ += text->size();
        largest_bytes_ = std::max(largest_bytes_, text->size());
        texts_.push_back(std::move(text));
    }

    const std::string& front() const { return *texts_[next_]; }

    void pop() {
        bytes_ -= front().size();
        *total_bytes_ -= front().size();
        texts_[next_++].reset();
        if (2 * next_ < texts_.size()) return;
        texts_.erase(texts_.begin(), texts_.begin() + static_cast<std::ptrdiff_t>(next_));
        next_ = 0;
    }

private:
    std::size_t* total_bytes_;
    std::vector<rooms::SharedText> texts_;
    std::size_t next_ = 0;
    std::size_t bytes_ = 0;
    std::size_t largest_bytes_ = 0;
};

}  // namespace pasch::net
