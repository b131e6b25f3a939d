#pragma once

#include <optional>
#include <string_view>

#include "net/http/http.hpp"

namespace pasch::net {

struct PageAddress {
    std::string base_path{};
    std::string public_url{};  ///< Empty, or the start page's address without its last slash.
};

/// A file of the embedded page, as small as the request accepts it. Nothing if there is no such file.
std::optional<HttpResponse> page_file(std::string_view path, const HttpRequest& request, const PageAddress& address);

}  // namespace pasch::net
