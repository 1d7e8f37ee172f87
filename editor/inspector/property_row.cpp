#include "inspector/property_row.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QToolButton>
#include <algorithm>
#include <cmath>

#include "document/additions.h"
#include "document/grids.h"
#include "document/links.h"
#include "document/operations.h"
#include "inspector/mixed_fields.h"
#include "inspector/problem_label.h"
#include "inspector/texture_fields.h"
#include "inspector/value_editor.h"
#include "library/linking.h"
#include "library/module_entries.h"
#include "theme/theme.h"
#include "widgets/asset_picker.h"
#include "widgets/code_field.h"
#include "widgets/controls.h"
#include "widgets/grid_entries.h"
#include "widgets/quantities.h"
#include "widgets/value_conversion.h"

namespace motes::editor {
namespace {

std::string textOf(const PropertyData* held) {
  const auto* text = std::get_if<std::string>(held);
  return text ? *text : std::string();
}

/// Whether this kind's field can't show "none", so that an unset property gets a "Not set" button instead.
bool needsSetting(PropertyKind kind) {
  using enum PropertyKind;
  return kind == Flag || kind == Integer || kind == Fixed || kind == Varying || kind == Points;
}

/// What an optional property starts with.
PropertyData firstData(const PropertyDecl& property) {
  if (property.kind == PropertyKind::Flag) return true;
  if (property.kind == PropertyKind::Points) {
    return std::vector<Coordinates>(static_cast<std::size_t>(std::max(property.min, 1.0)));
  }
  if (property.name.starts_with("gradient")) {
    return Value{Curve{.keys = {{0, {Constant{{0, 0, 0, 1}, 4, true}}}, {1, {Constant{{1, 1, 1, 1}, 4, true}}}},
                       .gradient = true}};
  }
  if (property.name == "pixelColor") return Value{Formula{"color"}};
  const auto limited = [&](double number) { return std::clamp(number, property.min, property.max); };
  const double low = limited(property.sliderMin), high = limited(property.sliderMax);
  // A slider that starts at 1 or above counts things such as links, so its geometric middle suits: 2 to 32 gives 8.
  const double usual = low >= 1 ? std::round(std::sqrt(low * high)) : std::max(low, std::min(1.0, high));
  const double number = property.name == "min" ? low : usual;
  if (property.kind == PropertyKind::Integer) return static_cast<std::int64_t>(number);
  switch (property.type) {
    case ValueType::Vec2: return Value{Constant{{low, high}, 2}};
    case ValueType::Vec3: return vectorValue({limited(0), limited(1), limited(0)});
    case ValueType::Color: return Value{Constant{{1, 1, 1, 1}, 4, true}};
    default: return numberValue(number);
  }
}

/// What it means to leave an optional name out.
QString wordForNone(const PropertyDecl& property, Tag block, const EffectDesc& effect) {
  const Family family = locationOf(effect, block).family;
  if (property.kind == PropertyKind::Grid) return PropertyRow::tr("The first");
  if (family == Family::Drain) return PropertyRow::tr("Any");
  const bool isProduct = family == Family::Reaction && property.kind == PropertyKind::Material;
  return isProduct ? PropertyRow::tr("Unchanged") : PropertyRow::tr("None");
}

QString helpOf(const PropertyDecl& property) {
  QStringList facts;
  if (!property.unitName.empty()) facts << PropertyRow::tr("In %1.").arg(toQt(property.unitName));
  if (property.defaultValue && !property.isRequired) {
    const QString defaultValue = summaryOf(*property.defaultValue, property);
    if (!defaultValue.isEmpty()) facts << PropertyRow::tr("The default is %1.").arg(defaultValue);
  }
  return QString("<b>%1</b><br>%2<div style='color:%3'>%4</div>")
      .arg(titleOf(property.name).toHtmlEscaped(), helpText(toQt(property.help)).toHtmlEscaped(),
           theme::kDimText.name(), facts.join(' ').toHtmlEscaped());
}

}  // namespace

PropertyRow::PropertyRow(Document& document, BlockAddress address, const PropertyDecl& property, int depth)
    : document_(&document),
      address_(address),
      property_(property),
      target_(address, property),
      depth_(depth),
      problems_(new ProblemLabel) {
  setObjectName(toQt(property.name));
  makeColumn(this, theme::kGap)->addWidget(problems_);
}

void PropertyRow::refresh(const Block& block, Family family, const Peers& peers) {
  block_ = block.tag;
  target_.refresh(document_->catalog(), block, peers);
  const PropertyData* held = target_.holders()[0].held;
  const bool isSet = held || !needsSetting(property_.kind);
  takesTextureParameter_ = takesTextureParameter(*document_->catalog().find(family, block.type), property_);
  if (!row_ || isSet != isSet_) build(isSet);
  update_(held);
  using enum PropertyKind;
  const PropertyKind kind = property_.kind;
  if (kind == Code || kind == Points || kind == File || kind == List ||
      (kind == Bindings && property_.nested == Family::Slot))
    row_->showMixedNote(isSet && target_.isMixed());
  const bool isChanged = target_.isMixed() || (held && property_.defaultValue != *held);
  canReset_ = property_.isRequired || (family == Family::Grid && property_.name == "name")
                  ? isChanged && property_.name != "name" && property_.kind != PropertyKind::File
                  : std::ranges::any_of(target_.holders(), &PropertyTarget::Holder::isGiven);
  row_->setChanged(isChanged, canReset_);
  problems_->showProblems(*document_, [&](const Problem& problem) {
    return problem.item == Item::block(block_) && problem.property == property_.name;
  });
}

void PropertyRow::focusField() {
  if (row_) row_->focusField();
}

void PropertyRow::build(bool isSet) {
  isSet_ = isSet;
  retire(row_);
  const bool isValue = property_.kind == PropertyKind::Fixed || property_.kind == PropertyKind::Varying;
  if (isSet && isValue) {
    update_ = buildValue();
  } else if (property_.kind == PropertyKind::Bindings && property_.nested == Family::Slot) {
    row_ = new FormRow(titleOf(property_.name), depth_);
    update_ = buildNamedTextures();
  } else {
    row_ = new FormRow(titleOf(property_.name), depth_);
    switch (property_.kind) {
      case PropertyKind::Flag: update_ = isSet ? buildFlag() : buildUnset(); break;
      case PropertyKind::Integer: update_ = isSet ? buildInteger() : buildUnset(); break;
      case PropertyKind::Points: update_ = isSet ? buildPoints() : buildUnset(); break;
      case PropertyKind::Choice:
      case PropertyKind::Grid:
      case PropertyKind::Material:
      case PropertyKind::Playable:
      case PropertyKind::Emitter: update_ = buildChoice(); break;
      case PropertyKind::Text: update_ = namesAttribute() ? buildChoice() : buildText(); break;
      case PropertyKind::Painting: update_ = buildPainting(); break;
      case PropertyKind::Code: update_ = buildCode(); break;
      case PropertyKind::Texture:
      case PropertyKind::Vectors:
      case PropertyKind::Mesh: update_ = buildAsset(); break;
      case PropertyKind::File: update_ = buildFile(); break;
      case PropertyKind::Bindings: update_ = buildLinkBindings(); break;
      case PropertyKind::Nested: update_ = property_.nested == Family::Slot ? buildSlot() : buildNested(); break;
      case PropertyKind::List: update_ = buildBlocks(); break;
      default: update_ = buildUnset();
    }
  }
  row_->setToolTip(helpOf(property_));
  row_->setMenu(
      [this](QMenu& menu) {
        if (takesTextureParameter_) addTextureParameters(menu);
        const QString text = isOptional() ? tr("Clear") : tr("Reset to the default");
        menu.addAction(theme::icon("reset"), text, this, &PropertyRow::reset)->setEnabled(canReset_);
      },
      takesTextureParameter_ || (isSet && property_.kind == PropertyKind::Varying));
  connect(row_, &FormRow::resetWanted, this, &PropertyRow::reset);
  static_cast<QVBoxLayout*>(layout())->insertWidget(0, row_);
  row_->show();
}

QString PropertyRow::mergeKey() const {
  return QString(isBinding() ? "binding %1 " : "property %1 ").arg(address_.tag) + objectName();
}

void PropertyRow::replaceEach(const PropertyTarget::NewData& newData) {
  if (!document_) return;
  target_.change(*document_, mergeKey(), newData);
  document_->endGesture();
}

void PropertyRow::replace(const std::optional<PropertyData>& held) {
  replaceEach([&](std::size_t) { return held; });
}

void PropertyRow::replaceText(const std::string& text) {
  const bool isAbsent =
      text.empty() && !property_.isRequired && textOf(isOptional() ? nullptr : &*property_.defaultValue).empty();
  replace(isAbsent ? std::nullopt : std::optional<PropertyData>(text));
}

void PropertyRow::reset() { replace(property_.isRequired ? property_.defaultValue : std::nullopt); }

bool PropertyRow::namesAttribute() const { return property_.name == "attribute"; }

PropertyRow::Updater PropertyRow::buildValue() {
  const BlockLocation location = locationOf(document_->effect(), address_.tag);
  const Tag emitter = location.emitter >= 0 ? document_->effect().emitters[location.emitter].settings.tag : 0;
  auto* editor = new ValueEditor(titleOf(property_.name), property_,
                                 {.document = document_,
                                  .emitter = emitter,
                                  .isOfParticle = readsParticle(location.family),
                                  .mergeKey = mergeKey(),
                                  .isLiteralOnly = location.grid >= 0 || location.family == Family::Parameter,
                                  .block = address_.tag,
                                  .property = property_.name},
                                 depth_);
  row_ = editor;
  connect(editor, &ValueEditor::edited, this, [this, editor](const Value& value) {
    if (!document_) return;
    target_.change(*document_, mergeKey(),
                   [&](std::size_t index) { return index == 0 ? value : editor->others()[index - 1]; });
  });
  connect(editor, &ValueEditor::finished, document_, &Document::endGesture);
  return [this, editor](const PropertyData* held) {
    std::vector<Value> others;
    for (const PropertyTarget::Holder& other : std::span(target_.holders()).subspan(1)) {
      const auto* value = std::get_if<Value>(other.held);
      others.push_back(value ? *value : noValue());
    }
    editor->setValue(std::get<Value>(*held), std::move(others));
  };
}

PropertyRow::Updater PropertyRow::buildFlag() {
  auto* box = new QCheckBox;
  box->setFixedHeight(theme::kRowHeight);
  row_->setWidgets(box);
  connect(box, &QCheckBox::clicked, this, [this](bool isOn) {
    replaceEach([&](std::size_t index) {
      const PropertyDecl& own = *target_.holders()[index].property;
      return !own.isRequired && own.defaultValue == PropertyData(isOn) ? std::nullopt
                                                                       : std::optional<PropertyData>(isOn);
    });
  });
  return [this, box](const PropertyData* held) { showState(*box, std::get<bool>(*held), target_.isMixed()); };
}

PropertyRow::Updater PropertyRow::buildInteger() {
  auto* field = new NumberField(numberRules(property_));
  row_->setWidgets(field);
  connect(field, &NumberField::edited, this, [this, field](double number) {
    if (!document_) return;
    target_.change(*document_, mergeKey(), [&](std::size_t index) {
      return static_cast<std::int64_t>(index == 0 ? number : field->others()[index - 1]);
    });
  });
  connect(field, &NumberField::finished, document_, &Document::endGesture);
  return [this, field](const PropertyData* held) {
    std::vector<double> others;
    for (const PropertyTarget::Holder& other : std::span(target_.holders()).subspan(1))
      others.push_back(other.held ? static_cast<double>(std::get<std::int64_t>(*other.held)) : std::nan(""));
    field->setValue(static_cast<double>(std::get<std::int64_t>(*held)), std::move(others));
  };
}

PropertyRow::Updater PropertyRow::buildChoice() {
  QComboBox* box = makeComboBox();
  row_->setWidgets(box);
  connect(box, &QComboBox::activated, this, [this, box] { replaceText(box->currentData().toString().toStdString()); });
  return [this, box](const PropertyData* held) {
    std::vector<std::string> names = property_.choices;
    const EffectDesc& effect = document_->effect();
    const GridDesc* grid = property_.kind == PropertyKind::Material ? gridOfMaterials(effect, address_.tag) : nullptr;
    if (property_.kind == PropertyKind::Emitter || property_.kind == PropertyKind::Playable) {
      for (const EmitterDesc& emitter : effect.emitters) names.emplace_back(emitter.name());
      if (property_.kind == PropertyKind::Playable) {
        for (const Block& link : effect.links) names.emplace_back(linkName(link));
      }
    } else if (property_.kind == PropertyKind::Grid) {
      for (const GridDesc& each : effect.grids) names.emplace_back(each.name());
    } else if (grid) {
      names = materialNames(*grid);
    } else if (const EmitterDesc* emitter = namesAttribute() ? findEmitter(effect, address_.tag) : nullptr) {
      for (const NamedBlock& attribute : emitter->attributes) names.push_back(attribute.name);
    }
    if (isOptional()) names.emplace(names.begin());
    if (std::ranges::count(names, textOf(held)) == 0) names.push_back(textOf(held));
    const std::vector<Block> materials = grid ? materialsOf(*grid) : std::vector<Block>();
    box->clear();
    for (const std::string& name : names) {
      const QString title = property_.kind == PropertyKind::Choice ? titleOf(name) : toQt(name);
      box->addItem(name.empty() ? wordForNone(property_, block_, effect) : title, toQt(name));
      const std::optional<CellMaterial> material = findMaterial(materials, name);
      if (material) box->setItemIcon(box->count() - 1, materialIcon(materials[static_cast<std::size_t>(*material)]));
    }
    showChoice(*box, toQt(textOf(held)), target_.isMixed());
  };
}

PropertyRow::Updater PropertyRow::buildText() {
  auto* field = new TextField;
  row_->setWidgets(field);
  const QString none = !isOptional() ? QString() : (property_.name == "id" ? tr("Automatic") : tr("None"));
  if (property_.name == "name" && !nameOfBlock(document_->effect(), block_).empty()) {
    field->setCheck([this](const QString& name) {
      if (document_ && findGrid(document_->effect(), block_))
        return toQt(whyNotGridName(document_->effect(), block_, name.toStdString()));
      return document_ ? toQt(whyNotEmitterName(document_->effect(), name.toStdString())) : QString();
    });
  }
  connect(field, &TextField::committed, this, [this](const QString& text) { replaceText(text.toStdString()); });
  return [this, field, none](const PropertyData* held) {
    field->setPlaceholderText(target_.isMixed() ? mixedText() : none);
    field->setCommitted(target_.isMixed() ? QString() : toQt(textOf(held)));
  };
}

PropertyRow::Updater PropertyRow::buildPainting() {
  auto* line = new QWidget;
  auto* summary = new QLabel;
  summary->setProperty("dim", true);
  QToolButton* clear = makeTextButton("trash", tr("Clear"), "clear");
  QHBoxLayout* layout = makeRow(line, theme::kGap);
  layout->addWidget(summary, 1);
  layout->addWidget(clear);
  row_->setWidgets(line);
  connect(clear, &QToolButton::clicked, this, &PropertyRow::reset);
  return [summary, clear](const PropertyData* held) {
    summary->setText(held ? formatBytes(std::get<std::string>(*held).size()) : tr("Nothing yet"));
    clear->setVisible(held != nullptr);
  };
}

PropertyRow::Updater PropertyRow::buildCode() {
  auto* field = new CodeField;
  row_->setWidgets(nullptr, field);
  connect(field, &CodeField::committed, this, [this](const QString& text) { replaceText(text.toStdString()); });
  return [field](const PropertyData* held) { field->setCommitted(toQt(textOf(held))); };
}

PropertyRow::Updater PropertyRow::buildAsset() {
  const bool mayBeNone = isOptional() || (!property_.isRequired && textOf(&*property_.defaultValue).empty());
  const AssetKind kind = property_.kind == PropertyKind::Mesh      ? AssetKind::Mesh
                         : property_.kind == PropertyKind::Vectors ? AssetKind::VectorField
                                                                   : AssetKind::Texture;
  auto* picker = new AssetPicker(kind, mayBeNone);
  QLabel* source = makeHint({});
  row_->setWidgets(picker, source);
  connect(picker, &AssetPicker::picked, this, [this](const QString& asset) {
    if (document_) replaceText(document_->assetPath(asset));
  });
  connect(document_, &Document::assetsChanged, picker, &AssetPicker::reload);
  return [this, picker, source](const PropertyData* held) {
    const auto* reference = std::get_if<Value>(held);
    if (reference) source->setText(tr("Set by the parameter %1").arg(summaryOf(*reference)));
    source->setVisible(reference != nullptr);
    texture_ = shownTexture(document_->effect(), held);
    picker->setFolder(document_->path().isEmpty() ? QString() : document_->folder());
    picker->setAsset(document_->assetFile(texture_));
    picker->setMixed(target_.isMixed());
  };
}

PropertyRow::Updater PropertyRow::buildFile() {
  auto* line = new QWidget;
  QToolButton* choose = makeTextButton("link", {}, "chooseFile");
  QToolButton* open = makeIconButton("open", tr("Open the file in a tab"), "openFile");
  choose->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  choose->setAutoRaise(false);
  QHBoxLayout* layout = makeRow(line, 2);
  layout->addWidget(choose, 1);
  layout->addWidget(open);
  row_->setWidgets(line);
  connect(choose, &QToolButton::clicked, this, [this, choose] {
    if (locationOf(document_->effect(), block_).family == Family::Module) {
      const auto use = [this](const std::string& path) { replace(path); };
      return showPopup(new SearchPalette(tr("Which module?"), moduleEntries(*document_, this, use)), choose);
    }
    const auto use = [this](const QString& file) {
      if (const auto path = document_ ? pathForLink(*document_, file) : std::nullopt) replace(*path);
    };
    showPopup(new SearchPalette(tr("Which effect?"), linkEntries(*document_, this, use)), choose);
  });
  connect(open, &QToolButton::clicked, this, [this] {
    if (const Block* link = document_->find(block_)) emit document_->openRequested(document_->linkedFile(*link)->path);
  });
  return [choose](const PropertyData* held) {
    choose->setText(toQt(textOf(held)).section('/', -1).replace("&", "&&"));
    choose->setToolTip("<qt>" + toQt(textOf(held)).toHtmlEscaped());
  };
}

void PropertyRow::addTextureParameters(QMenu& menu) {
  addTextureParameterMenu(menu, *document_, texture_, mergeKey(), [row = QPointer(this)](const Value& reference) {
    if (row) row->replace(reference);
  });
}

PropertyRow::Updater PropertyRow::buildUnset() {
  QToolButton* set = makeTextButton("add", tr("Not set"), "set");
  set->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  row_->setWidgets(set);
  connect(set, &QToolButton::clicked, this, [this] {
    // Those that have it keep theirs.
    replaceEach([&](std::size_t index) {
      const PropertyData* held = target_.holders()[index].held;
      return held ? *held : firstData(property_);
    });
    focusField();
  });
  return [this, set](const PropertyData*) { set->setText(' ' + (target_.isMixed() ? mixedText() : tr("Not set"))); };
}

}  // namespace motes::editor
