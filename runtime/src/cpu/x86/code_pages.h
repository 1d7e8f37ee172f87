// Memory that is written once and then only executed. It is never writable and executable at the same time.
#pragma once

#include <algorithm>
#include <memory>
#include <span>

#include "cpu/machine_code.h"
#include "cpu/x86/xbyak.h"

namespace motes {

class CodePages {
 public:
  /// Null if the system refuses to execute them. It throws an Xbyak::Error if there is no memory.
  static std::shared_ptr<const CodePages> holding(std::span<const std::uint8_t> bytes) {
    auto pages = std::make_shared<CodePages>(bytes.size());
    std::ranges::copy(bytes, const_cast<std::uint8_t*>(pages->code_.getCode()));
    return pages->code_.setProtectModeRE(false) ? pages : nullptr;
  }

  /// In whole pages, so that nothing else shares the last one and loses the right to write.
  explicit CodePages(std::size_t bytes) : code_((bytes + kPage - 1) / kPage * kPage, Xbyak::DontSetProtectRWE) {}

  [[nodiscard]] Loop loopAt(std::size_t offset) const {
    return reinterpret_cast<Loop>(const_cast<std::uint8_t*>(code_.getCode() + offset));
  }

 private:
  static constexpr std::size_t kPage = Xbyak::inner::ALIGN_PAGE_SIZE;

  Xbyak::CodeArray code_;
};

}  // namespace motes
