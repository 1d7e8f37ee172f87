#include <gmock/gmock.h>
#include <sys/stat.h>

#include <QTemporaryDir>
#include <fstream>

#include "files/bundle.h"
#include "files/inputs.h"
#include "files/staging.h"
#include "model/effect_file.h"
#include "modules/builtin.h"
#include "motes/host.h"

namespace motes::files {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Scratch : public testing::Test {
 protected:
  [[nodiscard]] std::string path(const std::string& name) const { return folder.path().toStdString() + '/' + name; }
  [[nodiscard]] std::string read(const std::string& name) const { return *readFile(path(name), 1 << 20); }
  void put(const std::string& name, const std::string& bytes) const {
    fs::create_directories(fs::path(path(name)).parent_path());
    std::ofstream(path(name), std::ios::binary) << bytes;
  }
  [[nodiscard]] std::vector<std::string> listing() const {
    std::vector<std::string> names;
    for (const auto& entry : fs::directory_iterator(path(""))) names.push_back(entry.path().filename().string());
    std::ranges::sort(names);
    return names;
  }
  static std::string said(const std::optional<WriteError>& error) {
    return error ? error->message() + (error->canForce ? " [can force]" : "") : "";
  }

  QTemporaryDir folder;
};

class Rule : public Scratch {
 protected:
  std::string attempt(const std::string& name) {
    return said(write({{path(name), stampedText({}, Maker::Import)}}, policy));
  }

  Policy policy{.maker = Maker::Import};
};

TEST_F(Rule, KnowsAnInputByAnyName) {
  put("art/in", "input");
  fs::create_hard_link(path("art/in"), path("hard"));
  fs::create_symlink("art/in", path("soft"));
  fs::create_directory_symlink("art", path("mirror"));
  policy = {Maker::Render, {path("soft"), path("not yet")}, true, true};
  for (const char* name : {"art/in", "./art//in", "hard", "soft", "mirror/in", "absent/../soft", "art/../not yet"})
    EXPECT_THAT(attempt(name), HasSubstr("made from it")) << name;
  EXPECT_EQ(read("art/in"), "input");
  EXPECT_THAT(listing(), ElementsAre("art", "hard", "mirror", "soft"));
}

TEST_F(Rule, ReplacesOnlyARegularFileEvenByForce) {
  policy.force = policy.makesFolders = true;
  ASSERT_EQ(mkfifo(path("pipe").c_str(), 0600), 0);
  fs::create_directory(path("folder"));
  fs::create_symlink("pipe", path("to pipe"));
  fs::create_symlink("gone", path("dangling"));
  fs::create_symlink("loop", path("loop"));
  put("locked", "x");
  fs::permissions(path("locked"), fs::perms::owner_read);
  const std::vector<std::string> before = listing();
  EXPECT_THAT(attempt("pipe"), HasSubstr("it is a pipe, not a file; choose another name"));
  EXPECT_THAT(attempt("folder"), HasSubstr("it is a folder"));
  EXPECT_THAT(attempt("to pipe"), HasSubstr("it is a link to a pipe"));
  EXPECT_THAT(attempt("dangling"), HasSubstr("a link that leads nowhere"));
  EXPECT_THAT(attempt("dangling/a"), HasSubstr("is not a folder"));
  EXPECT_THAT(attempt("loop"), HasSubstr("can't be written"));
  EXPECT_THAT(attempt("locked"), HasSubstr("read-only"));
  EXPECT_THAT(attempt("new/"), HasSubstr("folder"));
  EXPECT_EQ(listing(), before);
  EXPECT_TRUE(fs::is_fifo(path("pipe")));
}

TEST_F(Rule, ReplacesItsOwnThroughALinkAndKeepsThePermissions) {
  EffectDesc named;
  named.settings.set({"name", std::string("old")});
  put("real/a", stampedText(named, Maker::Import));
  const fs::perms permissions = fs::perms::owner_all | fs::perms::group_write;
  fs::permissions(path("real/a"), permissions);
  fs::create_symlink("real/a", path("link"));
  EXPECT_EQ(attempt("link"), "");
  EXPECT_TRUE(fs::is_symlink(path("link")));
  EXPECT_EQ(read("real/a"), stampedText({}, Maker::Import));
  EXPECT_EQ(fs::status(path("real/a")).permissions(), permissions);
}

TEST_F(Rule, TellsItsOwnFromTheEditedAndTheForeign) {
  const std::string own = stampedText({}, Maker::Import);
  std::string windows;
  for (const char c : own) windows += c == '\n' ? "\r\n" : std::string(1, c);
  for (const std::string& harmless : {own, windows, std::string()}) {
    put("a", harmless);
    EXPECT_EQ(attempt("a"), "");
  }
  for (const std::string& edited : {"// mine\n" + own, own + "// mine", own.substr(0, own.size() - 20)}) {
    put("a", edited);
    EXPECT_THAT(attempt("a"), HasSubstr("changed since the import that made it [can force]"));
    EXPECT_EQ(read("a"), edited);
  }
  put("a", stampedText({}, Maker::Bake));
  EXPECT_THAT(attempt("a"), HasSubstr("no mark of an earlier import [can force]"));

  policy.maker = Maker::Save;
  EXPECT_EQ(attempt("a"), "");
  put("a", R"({"name": "a package"})");
  EXPECT_THAT(attempt("a"), HasSubstr("isn't an effect"));
}

TEST_F(Rule, WritesAllOfASetOrNone) {
  put("b", "mine");
  EXPECT_THAT(said(write({{path("a"), "1"}, {path("b"), "2"}}, policy)), HasSubstr("/b: error"));
  EXPECT_THAT(said(write({{path("a"), "1"}, {path("./a"), "2"}}, policy)), HasSubstr("are one file"));
  EXPECT_THAT(listing(), ElementsAre("b"));

  policy.force = true;
  {
    Staging staging({path("a"), path("b"), path("never staged")}, policy);
    for (const std::size_t file : {0, 1}) std::ofstream(staging.temporary(file)) << "new";
    EXPECT_THROW(staging.commit(), WriteError);
  }
  EXPECT_THAT(listing(), ElementsAre("b"));
  EXPECT_EQ(read("b"), "mine");
}

TEST_F(Rule, KeepsAFileThatComesDuringTheWork) {
  Staging staging({path("a")}, policy);
  std::ofstream(staging.temporary(0)) << "new";
  put("a", "mine");
  EXPECT_THROW(staging.commit(), WriteError);
  EXPECT_EQ(read("a"), "mine");
}

class Exporting : public Scratch {
 protected:
  [[nodiscard]] Result<Bundle> bundleOf(const std::vector<std::string>& textures) const {
    std::string text = R"({"motes": 1, "emitters": [{"name": "a", "renderers": [{"type": "light"})";
    for (const std::string& texture : textures) text += R"(, {"type": "sprite", "texture": ")" + texture + "\"}";
    return gather(*readEffect(text + "]}]}", {}, builtinCatalog()).effect, builtinCatalog(), path("fx"));
  }
  [[nodiscard]] std::string attempt(bool force = false) const {
    return said(exportBundle(*bundleOf({"dot.png"}), path("game/fx.json"), {}, force));
  }
};

