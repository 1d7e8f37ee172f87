// From an effect to its nodes, rows, ports and wires.
#include <QFileInfo>
#include <QFontMetricsF>
#include <algorithm>
#include <cmath>

#include "document/additions.h"
#include "document/custom_modules.h"
#include "document/estimates.h"
#include "document/events.h"
#include "document/grids.h"
#include "document/links.h"
#include "document/named_textures.h"
#include "document/pixel_nodes.h"
#include "graph/diagram.h"
#include "graph/sockets.h"
#include "library/module_entries.h"
#include "theme/theme.h"
#include "widgets/block_commands.h"
#include "widgets/curve_axis.h"
#include "widgets/number_text.h"
#include "widgets/value_words.h"

namespace motes::editor {
namespace {

constexpr double kBlockHeight = 23, kInputHeight = 20, kPictureHeight = 44, kThumbnailHeight = 116, kSwatchHeight = 80;

constexpr double kMostValueWidth = 300;
constexpr int kMostFormulaLines = 6;

/// A value node widens for a long name, and for a formula that would otherwise take many lines.
double widthOfValue(const std::string& name, const QString& formula) {
  constexpr double kRoundName = 50, kRoundFormula = 26;
  const double title = QFontMetricsF(theme::strongFont()).horizontalAdvance(toQt(name)) + kRoundName;
  const double code = QFontMetricsF(theme::codeFont()).horizontalAdvance(formula) / 3 + kRoundFormula;
  return std::ceil(
      std::clamp(std::max(title, std::min(code, Node::kEmitterWidth)), Node::kValueWidth, kMostValueWidth));
}

double heightOfFormula(const QString& formula, double nodeWidth) {
  const QFontMetricsF metrics(theme::codeFont());
  const QRectF text = metrics.boundingRect({0, 0, nodeWidth - 26, 0}, Qt::TextWordWrap, formula);
  return std::ceil(std::min(text.height(), kMostFormulaLines * metrics.lineSpacing())) + 7;
}

class Builder {
 public:
  Builder(const Document& document, const std::set<Tag>& openRows)
      : document_(document),
        catalog_(document.catalog()),
        effect_(document.effect()),
        openRows_(openRows),
        estimates_(effect_),
        pixelValues_(pixelValues(effect_)) {}

  Diagram build() {
    forEachBlock(effect_, [&](const Block& block, const BlockLocation& location) {
      if (location.parent != 0) holders_[block.tag] = location.parent;
    });
    for (int index = 0; index < std::ssize(effect_.editor.notes); ++index) {
      const Note& note = effect_.editor.notes[index];
      diagram_.nodes.push_back({.kind = Node::Kind::Note,
                                .item = Item::note(index),
                                .text = toQt(note.text),
                                .color = theme::kWarning,
                                .box = {note.x, note.y, std::max(note.width, 60.0), std::max(note.height, 36.0)}});
    }
    for (const NamedBlock& parameter : effect_.parameters) addParameter(parameter);
    for (const NamedValue& named : effect_.values) addValue(named);
    for (int index = 0; index < std::ssize(effect_.emitters); ++index) addEmitter(index);
    for (const Block& link : effect_.links) addLink(link);
    for (const GridDesc& grid : effect_.grids) addGrid(grid);
    for (const PendingWire& wire : pending_) {
      const auto& sources = wire.isGrid ? grids_ : (wire.isEvent ? emitters_ : variables_);
      const auto source = sources.find(wire.name);
      if (source == sources.end()) continue;
      diagram_.wires.push_back(wire.isEvent ? Wire{wire.end, source->second}
                                            : Wire{source->second, wire.end, wire.isDirect});
      for (const Wire::End end : {wire.end, source->second}) diagram_.nodes[end.node].ports[end.port].isWired = true;
    }
    return std::move(diagram_);
  }

 private:
  /// One end of a wire, and the name of what is at the other.
  struct PendingWire {
    Wire::End end;
    std::string name;
    bool isEvent = false, isDirect = true, isGrid = false;
  };

  Node& node() { return diagram_.nodes.back(); }

  void beginNode(Node started, double width) {
    started.box = {0, 0, width, Node::kHeaderHeight + 2};
    diagram_.nodes.push_back(std::move(started));
  }

  NodeRow& addRow(NodeRow row, double height) {
    row.box = {0, node().box.bottom(), node().box.width(), height};
    node().box.setBottom(row.box.bottom());
    return node().rows.emplace_back(std::move(row));
  }

