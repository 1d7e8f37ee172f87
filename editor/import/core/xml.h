// A small XML tree.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace motes::foreign {

struct XmlElement {
  std::string name{};
  std::map<std::string, std::string> attributes{};  ///< By their names in lower case.
  std::string text{};
  std::vector<XmlElement> children{};
  int line = 0;
};

/// Throws an ImportError if a tree is too deep or too large, with one more element at that depth.
void checkTreeSize(int depth, int elements, int line);

/// Gives the root, or throws an ImportError. It loads no DTD, and refuses a file that declares entities.
XmlElement readXml(std::string_view bytes);

}  // namespace motes::foreign