TEST_F(Exporting, KnowsWhatComesFromOutsideByPathOrByLink) {
  for (const char* name : {"fx/art/own.png", "fx-shared/a.png", "private/key"}) put(name, name);
  fs::create_symlink("../private/key", path("fx/link.png"));
  fs::create_symlink("art/own.png", path("fx/near.png"));
  const Result<Bundle> bundle = bundleOf({"art/own.png", "../fx-shared/a.png", "link.png", "near.png", "builtin:dot"});
  std::vector<std::string> outside;
  for (const Bundle::Asset& asset : bundle->assets) {
    if (asset.isOutside) outside.push_back(fs::path(asset.source).filename().string());
  }
  EXPECT_THAT(outside, ElementsAre("a.png", "key"));
  EXPECT_EQ(bundle->assets.size(), 4U);

  ASSERT_EQ(mkfifo(path("fx/pipe.png").c_str(), 0600), 0);
  EXPECT_THAT(bundleOf({"pipe.png"}).error().message(), HasSubstr("not a regular file"));
}

TEST_F(Exporting, UpdatesItsOwnCopiesUntilOneIsChanged) {
  for (const char* version : {"first", "first", "second"}) {
    put("fx/dot.png", version);
    EXPECT_THAT(attempt(), IsEmpty());
    EXPECT_EQ(read("game/dot.png"), version);
  }
  put("game/dot.png", "retouched");
  EXPECT_THAT(attempt(), HasSubstr("dot.png: error: it has been changed since the export"));
  EXPECT_EQ(read("game/dot.png"), "retouched");
  EXPECT_THAT(attempt(true), IsEmpty());
  EXPECT_EQ(read("game/dot.png"), "second");
}

TEST_F(Exporting, DoesNotAdoptAFileThatWasThereBefore) {
  put("fx/dot.png", "same");
  put("game/dot.png", "same");
  EXPECT_THAT(attempt(), IsEmpty());
  put("fx/dot.png", "new");
  EXPECT_THAT(attempt(), HasSubstr("no mark of an earlier export"));
}

using LinkedBundle = Scratch;

TEST_F(LinkedBundle, HoldsEveryLinkedFileAndItsAssets) {
  const std::string near = R"({"motes": 1, // kept
    "links": [{"name": "far", "file": "../../shared/far.json", "parameters": {"skin": "skin.png"}}]})";
  const std::string plain =
      R"({"motes": 1, /* kept */ "emitters": [{"name": "e", "renderers": [{"type": "sprite", "texture": "parts/skin.png"}]}]})";
  put("fx/parts/near.json", near);
  put("fx/plain.json", plain);
  put("fx/parts/skin.png", "skin");
  put("shared/far.json", R"({"motes": 1, "emitters": [{"name": "e", "renderers": [{"type": "sprite", "texture": ")" +
                             path("art/dot.png") + R"("}]}]})");
  put("art/dot.png", "dot");
  const EffectDesc effect = readEffect(R"({"motes": 1, "links": [{"name": "a", "file": "parts/near.json"},
    {"name": "b", "file": "plain.json", "enabled": false}]})",
                                       "", builtinCatalog())
                                .effect.value();
  EXPECT_THAT(inputsOf(effect, path("fx")), testing::Contains(path("art/dot.png")));

  const Result<Bundle> bundle = gather(effect, builtinCatalog(), path("fx"));
  ASSERT_TRUE(bundle) << bundle.error().message();
  ASSERT_EQ(said(exportBundle(*bundle, path("out/spell.json"), {})), "");
  EXPECT_EQ(read("out/plain.json"), plain);
  EXPECT_THAT(
      inputsOf(bundle->effect, path("out")),
      testing::UnorderedElementsAre(path("out/parts/near.json"), path("out/plain.json"), path("out/parts/skin.png"),
                                    path("out/parts/../assets/far.json"), path("out/assets/dot.png")));
  EXPECT_EQ(read("out/assets/dot.png"), "dot");
  EXPECT_EQ(read("fx/parts/near.json"), near);
  EXPECT_EQ(said(exportBundle(*bundle, path("out/spell.json"), {})), "") << "a second export knows its own files";
}

}  // namespace
}  // namespace motes::files
