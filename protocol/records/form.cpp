#include "protocol/records/form.hpp"

#include "protocol/wire/json_writer.hpp"

namespace pasch::protocol {

std::string encode_form(const Form& form) {
    return json_object([&](JsonWriter& json) {
        const auto write_game = [&](const FormGame& game) {
            json.object([&] {
                json.member("game", game.game);
                json.member("ended_at", game.ended_at);
                json.member("total", game.total);
                json.member("solo", game.solo);
                json.member("aided", game.aided);
                json.member("cost", game.cost);
            });
        };
        json.key("games").array(form.games, write_game);
        json.key("best").array(form.best, write_game);
    });
}

}  // namespace pasch::protocol
