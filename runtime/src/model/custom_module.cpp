#include "model/custom_module.h"

#include <map>

#include "model/formula_text.h"

namespace motes {

std::vector<std::string> moduleKeys(const std::vector<Block>& modules) {
  std::vector<std::string> keys;
  keys.reserve(modules.size());
  std::map<std::string_view, int> turns;
  for (const Block& module : modules) {
    const int turn = turns[module.type]++;
    keys.push_back(module.find("id") ? std::string(givenText(module, "id"))
                                     : std::string(module.type).append("#").append(std::to_string(turn)));
  }
  return keys;
}

std::string renameVariables(std::string_view formula, const std::function<std::string(std::string_view)>& rename) {
  std::string renamed;
  std::size_t copied = 0;
  for (const FormulaToken& token : tokenizeFormula(formula)) {
    if (token.kind != FormulaToken::Kind::Variable) continue;
    const auto start = static_cast<std::size_t>(token.text.data() - formula.data());
    renamed.append(formula.substr(copied, start - copied)).append(rename(token.text));
    copied = start + token.text.size();
  }
  return renamed.append(formula.substr(copied));
}

}  // namespace motes
