// The way in to what the public classes hide from games. The editor and the tests use it too.
#pragma once

#include "motes/draw_list.h"
#include "motes/effect.h"

namespace motes {

struct Internal {
  static Effect effect(std::shared_ptr<const CompiledEffect> compiled) { return Effect(std::move(compiled)); }
  /// Never null: an empty effect gives a blank one.
  static const std::shared_ptr<const CompiledEffect>& compiled(const Effect& effect) { return effect.compiled(); }
  static DrawListData& data(DrawList& list) { return *list.data_; }
  static const DrawListData& data(const DrawList& list) { return *list.data_; }
};

}  // namespace motes
