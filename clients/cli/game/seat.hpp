#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "clients/cli/net/link.hpp"

namespace pasch::cli {

/// 32 random hex digits, for a token or a nonce.
std::string random_hex();

/// The tokens of one room on one server: a private file for each name.
class TokenFiles {
public:
    explicit TokenFiles(const Link& link);

    /// With no name, the token that was kept last. Empty if there is none.
    std::string find(std::string_view name) const;

    /// Returns the reason for a failure, or an empty string.
    std::string keep(std::string_view name, const std::string& token) const;

    void forget(const std::string& token) const;

private:
    std::filesystem::path folder_;
};

/// The seat that this client has or wants, and so how it joins. With neither name nor token it watches.
class Seat {
public:
    explicit Seat(const Link& link) : files_(link) {}

    /// Tries `token`, or else a kept one, before it asks for a new seat. Either may be empty; `name` is clean.
    void want(std::string name, std::string token = {});

    /// The same message until it is answered, so that a lost answer never costs a second seat.
    std::string join_message() const;

    /// The server has given us the seat, under this name. Returns why its token could not be kept, if so.
    std::string confirm(std::string_view name);

    /// The server knows no such token. What is left is a new seat, if one is wanted.
    void lose_token();

    /// The seat is gone.
    void give_up();

    /// The server has refused the wish. A kept token may still be good, so it stays in its file.
    void withdraw();

    bool is_new() const { return is_token_new_; }
    const std::string& token() const { return token_; }

private:
    void draw_token_if_needed();

    TokenFiles files_;
    std::string wanted_name_;
    std::string token_;
    bool is_token_new_ = false;
};

}  // namespace pasch::cli
