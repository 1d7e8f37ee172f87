// Ready-made value nodes for a pixel's colour. Each is a formula of a known shape, so the file needs nothing new.
#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "document/blocks.h"

namespace motes::editor {

struct PixelRecipe {
  struct Input {
    const char* title;
    const char* initial;  ///< As it stands in the formula. Null for one that takes a curve or a gradient.
  };

  const char* title;
  const char* name;  ///< Of a new node.
  const char* help;
  const char* pattern;          ///< A formula in which A to E stand for the inputs, and T for a texture's name.
  std::vector<Input> inputs{};  ///< The chief one is first.
};

std::span<const PixelRecipe> pixelRecipes();

/// A value that has a recipe's shape.
struct PixelNode {
  const PixelRecipe* recipe = nullptr;
  std::vector<Value> inputs{};  ///< Constants, references and formulas.
  std::string texture{};        ///< The member of `textures` that it reads, if any.

  [[nodiscard]] Value formula() const;
};

/// With its inputs as they start. A texture gets a free name.
PixelNode newPixelNode(const EffectDesc& effect, const PixelRecipe& recipe);
std::optional<PixelNode> pixelNodeOf(const EffectDesc& effect, const Value& value);
/// Each input that a formula can't hold, such as a curve, becomes a value node of its own, named after the node's.
void makeNodesOfInputs(EffectDesc& effect, const std::string& name, PixelNode& node);
/// Within Document::edit. It gives false if the named value has no such input.
bool setPixelInput(EffectDesc& effect, const std::string& name, int index, const Value& input);

/// The named values that vary by pixel, or that a `pixelColor` reads.
std::set<std::string> pixelValues(const EffectDesc& effect);

}  // namespace motes::editor
