#include "draw/material_variants.h"

#include <algorithm>
#include <bit>

#include "base/hashing.h"

namespace motes::draw {

std::span<const MaterialVariants::Member> MaterialVariants::group(const MaterialVariation& variation,
                                                                  std::span<Instance* const> instances) {
  members_.clear();
  for (const Instance* instance : instances) {
    std::uint64_t key = 0;
    for (const MaterialVariation::Texture& texture : variation.textures)
      key = combine(key, hashText(instance->texture(texture.parameter)));
    members_.push_back({key, members_.size()});
  }
  for (const Statement& statement : variation.numbers.statements) {
    if (statement.op != Op::Uniform) continue;
    for (Member& member : members_)
      member.key =
          combine(member.key, std::bit_cast<std::uint32_t>(instances[member.index]->uniforms[statement.immediate]));
  }
  std::ranges::sort(members_, {}, [](const Member& member) { return std::pair(member.key, member.index); });
  return members_;
}

void MaterialVariants::apply(const MaterialVariation& variation, const Instance& instance, Material& copy) {
  for (const MaterialVariation::Texture& texture : variation.textures)
    MaterialVariation::setTexture(copy, texture, instance.texture(texture.parameter));
  scratch_.resize(variation.numbers.statements.size());
  variation.setNumbers(copy, instance.uniforms, scratch_);
}

}  // namespace motes::draw
