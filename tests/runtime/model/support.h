// Short ways to read a part of an effect.
#pragma once

#include <gmock/gmock.h>

#include <string>

#include "model/effect_file.h"
#include "modules/builtin.h"

namespace motes::test {

inline EffectFile read(std::string_view text) { return readEffect(text, "fx.json", builtinCatalog()); }
inline std::string write(const EffectDesc& effect) { return writeEffect(effect, builtinCatalog()); }
inline std::string messages(std::string_view text) { return Error{read(text).diagnostics}.message(); }

inline std::string withTop(const std::string& keys) { return R"({"motes": 1, )" + keys + "}"; }
inline std::string withEmitter(const std::string& keys) {
  return withTop(R"("emitters": [{"name": "a", )" + keys + "}]");
}
inline std::string withInitial(const std::string& keys) { return withEmitter(R"("initial": {)" + keys + "}"); }

/// Expects just one diagnostic: an error at that pointer whose cause has those words.
inline void expectError(const std::string& text, const std::string& pointer, const std::string& words) {
  SCOPED_TRACE(text.substr(0, 300));
  const std::vector<Diagnostic> found = read(text).diagnostics;
  ASSERT_EQ(found.size(), 1U) << Error{found}.message();
  EXPECT_EQ(found[0].severity, Severity::Error);
  EXPECT_EQ(found[0].file, "fx.json");
  EXPECT_EQ(found[0].pointer, pointer);
  EXPECT_THAT(found[0].cause, testing::HasSubstr(words));
}

}  // namespace motes::test
