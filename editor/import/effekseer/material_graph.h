// The graph of an .efkmat file.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "import/effekseer/colors.h"
#include "import/effekseer/values.h"

namespace motes::foreign::effekseer {

struct MaterialGraph {
  /// One of a node's settings. Its type says which members mean something.
  struct Setting {
    Parts numbers{};
    std::string text{};
    Gradient gradient{};
  };
  struct Wire {
    int node = 0;
    std::string pin{};
  };
  struct Node {
    int id = 0;
    std::string type{};
    std::vector<Setting> settings{};
    std::map<std::string, Wire> inputs{};  ///< By the name of the pin.
    int uses = 0;                          ///< How many wires leave it.

    /// Zeros if it has none there.
    [[nodiscard]] const Setting& setting(std::size_t index) const;
  };

  std::map<int, Node> nodes;
  int output = 0;
  std::array<Parts, 2> customData{};  ///< What a node gets if it doesn't say.
};

/// Throws an ImportError.
MaterialGraph readEfkmat(std::string_view bytes);

}  // namespace motes::foreign::effekseer
