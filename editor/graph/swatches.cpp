#include "graph/swatches.h"

#include <QDir>
#include <algorithm>
#include <utility>

#include "authoring/swatch.h"
#include "document/named_textures.h"
#include "document/pixel_nodes.h"

namespace motes::editor {
namespace {

constexpr int kSide = 72;

/// An effect with one renderer, and only the values that the swatch needs, so that no other edit changes it.
EffectDesc sourceOf(const EffectDesc& effect, const std::string& name) {
  const Block* reader = rendererReading(effect, name);
  Block renderer =
      reader ? *reader : Block{.type = "sprite", .properties = {{"texture", std::string("builtin:square")}}};
  renderer.set({"pixelColor", Value{ValueRef{name}}});
  NamesRead read(effect);
  read.add(renderer);
  renderer.erase("pixelColor");

  EffectDesc source{.parameters = effect.parameters};
  std::ranges::copy_if(effect.values, std::back_inserter(source.values),
                       [&](const NamedValue& named) { return read.contains(named.name); });
  if (!reader) {
    Block textures;
    for (const std::string& sampled : sampledNames(source)) {
      if (const Block* texture = findTexture(effect, sampled)) textures.set({sampled, *texture});
    }
    renderer.set({"textures", std::move(textures)});
  }
  EmitterDesc emitter{.settings = {.properties = {{"name", std::string("swatch")}}}, .renderers = {renderer}};
  for (const EmitterDesc& each : effect.emitters) {
    for (const NamedBlock& own : each.attributes) {
      if (read.contains(own.name) && std::ranges::count(emitter.attributes, own.name, &NamedBlock::name) == 0)
        emitter.attributes.push_back({own.name, {.type = own.block.type}});
    }
  }
  source.emitters.push_back(std::move(emitter));
  return source;
}

QImage draw(const EffectDesc& source, const std::string& name, const Catalog& catalog, const std::string& path) {
  // A document may hold what the reader rejects, and swatchOf can't take that.
  const EffectFile file = readEffect(writeEffect(source, catalog), path, catalog);
  if (!file.effect || std::ranges::count(file.diagnostics, Severity::Error, &Diagnostic::severity) > 0) return {};
  const Result<Image> image =
      authoring::swatchOf({ValueRef{name}}, *file.effect, catalog,
                          {.side = kSide, .renderer = file.effect->emitters[0].renderers.data(), .path = path});
  return image ? QImage(image->pixels.data(), kSide, kSide, QImage::Format_RGBA8888).copy() : QImage();
}

}  // namespace

Swatches::Swatches(const Document& document, std::function<void()> onDrawn)
    : document_(document), onDrawn_(std::move(onDrawn)) {}

QImage Swatches::of(const std::string& name) const {
  const auto found = drawn_->find(name);
  return found == drawn_->end() ? QImage() : found->second.picture;
}

void Swatches::reload() {
  mustReload_ = true;
  update();
}

void Swatches::update() {
  // A round is left to finish, or a long drag would cancel every one and show nothing.
  isStale_ = isDrawing_;
  if (isDrawing_ || (drawn_->empty() && pixelValues(document_.effect()).empty())) return;
  isDrawing_ = true;
  background_.run([this, effect = document_.effect(), catalog = &document_.catalog(),
                   path = QDir(document_.folder()).filePath("effect.json").toStdString(),
                   known = std::exchange(mustReload_, false) ? std::make_shared<const ByName>()
                                                             : drawn_](const Background::Job& job) {
    const auto fresh = std::make_shared<ByName>();
    for (const std::string& name : pixelValues(effect)) {
      if (job.isCancelled()) return;
      Swatch& swatch = (*fresh)[name];
      swatch.source = sourceOf(effect, name);
      const auto old = known->find(name);
      const bool isSame = old != known->end() && old->second.source == swatch.source;
      swatch.picture = isSame ? old->second.picture : draw(swatch.source, name, *catalog, path);
    }
    job.post([this, fresh] {
      drawn_ = fresh;
      isDrawing_ = false;
      if (isStale_) update();
      onDrawn_();
    });
  });
}

}  // namespace motes::editor
