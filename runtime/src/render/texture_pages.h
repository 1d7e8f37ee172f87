// The bookkeeping of texture pages, for any graphics API. texture_sheet.h says what a page is.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

#include "render/texture_packer.h"
#include "render/texture_sheet.h"

namespace motes::render {

/// Each renderer derives from it, to add its API's texture.
struct Page {
  int id = 0;  ///< From 1. Once the page is freed, another may take it.
  int width = 0, height = 0;
  std::optional<PagePacker> packer{};  ///< If sheets share it.
};

/// A sheet's room in a page. The page is freed with the last of them.
class StoredSheet {
 public:
  StoredSheet(std::shared_ptr<Page> page, const SheetLayout& layout, int x, int y)
      : page_(std::move(page)), layout_(layout), place_{page_->id, page_->width, page_->height, x, y} {}
  ~StoredSheet() {
    if (page_ && page_->packer) page_->packer->remove(place_.x, place_.y);
  }
  StoredSheet(StoredSheet&&) noexcept = default;
  StoredSheet& operator=(StoredSheet&&) = delete;

  [[nodiscard]] int page() const { return place_.page; }
  /// Whether the shader has more to do than to repeat or pixelate it: see TextureFlag.
  [[nodiscard]] bool needsConverting() const { return layout_.flags >= kStraightAlpha; }
  [[nodiscard]] TextureDescriptor descriptor(const Sampling& sampling) const {
    return descriptorOf(layout_, place_, sampling);
  }

 private:
  std::shared_ptr<Page> page_;
  SheetLayout layout_;
  SheetPlace place_;
};

/// Gives out the pages' ids, and finds a page by its id. It keeps none of them alive.
template <class ApiPage>
class PageTable {
 public:
  std::shared_ptr<ApiPage> add(int width, int height) {
    auto slot = std::ranges::find_if(pages_, [](const auto& page) { return page.expired(); });
    if (slot == pages_.end()) slot = pages_.emplace(slot);
    auto page = std::make_shared<ApiPage>();
    page->id = static_cast<int>(slot - pages_.begin()) + 1;
    page->width = width;
    page->height = height;
    *slot = page;
    return page;
  }

  /// Null for an id of 0, and for a page that has been freed.
  [[nodiscard]] std::shared_ptr<ApiPage> find(int id) const { return id == 0 ? nullptr : pages_[id - 1].lock(); }
  /// No page has a higher id.
  [[nodiscard]] int lastId() const { return static_cast<int>(pages_.size()); }

 private:
  std::vector<std::weak_ptr<ApiPage>> pages_;
};

}  // namespace motes::render
