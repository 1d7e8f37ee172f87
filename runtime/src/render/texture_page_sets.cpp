#include "render/texture_page_sets.h"

#include <algorithm>
#include <bit>

namespace motes::render {

bool PageSet::add(int page) {
  const auto slot = std::ranges::find_if(pages, [page](int held) { return held == page || held == 0; });
  if (slot != pages.end()) *slot = page;
  return slot != pages.end();
}

bool PageSet::add(const PageSet& other) {
  PageSet both = *this;
  for (const int page : other.pages) {
    if (page == 0) break;
    if (!both.add(page)) return false;
  }
  *this = both;
  return true;
}

void PageSets::clear() {
  materials_.clear();
  all_ = {};
  converts_ = false;
  oneServesAll_ = true;
}

bool PageSets::need(int page, bool converts) {
  converts_ = converts_ || converts;
  if (!all_.add(page)) oneServesAll_ = false;
  return materials_.back().set.add(page);
}

void PageSets::markNotReady() { oneServesAll_ = materials_.back().isReady = false; }

SamplingFeatures PageSets::features() const {
  const auto pages = static_cast<std::size_t>(std::ranges::find(all_.pages, 0) - all_.pages.begin());
  return {std::bit_ceil(pages), converts_};
}

SpriteRun PageSets::firstRun(std::span<const Sprite> sprites, PageSet& set) const {
  set = oneServesAll_ ? all_ : PageSet{};
  if (oneServesAll_) return {static_cast<std::uint32_t>(sprites.size())};
  SpriteRun run;
  for (const Needs* last = nullptr; run.count < sprites.size(); ++run.count) {
    const Needs& needs = materials_[static_cast<std::size_t>(sprites[run.count].material)];
    if (&needs == last) continue;
    if (!last) run.isReady = needs.isReady;
    if (needs.isReady != run.isReady || (run.isReady && !set.add(needs.set))) break;
    last = &needs;
  }
  return run;
}

}  // namespace motes::render
