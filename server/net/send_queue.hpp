#pragma once

#include <algorithm>
#include <vector>

#include "net/limits.hpp"
#include "rooms/client.hpp"

namespace pasch::net {

/// The messages that wait for one reader. Unlike a `std::deque`, an empty one costs no memory.
class SendQueue {
public:
    bool empty() const { return next_ == texts_.size(); }

    /// The `state` of a very large table exceeds the limit alone, so the largest message does not count.
    bool is_overfull() const { return bytes_ > max_queued_bytes + largest_bytes_; }

    void push(rooms::SharedText text) {
        bytes_ += text->size();
        largest_bytes_ = std::max(largest_bytes_, text->size());
        texts_.push_back(std::move(text));
    }

    const std::string& front() const { return *texts_[next_]; }

    void pop() {
        bytes_ -= front().size();
        texts_[next_++].reset();
        if (2 * next_ < texts_.size()) return;
        texts_.erase(texts_.begin(), texts_.begin() + static_cast<std::ptrdiff_t>(next_));
        next_ = 0;
    }

private:
    std::vector<rooms::SharedText> texts_;
    std::size_t next_ = 0;
    std::size_t bytes_ = 0;
    std::size_t largest_bytes_ = 0;
};

}  // namespace pasch::net