  /// Beside the last row or, before any, beside the header.
  Wire::End addPort(const Socket& socket, ValueType type = ValueType::Any) {
    const double y = node().rows.empty() ? Node::kHeaderHeight / 2 : node().rows.back().box.center().y();
    node().ports.push_back({socket, {socket.isOutput() ? node().box.right() : 0, y}, type});
    return {static_cast<int>(diagram_.nodes.size()) - 1, static_cast<int>(node().ports.size()) - 1};
  }

  void addInputPort(const Socket& socket, ValueType type, const Value* value) {
    const Wire::End end = addPort(socket, type);
    if (!value) return;
    const bool isDirect = formOf(*value) == Form::Parameter || formOf(*value) == Form::Named;
    for (const std::string& name : namesIn(*value)) pending_.push_back({end, name, false, isDirect});
  }

  [[nodiscard]] bool isWired(const Value* value) const {
    return value && std::ranges::any_of(namesIn(*value), [&](const std::string& name) {
             return findParameter(effect_, name) || findValue(effect_, name);
           });
  }

  template <class Test>
  [[nodiscard]] ProblemSummary problemsWhere(Test isMine) const {
    ProblemSummary problems;
    for (const Problem& problem : document_.problems()) {
      if (!isMine(problem)) continue;
      if (!problems.text.isEmpty()) problems.text += '\n';
      problems.text += sentenceFor(problem.diagnostic);
      problems.isError |= problem.diagnostic.severity == Severity::Error;
    }
    return problems;
  }

  [[nodiscard]] ProblemSummary problemsOf(const Item& item) const {
    return problemsWhere([&](const Problem& problem) {
      const auto holder = holders_.find(problem.item.tag);
      return problem.item == item || (holder != holders_.end() && holder->second == item.tag);
    });
  }

  /// Gives the row a picture of the value, if it is a colour or a curve.
  void illustrate(NodeRow& row, const Value& value, ValueType declared) {
    const ValueType own = estimates_.typeOf(value);
    row.type = own == ValueType::Float || declared == ValueType::Any ? own : declared;
    if (const auto* curve = std::get_if<Curve>(&value.form)) {
      Curve plain = *curve;
      for (Key& key : plain.keys) key.y = {estimates_.of(key.y)};
      row.picture = Value{std::move(plain)};
    } else if (row.type == ValueType::Color && formOf(value) == Form::Constant) {
      row.picture = value;
    }
  }

  void describe(NodeRow& row, const PropertyData* data, const PropertyDecl& property) {
    if (!data) return;
    row.summary = summaryOf(*data, property);
    if (const auto* value = std::get_if<Value>(data)) illustrate(row, *value, property.type);
  }

  void beginVariable(Node::Kind kind, const Item& item, const std::string& name, Form form, ValueType type,
                     const QString& formula = {}) {
    beginNode({.kind = kind,
               .item = item,
               .name = name,
               .icon = iconFor(form),
               .color = typeColor(type),
               .problems = problemsOf(item)},
              widthOfValue(name, formula));
    variables_[name] = addPort({Socket::Kind::ValueOut, item}, type);
  }

  void addParameter(const NamedBlock& parameter) {
    const Item item = Item::block(parameter.block.tag);
    const ValueType type = variableType(parameter.block.type);
    beginVariable(Node::Kind::Parameter, item, parameter.name, Form::Parameter, type);
    NodeRow& row = addRow({.kind = NodeRow::Kind::Input, .item = item, .title = QObject::tr("Default")}, kInputHeight);
    describe(row, propertyOf(parameter.block, Family::Parameter, "default"), {.type = type});
    node().box.adjust(0, 0, 0, 4);
  }

