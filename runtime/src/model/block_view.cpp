#include "model/block_view.h"

#include <algorithm>
#include <cassert>

namespace motes {

BlockView::BlockView(const Catalog& catalog, Family family, const Block& block, std::string pointer, std::string key)
    : catalog_(&catalog),
      declaration_(catalog.find(family, block.type)),
      block_(&block),
      pointer_(std::move(pointer)),
      key_(std::move(key)) {
  assert(declaration_);
}

std::string BlockView::pointerTo(std::string_view name) const {
  const bool isWholeSlot = declaration_->isWrittenAsPath && name == "texture" && holdsOnlyTexture(*block_);
  return isWholeSlot ? pointer_ : (pointer_ + '/').append(name);
}

const PropertyData& BlockView::data(std::string_view name) const {
  if (const Property* given = block_->find(name)) return given->data;
  const PropertyDecl* property = declaration_->find(name);
  assert(property && property->defaultValue);
  return *property->defaultValue;
}

bool BlockView::flag(std::string_view name) const { return std::get<bool>(data(name)); }

std::int64_t BlockView::integer(std::string_view name) const { return std::get<std::int64_t>(data(name)); }

const std::string& BlockView::text(std::string_view name) const { return std::get<std::string>(data(name)); }

int BlockView::choice(std::string_view name) const {
  const std::vector<std::string>& choices = declaration_->find(name)->choices;
  return static_cast<int>(std::ranges::find(choices, text(name)) - choices.begin());
}

const Value& BlockView::value(std::string_view name) const { return std::get<Value>(data(name)); }

std::array<double, 4> BlockView::parts(std::string_view name) const {
  return widen(std::get<Constant>(value(name).form), declaration_->find(name)->type);
}

std::span<const Coordinates> BlockView::points(std::string_view name) const {
  return std::get<std::vector<Coordinates>>(data(name));
}

std::span<const Property> BlockView::bindings(std::string_view name) const {
  return has(name) ? std::span(std::get<Block>(data(name)).properties) : std::span<const Property>();
}

BlockView BlockView::entry(std::string_view name, const Property& binding) const {
  return {*catalog_, declaration_->find(name)->nested, std::get<Block>(binding.data),
          pointerTo(name) + '/' + binding.name, key_ + '/' + binding.name};
}

BlockView BlockView::nested(std::string_view name) const {
  return {*catalog_, declaration_->find(name)->nested, std::get<Block>(data(name)), pointerTo(name),
          (key_ + '/').append(name)};
}

std::vector<BlockView> BlockView::list(std::string_view name) const {
  std::vector<BlockView> views;
  for (const Block& item : std::get<std::vector<Block>>(data(name))) {
    const std::string suffix = '/' + std::to_string(views.size());
    views.emplace_back(*catalog_, declaration_->find(name)->nested, item, pointerTo(name) + suffix,
                       (key_ + '/').append(name).append(suffix));
  }
  return views;
}

std::array<double, 4> widen(const Constant& constant, ValueType type) {
  std::array<double, 4> parts = constant.parts;
  if (constant.width == 1) std::fill_n(parts.begin(), std::max(widthOf(type), 1), constant.parts[0]);
  if (type == ValueType::Color && constant.width < 4) parts[3] = 1;
  return parts;
}

}  // namespace motes
