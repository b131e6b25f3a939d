#pragma once

#include <optional>
#include <string_view>

#include "net/http/http.hpp"

namespace pasch::net {

/// A file of the embedded page, as small as the request accepts it. Nothing if there is no such file.
std::optional<HttpResponse> page_file(std::string_view path, const HttpRequest& request, std::string_view base_path);

}  // namespace pasch::net