  void addValue(const NamedValue& named) {
    const Item item = Item::value(named.name);
    const Form form = formOf(named.value);
    const std::optional<PixelNode> pixel = pixelNodeOf(effect_, named.value);
    const QString formula = form == Form::Formula && !pixel ? summaryOf(named.value) : QString();
    beginVariable(Node::Kind::Value, item, named.name, form, estimates_.typeOf(named.value), formula);
    const auto addOperand = [&](const QString& title, const Value& value, int operand) {
      NodeRow& row = addRow({.kind = NodeRow::Kind::Input, .item = item, .title = title, .summary = summaryOf(value)},
                            kInputHeight);
      illustrate(row, value, ValueType::Any);
      addInputPort({Socket::Kind::ValueIn, item, {}, operand}, estimates_.typeOf(value), &value);
    };
    if (pixel) {
      node().icon = "texture";
      NodeRow& heading = addRow(
          {.kind = NodeRow::Kind::Input, .item = item, .title = pixel->recipe->title, .help = pixel->recipe->help},
          kInputHeight);
      if (!pixel->texture.empty())
        describe(heading, pictureOf(effect_, named.name, pixel->texture), {.kind = PropertyKind::Texture});
      for (int index = 0; index < std::ssize(pixel->inputs); ++index)
        addOperand(pixel->recipe->inputs[index].title, pixel->inputs[index], index);
    } else if (const std::vector<Value>* operands = operandsOf(named.value)) {
      const auto* math = std::get_if<Math>(&named.value.form);
      const auto* noise = std::get_if<Noise>(&named.value.form);
      addRow({.kind = NodeRow::Kind::Input,
              .item = item,
              .title = math ? wordFor(math->op) : wordFor(form),
              .summary = noise ? wordFor(noise->over).toLower() : QString()},
             kInputHeight);
      for (int index = 0; index < 2; ++index) addOperand(operandName(form, index), (*operands)[index], index);
    } else if (const auto* curve = std::get_if<Curve>(&named.value.form)) {
      illustrate(addRow({.kind = NodeRow::Kind::Picture, .item = item}, curve->gradient ? 28 : kPictureHeight),
                 named.value, ValueType::Any);
      addRow({.kind = NodeRow::Kind::Input,
              .item = item,
              .title = wordFor(curve->over),
              .summary = curve->repeats ? QObject::tr("repeats") : QString()},
             kInputHeight);
      for (int index = 0; index < std::ssize(curve->keys); ++index) {
        // A long curve shows only the keys that have a wire.
        const Key& key = curve->keys[index];
        if (curve->keys.size() > 4 && !isWired(&key.y)) continue;
        addOperand(QObject::tr("At %1 %2").arg(shortNumber(key.x), unitOf(curve->over)).trimmed(), key.y, index);
      }
    } else if (form == Form::Formula) {
      addRow({.kind = NodeRow::Kind::Text, .item = item, .summary = formula},
             heightOfFormula(formula, node().box.width()));
      addInputPort({Socket::Kind::ValueIn, item}, ValueType::Any, &named.value);
    } else {
      addOperand(QObject::tr("Value"), named.value, -1);
    }
    if (pixelValues_.contains(named.name)) {
      addRow({.kind = NodeRow::Kind::Thumbnail,
              .item = item,
              .help = QObject::tr("Across a sprite, halfway through its life."),
              .problems = node().problems},
             kSwatchHeight);
    }
    node().box.adjust(0, 0, 0, 4);
  }

  void addFooter(const Item& item, const QString& help, const QString& summary = {}) {
    NodeRow& row =
        addRow({.kind = NodeRow::Kind::Add, .item = item, .summary = summary, .help = help}, kBlockHeight + 2);
    row.title = QObject::tr("Add");
    row.startsGroup = true;
  }

  void addEmitter(int index) {
    const EmitterDesc& emitter = effect_.emitters[index];
    const Item item = Item::block(emitter.settings.tag);
    beginNode({.item = item,
               .name = std::string(emitter.name()),
               .icon = "emitter",
               .color = theme::emitterColor(index),
               .isOn = isSwitchedOn(emitter.settings),
               .problems = problemsWhere([&](const Problem& problem) { return problem.emitter == item.tag; })},
              Node::kEmitterWidth);
    if (effect_.emitters.size() > 1) node().aside = QObject::tr("%1 of %2").arg(index + 1).arg(effect_.emitters.size());
    emitters_[node().name] = addPort({Socket::Kind::EmitterIn, item});
    for (const Input& input : inputsOf(catalog_, emitter.settings, Family::Emitter)) {
      if (isWired(std::get_if<Value>(input.data))) addInput(item, input);
    }
    for (const NamedBlock& attribute : emitter.attributes)
      addBlock(attribute.block, Family::Attribute, toQt(attribute.name));
    for (const Block& block : emitter.spawners) addBlock(block, Family::Spawner);
    if (emitter.shape) addBlock(*emitter.shape, Family::Shape);
    addBlock(emitter.initial, Family::Initial);
    for (const Block& block : emitter.modules) addBlock(block, Family::Module);
    for (const Block& block : emitter.events) addBlock(block, Family::Event);
    for (const Block& block : emitter.renderers) addBlock(block, Family::Renderer);
    addFooter(item,
              QObject::tr("Click to add a spawner, shape, module, event or renderer. Drag the port to another "
                          "emitter, a link or empty space, to spawn or play something there."),
              QObject::tr("new event"));
    addPort({Socket::Kind::EventOut, item});
  }

