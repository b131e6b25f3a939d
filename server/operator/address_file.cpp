#include "operator/address_file.hpp"

#include <fstream>
#include <sstream>

#include <fcntl.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include "protocol/wire/json_reader.hpp"
#include "protocol/wire/json_writer.hpp"

namespace pasch {
namespace {

constexpr const char* address_file_name = "server.json";

}  // namespace

AddressFile::AddressFile(const std::filesystem::path& folder, const ServerAddress& address)
    : file_(folder / address_file_name) {
    const std::string text = protocol::json_object([&](protocol::JsonWriter& json) {
        json.member("host", address.endpoint.host ? address.endpoint.host->text() : "");
        json.member("port", int{address.endpoint.port});
        json.member("base_path", address.base_path);
        json.member("url", address.url);
        json.member("key", address.key);
    });
    unlink(file_.c_str());
    const int descriptor = open(file_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (descriptor < 0 || write(descriptor, text.data(), text.size()) != std::ssize(text)) {
        spdlog::warn("Cannot write {}, so commands will not find this server: {}.", file_.string(),
                     std::generic_category().message(errno));
    }
    if (descriptor >= 0) close(descriptor);
}

AddressFile::~AddressFile() {
    unlink(file_.c_str());
}

std::optional<ServerAddress> AddressFile::read(const std::filesystem::path& folder) {
    std::ostringstream text;
    text << std::ifstream(folder / address_file_name).rdbuf();
    protocol::JsonDocument document(text.str());
    const protocol::JsonReader json = document.root();
    const auto address = document.checked(ServerAddress{
        .endpoint = {net::Address::parse(json["host"].text()),
                     static_cast<std::uint16_t>(json["port"].integer({1, 65'535}))},
        .base_path = json["base_path"].text(),
        .url = json["url"].text(),
        .key = json["key"].text(),
    });
    return address ? std::optional(*address) : std::nullopt;
}

}  // namespace pasch
