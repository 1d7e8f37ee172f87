#include "document/unlinking.h"

#include <QObject>
#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

#include "document/additions.h"
#include "document/custom_modules.h"
#include "document/estimates.h"
#include "document/events.h"
#include "document/links.h"
#include "document/operations.h"
#include "document/parts.h"

namespace motes::editor {
namespace {

/// Whether it is the same for every particle and at every moment, given the parameters.
bool isInvariant(const EffectDesc& effect, const Value& value) {
  EffectDesc user{.values = {{"", value}}};
  addVariablesUsed(user, effect);
  bool steady = true;
  forEachValue(user, [&](const Value& part) {
    if (std::holds_alternative<Range>(part.form) || std::holds_alternative<Noise>(part.form) ||
        std::holds_alternative<Curve>(part.form))
      steady = false;
    const auto* formula = std::get_if<Formula>(&part.form);
    if (!formula) return;
    for (const FormulaToken& token : tokenizeFormula(formula->text)) {
      const bool isKnown = token.text == "pi" || findValue(effect, token.text) || findParameter(effect, token.text);
      if (token.text == "random" || (token.kind == FormulaToken::Kind::Variable && !isKnown)) steady = false;
    }
  });
  return steady;
}

/// Whether any of its values depends on where a particle is within the effect.
bool readsPosition(EffectDesc& effect) {
  bool reads = usesVariable(effect, "position") || usesVariable(effect, "localPosition");
  forEachValue(effect, [&](const Value& value) {
    const auto* curve = std::get_if<Curve>(&value.form);
    const auto* noise = std::get_if<Noise>(&value.form);
    reads = reads || (curve && curve->over == Over::Height) || (noise && noise->over == Over::Height);
  });
  return reads;
}

class Unlinker {
 public:
  Unlinker(const Catalog& catalog, EffectDesc& host, Block link, EffectDesc guest)
      : catalog_(catalog), host_(host), link_(std::move(link)), guest_(std::move(guest)) {}

  QString run() {
    const bool isVariant = host_.emitters.empty() && host_.grids.empty() && host_.links.size() == 1;
    for (const char* setting : kSettingsOfOuterFile) {
      const Property* given = guest_.settings.find(setting);
      if (isVariant && given && !host_.settings.find(setting)) host_.settings.set(*given);
    }
    const bool isRun = isPlayed(host_, linkName(link_));
    if (!guest_.grids.empty() && (isRun || isSet("position") || isSet("rotation") || isSet("delay")))
      return QObject::tr("Its file has a grid, which can't be placed, delayed or played as a link is.");
    std::erase_if(host_.links, [&](const Block& each) { return each.tag == link_.tag; });
    std::erase_if(host_.editor.links, [&](const NodePosition& each) { return each.name == linkName(link_); });

    const std::vector<NamedBlock> parameters = guest_.parameters;
    keepRandomNumbers();
    renameClashes(guest_, host_);
    starters_ = startersOf(guest_);
    for (const auto step : {&Unlinker::scale, &Unlinker::turn, &Unlinker::move, &Unlinker::delay, &Unlinker::replay}) {
      if (QString reason = (this->*step)(); !reason.isEmpty()) return reason;
    }
    if (QString reason = bind(parameters); !reason.isEmpty()) return reason;
    if (!isSwitchedOn(link_)) forEachPart([](Block& settings, Family) { setSwitchedOn(settings, false); });
    addParts(host_, guest_);
    return {};
  }

 private:
  void forEachPart(const std::function<void(Block& settings, Family)>& visit) {
    for (EmitterDesc& emitter : guest_.emitters) visit(emitter.settings, Family::Emitter);
    for (Block& link : guest_.links) visit(link, Family::Link);
  }

  [[nodiscard]] bool isSet(const Block& block, Family family, const char* property) const {
    return constantOf(catalog_, block, family, property) !=
           constantOf(catalog_, {.type = block.type}, family, property);
  }
  [[nodiscard]] bool isSet(const char* property) const { return isSet(link_, Family::Link, property); }
  [[nodiscard]] bool starts(const Block& settings) const {
    return starters_.contains(std::string(givenText(settings, "name")));
  }
  [[nodiscard]] const Value& own(const char* property) const {
    return std::get<Value>(*propertyOf(link_, Family::Link, property));
  }

