#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace pasch::tests {

/// How often each thing happened, by name.
using Tally = std::map<std::string, std::int64_t>;

/// Plays an evening of a few games in one room, all of which follows from the seed. Faults of every kind strike
/// for a while; then they stop, and the running game has to reach its end. Throws when a promise is broken.
/// With `trace`, it prints each step.
void simulate_evening(std::uint64_t seed, Tally& tally, bool trace);

/// Plays one slow game over weeks, in which the server is often down and the players mostly away.
void simulate_weeks(std::uint64_t seed, Tally& tally, bool trace);

/// Plays the game of the day over a change of summer time, with crashes and restores.
void simulate_days(std::uint64_t seed, Tally& tally, bool trace);

}  // namespace pasch::tests
