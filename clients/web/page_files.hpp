#pragma once

#include <span>
#include <string_view>

namespace pasch::web {

struct File {
    std::string_view path;  ///< Such as `assets/app-5KQ2M7XA.js.br`.
    std::string_view bytes;
};

/// The bundled page, with a `.gz` and a `.br` beside each file that compresses.
std::span<const File> page_files();

}  // namespace pasch::web
