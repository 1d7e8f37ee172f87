// Which EGL displays to try, for drawing with no window.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace motes::stage {

/// Takes the extensions of each EGL device, and gives their indices in the order to try them. Nothing stands for
/// Mesa's surfaceless display. That comes after the real devices, since it opens even beside another vendor's driver,
/// and then draws in software.
inline std::vector<std::optional<std::size_t>> displaysToTry(std::span<const std::string_view> devices) {
  std::vector<std::optional<std::size_t>> order;
  for (const bool inSoftware : {false, true}) {
    if (inSoftware) order.emplace_back();
    for (std::size_t i = 0; i < devices.size(); ++i) {
      if ((devices[i].find("EGL_MESA_device_software") != std::string_view::npos) == inSoftware) order.emplace_back(i);
    }
  }
  return order;
}

}  // namespace motes::stage
