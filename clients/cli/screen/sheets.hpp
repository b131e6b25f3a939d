#pragma once

#include "clients/cli/game/view.hpp"
#include "clients/cli/screen/text.hpp"

namespace pasch::cli {

/// Everyone's sheets side by side, with the points that the mover's dice would score.
Lines draw_sheets(const View& view, int width);

/// The columns that we may write in, with those points. Only in our turn.
Lines draw_previews(const View& view, int width);

}  // namespace pasch::cli