  void addInput(const Item& item, const Input& input, Family family = Family::Emitter) {
    describe(addRow({.kind = NodeRow::Kind::Input,
                     .item = item,
                     .family = family,
                     .property = input.property->name,
                     .title = input.title,
                     .help = helpText(toQt(input.property->help))},
                    kInputHeight),
             input.data, *input.property);
    addInputPort(input.socket, input.property->type, std::get_if<Value>(input.data));
  }

  void addLink(const Block& link) {
    const Item item = Item::block(link.tag);
    const LinkedFile& file = *document_.linkedFile(link);
    beginNode({.kind = Node::Kind::Link,
               .item = item,
               .name = std::string(linkName(link)),
               .text = file.path,
               .icon = iconFor(Family::Link),
               .color = theme::kLink,
               .isOn = isSwitchedOn(link),
               .problems = problemsOf(item)},
              Node::kEmitterWidth);
    emitters_[node().name] = addPort({Socket::Kind::EmitterIn, item});
    addRow({.kind = NodeRow::Kind::Thumbnail,
            .item = item,
            .title = QFileInfo(file.path).fileName(),
            .summary = file.effect ? QString() : QObject::tr("It can't be read"),
            .help = QObject::tr("Double-click to open %1").arg(toQt(givenText(link, "file"))),
            .problems = node().problems},
           kThumbnailHeight);
    for (const Input& input : inputsOf(document_, link.tag)) {
      const bool isParameter = !boundParameter(input.socket).empty();
      if (isParameter || openRows_.contains(link.tag) || link.find(input.socket.property)) addInput(item, input);
    }
    node().box.adjust(0, 0, 0, 4);
  }

  void addGrid(const GridDesc& grid) {
    const Item item = Item::block(grid.settings.tag);
    beginNode({.kind = Node::Kind::Grid,
               .item = item,
               .name = std::string(grid.name()),
               .icon = iconFor(Family::Grid),
               .color = theme::kGrid,
               .problems =
                   problemsWhere([&](const Problem& problem) { return findGrid(effect_, problem.item.tag) == &grid; })},
              Node::kEmitterWidth);
    grids_[node().name] = addPort({Socket::Kind::EmitterIn, item});
    const auto [x, y, z] = sizeOf(grid);
    addRow({.kind = NodeRow::Kind::Input,
            .item = item,
            .family = Family::Grid,
            .property = "size",
            .title = grid.settings.find("painted") ? QObject::tr("Painted cells") : QObject::tr("Cells"),
            .summary = QString("%1 × %2").arg(x).arg(y) + (z > 1 ? QString(" × %1").arg(z) : QString())},
           kInputHeight);
    for (const auto& [family, key, list] : kGridLists) {
      for (const Block& block : grid.*list) {
        addBlock(block, family, family == Family::Material ? toQt(givenText(block, "name")) : QString());
      }
    }
    addFooter(item, QObject::tr("Click to add a fill, source, drain, reaction or material."));
  }

