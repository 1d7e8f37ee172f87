#include "graph/wiring.h"

#include <QDir>
#include <algorithm>
#include <iterator>

#include "document/additions.h"
#include "document/estimates.h"
#include "document/events.h"
#include "document/links.h"
#include "document/named_textures.h"
#include "document/operations.h"
#include "document/pixel_nodes.h"
#include "graph/diagram_layout.h"
#include "graph/graph_commands.h"
#include "graph/link_commands.h"
#include "graph/pixel_entries.h"
#include "graph/sockets.h"
#include "preview/world_point.h"
#include "theme/theme.h"
#include "widgets/add_entries.h"
#include "widgets/value_conversion.h"

namespace motes::editor {
namespace {

using Edit = std::function<void(EffectDesc&)>;

/// So that a new node's port, and not its corner, is where the wire was dropped.
constexpr QPointF kToInput(0, Node::kHeaderHeight / 2), kToOutput(Node::kValueWidth, Node::kHeaderHeight / 2);

/// Calls `then` with one of the block's inputs. With a `source`, those that can't take it say why.
void chooseInput(const Spot& spot, Tag block, const std::optional<Socket>& source,
                 const std::function<void(const Socket&)>& then) {
  std::vector<PaletteEntry> entries, refused;
  for (const Input& input : inputsOf(spot.document(), block)) {
    const QString reason = source ? whyNotConnect(spot.document(), *source, input.socket) : QString();
    const QIcon icon = reason.isEmpty() ? theme::icon("chevron-right", typeColor(input.property->type))
                                        : theme::icon("close", theme::kDisabledText);
    (reason.isEmpty() ? entries : refused)
        .push_back({input.title, wordFor(input.property->type), reason.isEmpty() ? toQt(input.property->help) : reason,
                    icon, [then, socket = input.socket] { then(socket); }});
  }
  if (entries.size() == 1) return entries[0].run();
  entries.insert(entries.end(), refused.begin(), refused.end());
  showPalette(spot, QObject::tr("Which property?"), std::move(entries));
}

/// `setTarget` gives the new event its target, and may add an emitter for that.
void addEvent(const Spot& spot, Tag emitter, const std::function<void(EffectDesc&, const Socket&)>& setTarget) {
  showPalette(spot, QObject::tr("When?"), triggerEntries(spot.document().catalog(), [=](const std::string& trigger) {
                const Tag tag = spot.document().newTag();
                spot.model->edit(QObject::tr("Add event"), [&](EffectDesc& effect) {
                  addBlock(effect, emitter, Family::Event, {.properties = {{"on", trigger}}, .tag = tag});
                  setTarget(effect, {Socket::Kind::EventOut, Item::block(tag), "emitter"});
                });
                spot.document().select(Item::block(tag));
              }));
}

void offerEmitter(const Spot& spot, const Socket& event) {
  const auto addChild = [spot](EffectDesc& effect, const Socket& parent) {
    const std::string name = addSubEmitter(effect);
    savePosition(effect.editor.emitters, name, spot.position - kToInput);
    setEventProperty(*findBlock(effect, parent.item.tag), "emitter", name);
  };
  if (event.property.empty()) return addEvent(spot, event.item.tag, addChild);
  const auto create = [=] {
    spot.model->edit(QObject::tr("Add emitter"), [&](EffectDesc& effect) { addChild(effect, event); });
  };
  const auto cut = [=] { spot.model->disconnectWire(event); };
  const QString createHelp = QObject::tr("Spawns into a new sub-emitter here.");
  const QString cutHelp = QObject::tr("An event that is left with nothing to do goes too.");
  std::vector<PaletteEntry> entries{{QObject::tr("New emitter"), {}, createHelp, theme::icon("add"), create}};
  if (locationOf(spot.document().effect(), event.item.tag).family == Family::Event) {
    const OnLinked play = [event](EffectDesc& effect, const std::string& name) {
      if (Block* block = findBlock(effect, event.item.tag)) setEventProperty(*block, "play", name);
    };
    const auto createPlayed = [=] {
      spot.model->edit(QObject::tr("Add emitter"), [&](EffectDesc& effect) {
        const std::string name = addPlayedEmitter(effect);
        savePosition(effect.editor.emitters, name, spot.position - kToInput);
        play(effect, name);
      });
    };
    entries.push_back({QObject::tr("Play a new emitter"),
                       {},
                       QObject::tr("Starts a run of it here, on a clock of its own."),
                       theme::icon("play", theme::kLink),
                       createPlayed});
    Spot shifted = spot;
    shifted.position -= kToInput;
    entries.push_back(linkEntry(shifted, play));
  }
  entries.push_back({QObject::tr("Disconnect"), {}, cutHelp, theme::icon("close"), cut});
  showPalette(spot, QObject::tr("Spawn into, or play…"), std::move(entries));
}

/// An entry that gives this effect a parameter like the linked file's, and feeds that from it.
PaletteEntry passOnEntry(const Spot& spot, const Socket& input, const std::shared_ptr<const LinkedFile>& file) {
  return {QObject::tr("Parameter"), QObject::tr("Value nodes"),
          QObject::tr("Lets the game, or a variant, set it on this effect."), theme::icon("parameter"), [=] {
            spot.model->edit(QObject::tr("Add parameter"), [&](EffectDesc& effect) {
              const std::string name =
                  passOnParameter(effect, spot.document().folder(), input.item.tag, *file, boundParameter(input));
              if (!name.empty()) savePosition(effect.editor.parameters, name, spot.position);
            });
          }};
}

PaletteEntry pointEntry(const Spot& spot, const Constant& place, const Feed& feed) {
  const auto makePoint = [feed](EffectDesc& effect, const Value& reference) {
    effect.parameters.back().block.type = "point";
    feed(effect, reference);
  };
  PaletteEntry entry = parameterEntry(spot, "target", place, makePoint);
  entry.title = QObject::tr("Point in the world");
  entry.help = QObject::tr("A parameter for a place that the game sets, such as an enemy's. It can follow a bone.");
  return entry;
}

/// Nodes that feed the input, and start out with its present value.
void offerSources(const Spot& spot, const Socket& input) {
  const EffectDesc& effect = spot.document().effect();
  const PropertyDecl property = declarationAt(spot.document(), input);
  const Value present = valueAt(spot.document(), input);
  const EmitterDesc* emitter = findEmitter(effect, input.item.tag);
  const std::string wanted = variableNameFor(effect, emitter ? emitter->settings.tag : 0, property.name);
  BlockLocation location{.family = Family::Module};
  const Block* block = findBlock(effect, input.item.tag, &location);
  const auto feed = [input](EffectDesc& edited, const Value& reference) { setValueAt(edited, input, reference); };
  Spot shifted = spot;
  shifted.position -= kToOutput;

  std::vector<PaletteEntry> entries;
  if (!boundParameter(input).empty()) {
    entries.push_back(passOnEntry(shifted, input, spot.document().linkedFile(*block)));
    if (property.kind != PropertyKind::Varying) return entries[0].run();
  } else if (const Constant defaultValue = constantFor(effect, present, property); defaultValue.width != 2) {
    entries.push_back(parameterEntry(shifted, wanted, defaultValue, feed));
    if (property.type == ValueType::Vec3 && property.unitName == "m")
      entries.push_back(pointEntry(shifted, pointInWorld(spot.document(), widen(defaultValue, ValueType::Vec3)), feed));
  }
  for (const Form form : formsFor(property.type)) {
    const Value value =
        form == formOf(present) ? present : converted(effect, present, form, property, readsParticle(location.family));
    entries.push_back(valueEntry(shifted, wanted, value, feed));
  }
  if (input.item.kind == Item::Kind::Value || input.property == "pixelColor" || location.family == Family::Slot) {
    const Value* user = findValue(effect, input.item.name);
    const bool isPixelNode = user && pixelNodeOf(effect, *user);
    std::vector<PaletteEntry> pixel =
        pixelEntries(shifted, isPixelNode ? Estimates(effect).typeOf(present) : property.type, feed);
    std::ranges::move(
        pixel, std::inserter(entries, isPixelNode || input.property == "pixelColor" ? entries.begin() : entries.end()));
  }
  showPalette(spot, QObject::tr("Feed it from…"), std::move(entries));
}

void offerUsers(const Spot& spot, const Socket& output) {
  const EffectDesc& effect = spot.document().effect();
  Spot shifted = spot;
  shifted.position -= kToInput;
  std::vector<PaletteEntry> entries;
  for (const Form form : {Form::Math, Form::Formula, Form::Range, Form::Noise}) {
    Value value = converted(effect, referenceTo(effect, output), form, {.type = ValueType::Any}, true);
    if (auto* range = std::get_if<Range>(&value.form)) range->ends[0] = numberValue(0);
    if (auto* noise = std::get_if<Noise>(&value.form)) noise->ends[0] = numberValue(0);
    entries.push_back(valueEntry(shifted, {}, value));
  }
  std::ranges::move(pixelEntriesReading(shifted, referenceTo(effect, output)), std::back_inserter(entries));
  showPalette(spot, QObject::tr("Pass it to…"), std::move(entries));
}

}  // namespace

// Types are not the whole story: a spawner can't read a particle's age, say. The compiler has the last word.
QString whyItWouldBreak(const Document& document, const Edit& change) {
  const auto load = [&](const EffectDesc& effect) {
    return authoring::compile(effect, document.catalog(),
                              QDir(document.folder()).filePath("effect.json").toStdString());
  };
  EffectDesc trial = document.effect();
  change(trial);
  shareTextures(trial);
  const Result<Effect> after = load(trial);
  if (after || !load(document.effect())) return {};
  const std::vector<Diagnostic>& found = after.error().diagnostics;
  const auto error = std::ranges::find(found, Severity::Error, &Diagnostic::severity);
  return error == found.end() ? QString() : sentenceFor(*error) + '.';
}

void dropWire(const Spot& spot, Socket from, Socket to, const std::optional<Socket>& taken) {
  GraphModel& model = *spot.model;
  const QString mismatch = whyNotConnect(model.document(), from, to);
  if (!mismatch.isEmpty()) return emit model.refused(mismatch);
  if (to.isOutput()) std::swap(from, to);
  if (to.kind == Socket::Kind::BlockIn) {
    return chooseInput(spot, to.item.tag, from, [=](const Socket& input) { dropWire(spot, from, input, taken); });
  }
  if (from.isEvent() && from.property.empty()) {
    return addEvent(spot, from.item.tag,
                    [to](EffectDesc& effect, const Socket& event) { connectSockets(effect, event, to); });
  }
  const Edit change = [&](EffectDesc& effect) {
    if (taken) disconnectSocket(spot.document(), effect, *taken);
    connectSockets(effect, from, to);
  };
  if (const QString reason = whyItWouldBreak(model.document(), change); !reason.isEmpty())
    return emit model.refused(reason);
  model.edit(QObject::tr("Connect"), change);
}

void dropWireOnNothing(const Spot& spot, const Socket& socket) {
  switch (socket.kind) {
    case Socket::Kind::ValueOut: return offerUsers(spot, socket);
    case Socket::Kind::ValueIn: return offerSources(spot, socket);
    case Socket::Kind::BlockIn:
      return chooseInput(spot, socket.item.tag, {}, [spot](const Socket& input) { offerSources(spot, input); });
    case Socket::Kind::EventOut: return offerEmitter(spot, socket);
    case Socket::Kind::EmitterIn:
      emit spot.model->refused(QObject::tr("Drop this on the emitter, or the event, that should lead to it."));
  }
}

}  // namespace motes::editor
