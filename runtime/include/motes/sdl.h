// Drawing with SDL_Renderer, from SDL 2.0.18 on. It is all in this header, so link only Motes::runtime and SDL.
#pragma once

#include <SDL.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "motes/screen.h"
#include "motes/triangles.h"
#include "motes/world.h"

namespace motes::sdl {

/// Draws into the current target and viewport. Destroy it before the SDL_Renderer, and make it anew after
/// SDL_RENDER_DEVICE_RESET.
class Renderer {
 public:
  explicit Renderer(SDL_Renderer* renderer, TriangleOptions options = {})
      : renderer_(renderer),
        builder_(fitted(renderer, std::move(options))),
        atlas_(makeTexture(renderer, builder_.atlasSide())) {
    SDL_SetTextureScaleMode(atlas_.get(), SDL_ScaleModeLinear);
  }

  /// These give false if the world had no memory to extract, or if SDL refused something: see SDL_GetError.
  bool draw(World& world, const Camera& camera, const TriangleScene& scene = {}) {
    return world.extract(camera, list_) && draw(list_, scene);
  }
  bool draw(World& world, Handle instance, const Camera& camera, const TriangleScene& scene = {}) {
    return world.extract(camera, list_, instance) && draw(list_, scene);
  }
  bool draw(const DrawList& list, const TriangleScene& scene = {}) {
    // With a logical size, pictures must still be baked for the screen's own pixels.
    Vec2 scale;
    SDL_RenderGetScale(renderer_, &scale.x, &scale.y);
    SDL_RenderSetScale(renderer_, 1, 1);
    SDL_Rect viewport{};
    SDL_RenderGetViewport(renderer_, &viewport);
    const Vec2 size{static_cast<float>(viewport.w), static_cast<float>(viewport.h)};
    const bool isDrawn = atlas_ && submit(builder_.build(list, size, scene));
    SDL_RenderSetScale(renderer_, scale.x, scale.y);
    return isDrawn;
  }

  /// For `prepare`, `reload` and `diagnostics`.
  [[nodiscard]] TriangleBuilder& builder() { return builder_; }

 private:
  struct DestroyTexture {
    void operator()(SDL_Texture* texture) const { SDL_DestroyTexture(texture); }
  };
  using Texture = std::unique_ptr<SDL_Texture, DestroyTexture>;

  static Texture makeTexture(SDL_Renderer* renderer, int side) {
    return Texture(SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, side, side));
  }

  static SDL_BlendMode modeOf(TriangleBlend blend) {
    constexpr SDL_BlendFactor kOne = SDL_BLENDFACTOR_ONE, kRest = SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA;
    constexpr SDL_BlendOperation kAdd = SDL_BLENDOPERATION_ADD;
    switch (blend) {
      case TriangleBlend::Multiply: return SDL_BLENDMODE_MUL;
      case TriangleBlend::Alpha: return SDL_BLENDMODE_BLEND;
      case TriangleBlend::Add: return SDL_BLENDMODE_ADD;
      case TriangleBlend::Subtract:
        return SDL_ComposeCustomBlendMode(kOne, kOne, SDL_BLENDOPERATION_REV_SUBTRACT, SDL_BLENDFACTOR_ZERO, kOne,
                                          SDL_BLENDOPERATION_REV_SUBTRACT);
      default: return SDL_ComposeCustomBlendMode(kOne, kRest, kAdd, kOne, kRest, kAdd);
    }
  }

  /// SDL's software renderer has no custom blend modes.
  static TriangleOptions fitted(SDL_Renderer* renderer, TriangleOptions options) {
    if (SDL_SetTextureBlendMode(makeTexture(renderer, 1).get(), modeOf(TriangleBlend::Premultiplied)) != 0)
      options.premultiplied = false;
    if (SDL_RendererInfo info; SDL_GetRendererInfo(renderer, &info) == 0 && info.max_texture_width > 0)
      options.atlasSide = (std::min)({options.atlasSide, info.max_texture_width, info.max_texture_height});
    return options;
  }

  bool submit(const Triangles& triangles) {
    static_assert(sizeof(TriangleVertex) == sizeof(SDL_Vertex));
    bool isDrawn = true;
    for (const AtlasUpdate& update : triangles.updates) {
      const SDL_Rect area{update.x, update.y, update.width, update.height};
      isDrawn &= SDL_UpdateTexture(atlas_.get(), &area, update.texels, builder_.atlasSide() * 4) == 0;
    }
    for (const TriangleBatch& batch : triangles.batches) {
      isDrawn &=
          SDL_SetTextureBlendMode(atlas_.get(), modeOf(batch.blend)) == 0 &&
          SDL_RenderGeometry(renderer_, atlas_.get(), reinterpret_cast<const SDL_Vertex*>(triangles.vertices.data()),
                             static_cast<int>(triangles.vertices.size()),
                             reinterpret_cast<const int*>(&triangles.indices[batch.firstIndex]),
                             static_cast<int>(batch.indexCount)) == 0;
    }
    return isDrawn;
  }

  SDL_Renderer* renderer_;
  TriangleBuilder builder_;
  Texture atlas_;
  DrawList list_;
};

}  // namespace motes::sdl
