// Puts the text of a compute shader together.
#pragma once

#include <string>
#include <string_view>

#include "gl/compute/layout.h"
#include "motes/types.h"

namespace motes::gl {

class KernelText {
 public:
  /// It starts with the version, a define for each constant that kernels share with C++, and kernel.glsl.
  explicit KernelText(std::uint32_t groupThreads = layout::kGroup);

  KernelText& add(std::string_view piece);
  KernelText& define(std::string_view name, std::string_view text = {});
  KernelText& defineIf(bool condition, std::string_view name) { return condition ? define(name) : *this; }
  KernelText& defineWord(std::string_view name, std::uint32_t word);
  KernelText& defineBool(std::string_view name, bool truth) { return define(name, truth ? "true" : "false"); }
  KernelText& defineVector(std::string_view name, Vec3 vector);

  operator const std::string&() const { return text_; }

 private:
  std::string text_;
};

}  // namespace motes::gl