  void addBlock(const Block& block, Family family, const QString& name = {}) {
    const BlockDecl* declaration = catalog_.find(family, block.type);
    const Item item = Item::block(block.tag);
    const std::vector<Input> inputs =
        isCustomModule(block) ? inputsOf(document_, block.tag) : inputsOf(catalog_, block, family);
    const bool isOpen = openRows_.contains(block.tag);
    const auto groupOf = [](Family each) {
      if (isRegion(each)) return Family::Fill;
      return each >= Family::Module ? each : Family::Spawner;
    };
    NodeRow row{.item = item,
                .family = family,
                .title = name.isEmpty() ? titleOfRow(document_, block, family) : name,
                .startsGroup = !node().rows.empty() && groupOf(node().rows.back().family) != groupOf(family),
                .problems = problemsOf(item)};
    if (canSwitch(catalog_, block, family)) row.isOn = isSwitchedOn(block);
    if (!inputs.empty()) row.isOpen = isOpen;
    if (declaration) summarise(row, block, *declaration);
    addRow(std::move(row), kBlockHeight);
    if (!inputs.empty()) {
      addPort({Socket::Kind::BlockIn, item}, inputs.size() == 1 ? inputs[0].property->type : ValueType::Any);
    }
    for (const PropertyDecl& property :
         declaration ? std::span(declaration->properties) : std::span<const PropertyDecl>()) {
      if (property.kind != (block.find("play") ? PropertyKind::Playable : PropertyKind::Emitter)) continue;
      const Wire::End end = addPort({Socket::Kind::EventOut, item, property.name});
      if (const auto* target = std::get_if<std::string>(propertyOf(catalog_, block, family, property.name)))
        pending_.push_back({end, *target, true});
      const GridDesc* grid =
          family == Family::Event && block.find("material") ? gridOfMaterials(effect_, block.tag) : nullptr;
      if (grid) pending_.push_back({.end = end, .name = std::string(grid->name()), .isEvent = true, .isGrid = true});
      break;
    }
    for (const Input& input : inputs) {
      // Where pixel nodes lead is in sight as soon as there is one.
      const bool isAwaited = input.socket.property == "pixelColor" && !pixelValues_.empty();
      if (isOpen || isAwaited || isWired(std::get_if<Value>(input.data))) addInput(item, input, family);
    }
  }

  /// A declaration lists its primary property first.
  void summarise(NodeRow& row, const Block& block, const BlockDecl& declaration) {
    row.help = helpOfRow(document_, block, declaration.family);
    if (isCustomModule(block)) {
      row.help += QObject::tr("\nDouble-click to open %1").arg(toQt(givenText(block, "file")));
      const std::vector<Input> inputs = inputsOf(document_, block.tag);
      if (!inputs.empty()) describe(row, inputs[0].data, *inputs[0].property);
      return;
    }
    if (declaration.family == Family::Material) {
      const Block whole = wholeMaterial(block);
      const Value& color = std::get<Value>(*propertyOf(whole, Family::Material, "color"));
      const auto* range = std::get_if<Range>(&color.form);
      return illustrate(
          row, range ? Value{Curve{.keys = {{0, range->ends[0]}, {1, range->ends[1]}}, .gradient = true}} : color,
          ValueType::Color);
    }
    if (declaration.family == Family::Drain && !block.find("material")) {
      row.summary = QObject::tr("any");
      return;
    }
    if (const Property* useWorld = block.find("useWorld"); useWorld && useWorld->data == PropertyData(true)) {
      row.summary = QObject::tr("world");
      return;
    }
    if (declaration.family == Family::Reaction) {
      QStringList products{toQt(givenText(block, "becomes")), toQt(givenText(block, "otherBecomes"))};
      products.removeAll(QString());
      products.removeDuplicates();
      row.summary = products.join(" + ");
      return;
    }
    if (declaration.family == Family::Event && block.find("play")) {
      row.summary = QObject::tr("plays %1").arg(toQt(targetOf(block)));
      return;
    }
    const auto primary = std::ranges::find_if(declaration.properties, [&](const PropertyDecl& property) {
      if (declaration.family == Family::Event)
        return (property.name == "emitter" || property.name == "signal" || property.name == "material") &&
               block.find(property.name);
      return property.kind != PropertyKind::Flag && isRelevant(catalog_, block, declaration.family, property) &&
             propertyOf(catalog_, block, declaration.family, property.name);
    });
    if (primary != declaration.properties.end())
      describe(row, propertyOf(catalog_, block, declaration.family, primary->name), *primary);
  }

  const Document& document_;
  const Catalog& catalog_;
  const EffectDesc& effect_;
  const std::set<Tag>& openRows_;
  Estimates estimates_;
  std::set<std::string> pixelValues_;
  Diagram diagram_;
  std::map<std::string, Wire::End> variables_, emitters_, grids_;
  std::vector<PendingWire> pending_;
  std::map<Tag, Tag> holders_;  ///< The parent of each nested block, which has no row of its own.
};

}  // namespace

Diagram buildDiagram(const Document& document, const std::set<Tag>& openRows) {
  return Builder(document, openRows).build();
}

}  // namespace motes::editor
