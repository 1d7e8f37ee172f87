#include "document/module_extraction.h"

#include <QObject>
#include <algorithm>
#include <cmath>
#include <iterator>
#include <span>
#include <utility>

#include "document/additions.h"
#include "document/custom_modules.h"
#include "document/estimates.h"
#include "document/links.h"
#include "document/operations.h"
#include "document/parts.h"
#include "motes/module.h"

namespace motes::editor {
namespace {

/// Whether two rows do the same in either order. Phases run one after another, and forces only add up.
bool commute(const Catalog& catalog, const Block& a, const Block& b) {
  const auto behaviourOf = [&](const Block& row) {
    return std::get_if<ModuleBehaviour>(&catalog.find(Family::Module, row.type)->behaviour);
  };
  const ModuleBehaviour *first = behaviourOf(a), *second = behaviourOf(b);
  if (!first || !second) return false;
  if (first->solver || second->solver) return first->solver != second->solver;
  return first->phase != second->phase || first->phase == Phase::Force;
}

/// Gives an id to each row whose turn would no longer give it the key that it had.
void keepKeys(std::vector<Block>& rows, const std::vector<std::string>& keys) {
  const std::vector<std::string> now = moduleKeys(rows);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (now[i] != keys[i]) rows[i].set({"id", keys[i]});
  }
}

class Extractor {
 public:
  Extractor(const Catalog& catalog, const EffectDesc& effect, const ModuleSelection& selection, int emitter)
      : catalog_(catalog),
        effect_(effect),
        selection_(selection),
        emitter_(emitter),
        source_(effect.emitters[emitter]) {}

  ModuleExtraction extract(Block use) {
    use.set({"id", std::string()});  // So that its rows and values keep their random numbers.
    QString refusal = moveRows(std::move(use));
    if (!refusal.isEmpty()) return {refusal};
    takeOutInputs();
    moveValues();
    copyAttributes();
    refusal = passInVariables();
    if (refusal.isEmpty()) refusal = addInputs();
    if (!refusal.isEmpty()) return {refusal};
    forEachValue(file_, [&](Value& value) {
      if (const auto* named = std::get_if<ValueRef>(&value.form); named && findParameter(file_, named->name))
        value.form = ParameterRef{std::string(named->name)};
    });
    return {{}, std::move(file_), std::move(rest_), std::move(passedIn_)};
  }

 private:
  void bind(const std::string& name, const Value& value) {
    Block& use = rest_.emitters[emitter_].modules[useAt_];
    setBinding(use, bindingsKeyOf(use), name, value);
  }

  QString moveRows(Block use) {
    // Its name keys the random numbers of any custom module among the rows.
    EmitterDesc& preview = file_.emitters.emplace_back(makeEmitter(std::string(source_.name())));
    if (const Property* id = source_.settings.find("id")) preview.settings.set(*id);
    const std::vector<std::string> keys = moduleKeys(source_.modules);
    std::vector<Block> staying;
    std::vector<std::string> movedKeys, stayingKeys;
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const Block& row = source_.modules[i];
      const bool moves = selection_.rows.contains(row.tag);
      if (moves && preview.modules.empty()) useAt_ = staying.size();
      const auto passes = [&](const Block& passed) { return commute(catalog_, row, passed); };
      if (moves && !std::ranges::all_of(std::span(staying).subspan(useAt_), passes)) {
        return QObject::tr(
            "A row between the selected ones depends on their order. Select it too, or move it out of the way.");
      }
      (moves ? preview.modules : staying).push_back(row);
      (moves ? movedKeys : stayingKeys).push_back(keys[i]);
    }
    staying.insert(staying.begin() + static_cast<std::ptrdiff_t>(useAt_), std::move(use));
    stayingKeys.emplace(stayingKeys.begin() + static_cast<std::ptrdiff_t>(useAt_));
    keepKeys(preview.modules, movedKeys);
    keepKeys(staying, stayingKeys);
    rest_.emitters[emitter_].modules = std::move(staying);
    return {};
  }

  void setProperty(const ModuleInput& input, const Value& value) {
    Block& block = *findBlock(file_, input.block);
    isCustomModule(block) ? setBinding(block, bindingsKeyOf(block), input.property.name, value)
                          : block.set({input.property.name, value});
  }

  /// What they hold stays with the effect, and so does whatever that reads.
  void takeOutInputs() {
    for (const ModuleInput& input : selection_.inputs) {
      setProperty(input, {input.start});
      if (!std::holds_alternative<Constant>(input.value.form)) bind(input.name, input.value);
    }
  }

