#include <algorithm>
#include <map>

#include "model/effect_file.h"
#include "model/formula_text.h"
#include "model/names_read.h"
#include "model/reading.h"

namespace motes {
namespace {

/// For each name, the words for what has it.
using Owners = std::map<std::string_view, std::string_view>;

bool checkVariableName(std::string_view name, const JsonPointer& at, const Owners& owners, Report& report) {
  if (!isIdentifier(name)) {
    report.error(at, "formulas can't use the name " + inQuotes(name) +
                         ": it takes the letters A to Z, digits and underscores, with no digit first");
  } else if (name == "pi") {
    report.error(at, R"(the name "pi" belongs to a built-in constant of formulas)");
  } else if (const auto owner = owners.find(name); owner != owners.end()) {
    report.error(at, "the name " + inQuotes(name) + " already belongs to " + std::string(owner->second));
  } else {
    return true;
  }
  return false;
}

void checkVariableNames(const EffectDesc& effect, Report& report) {
  const JsonPointer top;
  Owners owners;
  for (const NamedBlock& parameter : effect.parameters) {
    if (checkVariableName(parameter.name, top / "parameters" / parameter.name, owners, report)) {
      owners.emplace(parameter.name, "a parameter");
    }
  }
  for (const NamedValue& value : effect.values) {
    if (checkVariableName(value.name, top / "values" / value.name, owners, report)) {
      owners.emplace(value.name, "a value");
    }
  }
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    for (const NamedBlock& attribute : effect.emitters[i].attributes) {
      checkVariableName(attribute.name, top / "emitters" / i / "attributes" / attribute.name, owners, report);
    }
  }
}

/// Emitters and links share their names, since an event plays either by name.
class PartNames {
 public:
  explicit PartNames(Report& report) : report_(report) {}

  void add(const Block& settings, const JsonPointer& at, const std::string& kind, std::size_t index) {
    const std::string_view name = givenText(settings, "name");
    if (name.empty()) return;
    const bool hasId = settings.find("id") != nullptr;
    const std::string_view id = hasId ? givenText(settings, "id") : name;
    const auto [withName, isNewName] = names_.emplace(name, kind + ' ' + std::to_string(index));
    const auto [withId, isNewId] = ids_.emplace(id, kind + ' ' + inQuotes(name));
    if (!isNewName) {
      report_.error(at / "name", "the name " + inQuotes(name) + " already belongs to " + withName->second);
    } else if (!isNewId && !(id.empty() && kind == "link")) {
      report_.error(at / (hasId ? "id" : "name"), "the id " + inQuotes(id) + " already belongs to the " +
                                                      withId->second + ", and both would draw the same random numbers");
    }
  }

 private:
  Report& report_;
  std::map<std::string_view, std::string> names_, ids_;  ///< Each with the words for what has it.
};

void checkPartNames(const EffectDesc& effect, Report& report) {
  const JsonPointer top;
  PartNames names(report);
  for (std::size_t i = 0; i < effect.emitters.size(); ++i)
    names.add(effect.emitters[i].settings, top / "emitters" / i, "emitter", i);
  for (std::size_t i = 0; i < effect.links.size(); ++i) names.add(effect.links[i], top / "links" / i, "link", i);
}

/// Follows what named values refer to. It refuses cycles, and chains so long that compiling them would exhaust
/// the stack.
class ValueWalk {
 public:
  ValueWalk(const std::vector<NamedValue>& values, Report& report)
      : values_(values), report_(report), heights_(values.size(), kUnvisited) {
    for (std::size_t i = 0; i < values.size(); ++i) indices_.emplace(values[i].name, i);
  }

  void checkAll() {
    for (std::size_t i = 0; i < values_.size(); ++i) {
      if (heightOfNamed(i, 0) <= kMaxValueDepth) continue;
      report_.error(JsonPointer() / "values" / values_[i].name,
                    "with the values that it refers to, it is deeper than the limit of " +
                        std::to_string(kMaxValueDepth) + " levels");
      return;
    }
  }

 private:
  static constexpr int kUnvisited = -1, kVisiting = -2;

  int heightOfNamed(std::size_t index, int depth) {
    if (heights_[index] == kVisiting) {
      reportCycle(index);
      return 0;
    }
    if (heights_[index] == kUnvisited) {
      heights_[index] = kVisiting;
      path_.push_back(index);
      heights_[index] = heightOf(values_[index].value, depth);
      path_.pop_back();
    }
    return heights_[index];
  }

  int heightOf(const Value& value, int depth) {
    if (depth > kMaxValueDepth) return 1;
    int below = 0;
    const auto visit = [&](const Value& inner) { below = std::max(below, heightOf(inner, depth + 1)); };
    const auto follow = [&](std::string_view name) {
      const auto found = indices_.find(name);
      if (found != indices_.end()) below = std::max(below, heightOfNamed(found->second, depth + 1));
    };
    forEachDependency(value, visit, follow);
    return below + 1;
  }

  void reportCycle(std::size_t index) {
    // Once is enough, however often the cycle is met.
    heights_[index] = 0;
    std::string cause = "a cycle among values: ";
    for (auto step = std::ranges::find(path_, index); step != path_.end(); ++step) {
      cause += inQuotes(values_[*step].name);
      cause += " uses ";
    }
    report_.error(JsonPointer() / "values" / values_[index].name, cause + inQuotes(values_[index].name));
  }

  const std::vector<NamedValue>& values_;
  Report& report_;
  std::map<std::string_view, std::size_t> indices_;
  std::vector<int> heights_;
  std::vector<std::size_t> path_;
};

}  // namespace

void checkNames(const EffectDesc& effect, Report& report) {
  checkVariableNames(effect, report);
  checkPartNames(effect, report);
  ValueWalk(effect.values, report).checkAll();
}

}  // namespace motes
