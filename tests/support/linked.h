// Effect files in memory, for tests of links.
#pragma once

#include <map>
#include <string>

#include "motes/effect.h"

namespace motes::test {

/// Reads only these files. Each has the keys of a whole effect, after its version.
inline LoadOptions withFiles(std::map<std::string, std::string> files) {
  return {.files = [all = std::move(files)](const std::string& path, std::size_t) -> Result<std::string> {
    if (const auto found = all.find(path); found != all.end()) return R"({"motes": 1, )" + found->second + "}";
    return Error{{{.file = path, .cause = "there is no such file"}}};
  }};
}

}  // namespace motes::test