  /// A value that the rest needs too stays there, so that both still draw one random number.
  void moveValues() {
    std::set<std::string> free = selection_.values;
    for (std::size_t before = free.size() + 1; std::exchange(before, free.size()) != free.size();) {
      EffectDesc selected;
      std::ranges::copy_if(effect_.values, std::back_inserter(selected.values),
                           [&](const NamedValue& each) { return free.contains(each.name); });
      file_.values.clear();
      addVariablesUsed(file_, selected);
      rest_.values = effect_.values;
      std::erase_if(rest_.values, [&](const NamedValue& each) { return findValue(file_, each.name); });
      std::erase_if(free, [&](const std::string& name) { return usesVariable(rest_, name); });
    }
    std::erase_if(rest_.editor.values, [&](const NodePosition& each) { return findValue(file_, each.name); });
  }

  /// The emitter keeps them, and so shares them with the module. The copies matter to the module's other users.
  void copyAttributes() {
    Estimates estimates(effect_);
    EmitterDesc& preview = file_.emitters[0];
    for (NamedBlock attribute : source_.attributes) {
      const auto sets = [&](const Block& row) { return givenText(row, "attribute") == attribute.name; };
      if (!usesVariable(file_, attribute.name) && std::ranges::none_of(preview.modules, sets) &&
          std::ranges::none_of(preview.modules, isCustomModule))
        continue;
      Property* initial = attribute.block.find("initial");
      auto* value = initial ? std::get_if<Value>(&initial->data) : nullptr;
      if (value && !namesIn(*value).empty()) *value = {estimates.of(*value)};
      preview.attributes.push_back(std::move(attribute));
    }
  }

  Block& addParameter(const std::string& name, const Constant& start) {
    EffectDesc scratch;
    editor::addParameter(scratch, name, start);
    return file_.parameters.emplace_back(NamedBlock{name, scratch.parameters[0].block}).block;
  }

  QString passInVariables() {
    const auto refuse = [](const char* text, const std::string& name) {
      return QObject::tr(text).arg(QString::fromStdString(name));
    };
    for (const NamedBlock& parameter : effect_.parameters) {
      if (!usesVariable(file_, parameter.name)) continue;
      if (!std::get_if<Value>(propertyOf(parameter.block, Family::Parameter, "default")))
        return refuse(QT_TR_NOOP("The rows use “%1”, and an input can only be a number, a vector or a colour."),
                      parameter.name);
      file_.parameters.push_back(parameter);
      bind(parameter.name, {ParameterRef{parameter.name}});
      passedIn_.push_back(parameter.name);
    }
    Estimates estimates(effect_);
    for (const NamedValue& named : rest_.values) {
      if (!usesVariable(file_, named.name)) continue;
      const Constant start = estimates.of(named.value);
      if (start.width == 2)
        return refuse(QT_TR_NOOP("The rows use “%1”, and an input can't be a 2D vector. Select that node too."),
                      named.name);
      addParameter(named.name, start);
      bind(named.name, {ValueRef{named.name}});
      passedIn_.push_back(named.name);
    }
    return {};
  }

  QString addInputs() {
    // A far limit only guards against nonsense, and would spoil the input's slider.
    constexpr double kFarLimit = 1000;
    for (const ModuleInput& input : selection_.inputs) {
      const std::string reason = whyNotVariableName(file_, input.name);
      if (!reason.empty()) {
        return QObject::tr("An input can't be called “%1”. %2")
            .arg(QString::fromStdString(input.name), QString::fromStdString(reason));
      }
      Block& parameter = addParameter(input.name, input.start);
      if (!input.property.help.empty()) parameter.set({"help", input.property.help});
      for (const auto& [name, limit] : {std::pair{"min", input.property.min}, {"max", input.property.max}}) {
        if (input.start.width == 1 && std::abs(limit) <= kFarLimit) parameter.set({name, numberValue(limit)});
      }
      setProperty(input, {ParameterRef{input.name}});
    }
    // The chosen ones come first, since a row shows its first input.
    std::ranges::rotate(file_.parameters, file_.parameters.begin() + std::ssize(passedIn_));
    return {};
  }

  const Catalog& catalog_;
  const EffectDesc& effect_;
  const ModuleSelection& selection_;
  int emitter_;
  const EmitterDesc& source_;
  EffectDesc file_{}, rest_ = effect_;
  std::size_t useAt_ = 0;
  std::vector<std::string> passedIn_;
};

}  // namespace

ModuleExtraction extractModule(const Catalog& catalog, const EffectDesc& effect, const ModuleSelection& selection,
                               Block use) {
  std::set<int> emitters;
  for (const Tag row : selection.rows) {
    const BlockLocation location = locationOf(effect, row);
    if (location.family != Family::Module)
      return {QObject::tr("A module holds only module rows, such as forces, and value nodes. Deselect the rest.")};
    emitters.insert(location.emitter);
  }
  if (emitters.size() != 1) return {QObject::tr("Select module rows of one emitter.")};
  return Extractor(catalog, effect, selection, *emitters.begin()).extract(std::move(use));
}

}  // namespace motes::editor
