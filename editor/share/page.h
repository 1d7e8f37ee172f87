// A web page that holds effects and all that plays them. runtime/web/page is its other half.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "share/exhibit.h"

namespace motes::share {

/// The most bytes of files in one page. A browser must hold them as one string, in base64.
inline constexpr std::size_t kMaxPageFileBytes = std::size_t{256} << 20;

/// The page with no effect in it, which `./run web` builds. If it is missing, the error says how to get it.
Result<std::string> readPlayer();

/// Writes the page by the rule of files/policy.h. `inputs` are the effects' own files.
[[nodiscard]] std::optional<files::WriteError> writePage(const std::string& player, std::span<const Exhibit> exhibits,
                                                         const std::string& title, const std::string& path,
                                                         std::vector<std::string> inputs, bool force);

}  // namespace motes::share
