#pragma once

#include "protocol/wire/game_log.hpp"
#include "protocol/wire/json_reader.hpp"
#include "protocol/wire/json_writer.hpp"

namespace pasch::protocol {

/// Writes the setup, its secret seed included, as members of an open object.
void write_members(JsonWriter& json, const GameSetup& setup);
GameSetup read_setup(const JsonReader& json);

void write_members(JsonWriter& json, const Participant& participant);
Participant read_participant(const JsonReader& json);

Bytes32 read_bytes32(const JsonReader& json);

}  // namespace pasch::protocol