  /// Adds the link's position or delay to a block's.
  void add(Block& block, Family family, const char* property) const {
    const auto mine = constantOf(link_, Family::Link, property), theirs = constantOf(catalog_, block, family, property);
    Value sum = own(property);
    if (mine && theirs) {
      Constant total{.width = widthOf(declarationOf(catalog_, block, family, property)->type)};
      for (int part = 0; part < total.width; ++part) total.parts[part] = (*mine)[part] + (*theirs)[part];
      sum = {total};
    } else if (isSet(block, family, property)) {
      sum = {Math{MathOp::Add, {std::get<Value>(*propertyOf(catalog_, block, family, property)), sum}}};
    }
    block.set({property, sum});
  }

  /// A linked emitter's random numbers are keyed on its id under the link's.
  void keepRandomNumbers() {
    const auto idOf = [](const Block& block) {
      return std::string(givenText(block, block.find("id") ? "id" : "name"));
    };
    const std::string prefix = idOf(link_);
    if (!prefix.empty())
      forEachPart([&](Block& settings, Family) {
        settings.set({"id", idOf(settings).empty() ? prefix : prefix + '/' + idOf(settings)});
      });
  }

  QString scale() {
    for (const char* property : {"scale", "timeScale"}) {
      if (!isSet(property) && !isSet(guest_.settings, Family::Effect, property)) continue;
      return QObject::tr("Emitters have no “%1” of their own. Reset it, in the link and in its file, to unlink.")
          .arg(property);
    }
    return {};
  }

  /// Whether a module has a vector that `matches`, or a value reads a position. Both are in the link's frame.
  bool usesFrame(const std::function<bool(const PropertyDecl&)>& matches) {
    bool uses = readsPosition(guest_);
    forEachBlock(guest_, [&](const Block& block, const BlockLocation& location) {
      if (location.family != Family::Module && location.family != Family::Key) return;
      uses = uses || isCustomModule(block);  // Its rows may.
      for (const PropertyDecl& property : catalog_.find(location.family, block.type)->properties) {
        const bool isVector = property.type == ValueType::Vec3 || property.kind == PropertyKind::Points;
        if (isVector && isRelevant(catalog_, block, location.family, property) && matches(property)) uses = true;
      }
    });
    return uses;
  }

  QString turn() {
    if (!isSet("rotation")) return {};
    bool isPlain = isInvariant(host_, own("rotation")) && !usesVariable(guest_, "velocity") &&
                   !usesFrame([](const PropertyDecl&) { return true; });
    forEachPart([&](Block& settings, Family family) {
      isPlain =
          isPlain && starts(settings) && !isSet(settings, family, "position") && !isSet(settings, family, "rotation");
      settings.set({"rotation", own("rotation")});
    });
    return isPlain ? QString()
                   : QObject::tr("Its emitters can't each be turned as the link is. Reset its rotation to unlink.");
  }

  QString move() {
    if (!isSet("position")) return {};
    // A run has a frame of its own, so a module's position means something else there.
    const bool hasRuns =
        std::ranges::any_of(guest_.emitters, [&](const EmitterDesc& each) { return isPlayed(guest_, each.name()); });
    const bool isConstant = std::holds_alternative<Constant>(own("position").form);
    if (!isInvariant(host_, own("position")) || usesFrame([&](const PropertyDecl& property) {
          return property.name == "position" ? hasRuns || (!isConstant && property.kind != PropertyKind::Varying)
                                             : property.unitName == "m";
        }))
      return QObject::tr("Its emitters can't each be moved as the link is. Reset its position to unlink.");
    forEachBlock(guest_, [&](Block& block, const BlockLocation& location) {
      const bool isPart = location.family == Family::Emitter || location.family == Family::Link;
      const bool isModule = location.family == Family::Module || location.family == Family::Key;
      if (isPart ? starts(block) : isModule && declarationOf(catalog_, block, location.family, "position"))
        add(block, location.family, "position");
    });
    return {};
  }

  QString delay() {
    if (!isSet("delay")) return {};
    if (!isInvariant(host_, own("delay")) && starters_.size() > 1)
      return QObject::tr("Its delay is drawn once for all of its emitters, and each would draw its own.");
    forEachPart([&](Block& settings, Family family) {
      if (!isPlayed(guest_, givenText(settings, "name"))) add(settings, family, "delay");
    });
    return {};
  }

