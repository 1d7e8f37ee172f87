// The fields for a material's textures: one that may be a parameter, and a renderer's named ones.
#pragma once

#include <functional>

#include "inspector/property_row.h"

class QMenu;
class QToolButton;

namespace motes::editor {

class BlockForm;
class TextField;

/// The path that a texture property shows: its own, or the default of the parameter that it names.
std::string shownTexture(const EffectDesc& effect, const PropertyData* held);

/// Offers the effect's texture parameters, and a new one that starts as `path`. `use` is given the reference, within
/// the undo step of `mergeKey`.
void addTextureParameterMenu(QMenu& menu, Document& document, const std::string& path, const QString& mergeKey,
                             const std::function<void(const Value&)>& use);

/// A renderer's `textures`: a name and a form for each, and a button that adds one.
class NamedTextures : public QWidget {
 public:
  /// A change that suits any renderer's, so that it can be made to the others that are selected too.
  using Edit = std::function<void(Block& textures)>;

  NamedTextures(Document& document, int depth, std::function<void(const Edit&)> apply);

  /// `peers` are the `textures` of other selected renderers.
  void refresh(const Block* textures, const Peers& peers);

 private:
  struct Entry {
    QWidget* frame;
    TextField* name;
    BlockForm* form;
  };

  void addEntry();
  void append();
  void rename(std::size_t index, const std::string& name);
  void remove(std::size_t index);

  Document& document_;
  int depth_;
  std::function<void(const Edit&)> apply_;
  Block textures_;
  std::vector<Entry> entries_;
};

}  // namespace motes::editor
