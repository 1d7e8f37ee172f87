// The starter library in effects/.
#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

namespace motes::test {

inline std::vector<std::string> libraryNames() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator("effects")) {
    if (entry.path().extension() == ".json") names.push_back(entry.path().stem().string());
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace motes::test