  /// An event that played the link plays each of its starters.
  QString replay() {
    for (EmitterDesc& parent : host_.emitters) {
      // New events go last, so that the others keep their random numbers.
      for (std::size_t i = 0, count = parent.events.size(); i < count; ++i) {
        Block event = parent.events[i];
        if (givenText(event, "play") != linkName(link_)) continue;
        if (starters_.empty())
          return QObject::tr("Nothing in its file starts by itself, so the event would have nothing to play.");
        const auto varies = [&](const char* name) {
          return !isInvariant(host_, std::get<Value>(*propertyOf(event, Family::Event, name)));
        };
        if (starters_.size() > 1 && (isSet(event, Family::Event, "probability") || varies("count"))) {
          return QObject::tr("“%1” plays it by chance, and each of its emitters would take a chance of its own.")
              .arg(QString::fromUtf8(QByteArrayView(parent.name())));
        }
        parent.events[i].set({"play", *starters_.begin()});
        event.tag = 0;
        for (const char* once : {"id", "signal", "material", "grid"}) event.erase(once);
        for (auto starter = std::next(starters_.begin()); starter != starters_.end(); ++starter) {
          event.set({"play", *starter});
          parent.events.push_back(event);
        }
      }
    }
    return {};
  }

  void replaceParameter(const std::string& name, const Value& reference) {
    forEachValue(guest_, [&](Value& value) {
      if (value.form == Value{ParameterRef{name}}.form) value.form = reference.form;
      if (auto* formula = std::get_if<Formula>(&value.form))
        formula->text = renameInFormula(formula->text, name, namesIn(reference).front());
    });
  }

  /// A link holds what it gives a parameter to that one's "min" and "max".
  [[nodiscard]] Value withinLimits(Value value, const Block& parameter) const {
    const auto* source = std::get_if<ParameterRef>(&value.form);
    const NamedBlock* outer = source ? findParameter(host_, source->name) : nullptr;
    for (const bool isLeast : {true, false}) {
      const char* name = isLeast ? "min" : "max";
      const auto limit = constantOf(parameter, Family::Parameter, name);
      const auto* constant = std::get_if<Constant>(&value.form);
      auto known = outer ? constantOf(outer->block, Family::Parameter, name) : std::nullopt;
      if (constant) known = constant->parts;
      if (!limit || (known && (isLeast ? (*known)[0] >= (*limit)[0] : (*known)[0] <= (*limit)[0]))) continue;
      const Value bound = numberValue((*limit)[0]);
      value = constant ? bound : Value{Math{isLeast ? MathOp::Max : MathOp::Min, {value, bound}}};
    }
    return value;
  }

  /// Each parameter becomes the host's that fed it, or else a named value. `original` has their names in the file.
  QString bind(const std::vector<NamedBlock>& original) {
    const std::vector<NamedBlock> renamed = std::exchange(guest_.parameters, {});
    for (std::size_t i = 0; i < renamed.size(); ++i) {
      NamedBlock parameter = renamed[i];
      if (const Property* bound = bindingsOf(link_).find(original[i].name))
        parameter.block.set({"default", bound->data});
      const std::string& type = parameter.block.type;
      const auto* value = std::get_if<Value>(propertyOf(catalog_, parameter.block, Family::Parameter, "default"));
      const auto* source = value ? std::get_if<ParameterRef>(&value->form) : nullptr;
      const NamedBlock* outer = source ? findParameter(host_, source->name) : nullptr;
      if (outer && outer->block.type == type && withinLimits(*value, parameter.block) == *value) {
        replaceParameter(parameter.name, *value);
      } else if (!value || (type != "float" && type != "vec3" && type != "color")) {
        guest_.parameters.push_back(parameter);  // A named value can't be a point, a gradient or a texture.
      } else if (isInvariant(host_, *value)) {
        Value held = withinLimits(*value, parameter.block);
        const ValueType wanted = variableType(type);
        if (auto* constant = std::get_if<Constant>(&held.form))
          *constant = {widen(*constant, wanted), widthOf(wanted), constant->hex};
        replaceParameter(parameter.name, {ValueRef{parameter.name}});
        guest_.values.push_back({parameter.name, held});
      } else {
        return QObject::tr("“%1” is worked out for each run of the link, and would be for each particle.")
            .arg(QString::fromStdString(original[i].name));
      }
    }
    return {};
  }

  const Catalog& catalog_;
  EffectDesc& host_;
  Block link_;
  EffectDesc guest_;
  std::set<std::string> starters_;
};

}  // namespace

QString unlinkInto(const Catalog& catalog, EffectDesc& effect, Tag link, EffectDesc linked) {
  EffectDesc result = effect;
  QString reason = Unlinker(catalog, result, *findBlock(effect, link), std::move(linked)).run();
  if (reason.isEmpty()) effect = std::move(result);
  return reason;
}

}  // namespace motes::editor
