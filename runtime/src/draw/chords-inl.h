// The shape of bands, a chord to a lane. kernels.cpp includes this once for each target.
//
// The chord from a band's last control point leads nowhere. It is worked out like the rest, and never read.

using Floats = hn::CappedTag<float, 16>;
using F = hn::Vec<Floats>;
using M = hn::Mask<Floats>;
constexpr int kWidth = static_cast<int>(hn::MaxLanes(Floats()));

HWY_INLINE F splat(float value) { return hn::Set(Floats(), value); }
HWY_INLINE F load(const float* lanes) { return hn::LoadU(Floats(), lanes); }

struct V {
  F x, y, z;
};

HWY_INLINE V operator+(const V& a, const V& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
HWY_INLINE V operator-(const V& a, const V& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HWY_INLINE V operator*(const V& a, F s) { return {a.x * s, a.y * s, a.z * s}; }
HWY_INLINE F dot(const V& a, const V& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
HWY_INLINE V cross(const V& a, const V& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
HWY_INLINE V choose(M mask, const V& yes, const V& no) {
  return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.y, no.y), hn::IfThenElse(mask, yes.z, no.z)};
}

HWY_INLINE V positionAt(const Spine& spine, std::ptrdiff_t i) {
  return {load(spine.x + i), load(spine.y + i), load(spine.z + i)};
}
template <std::size_t kLength>
HWY_INLINE V load(const float (&rows)[3][kLength], int i) {
  return {load(rows[0] + i), load(rows[1] + i), load(rows[2] + i)};
}
template <std::size_t kLength>
HWY_INLINE void store(const V& value, float (&rows)[3][kLength], int i) {
  hn::Store(value.x, Floats(), rows[0] + i);
  hn::Store(value.y, Floats(), rows[1] + i);
  hn::Store(value.z, Floats(), rows[2] + i);
}

HWY_INLINE void storePiece(const V& start, const V& end, const Sight& sight, Pieces& pieces, int i) {
  const V way = end - start, eye{splat(sight.eye.x), splat(sight.eye.y), splat(sight.eye.z)};
  const V across = cross(eye - start * splat(sight.nearness), way);
  const F squared = dot(across, across);
  const F size =
      hn::IfThenElse(squared > splat(1e-20F), hn::Sqrt(squared), splat(std::numeric_limits<float>::quiet_NaN()));
  store(start, pieces.start, i);
  store(start + way * splat(0.5F), pieces.middle, i);
  hn::Store(hn::Sqrt(dot(way, way)), Floats(), pieces.length + i);
  store(across * (splat(1) / size), pieces.across, i);
}

/// Takes up to Pieces::kChords chords. One that bends is cut into `smoothing` + 1 pieces along a cubic, the nth of
/// which goes to `pieces[n]`. `counts` gets each chord's count of pieces, which is 0 at the end of a band.
HWY_NOINLINE void cutChords(const Spine spine, std::ptrdiff_t firstChord, int count, int smoothing, const Sight sight,
                            Pieces* pieces, std::int32_t* counts) {
  const float* const continues = spine.continues + firstChord;
  // These start one chord early.
  alignas(64) float headings[3][Pieces::kChords + 32], distances[Pieces::kChords + 32];
  for (int i = 0; smoothing > 0 && i < count + 2; i += kWidth) {
    const V way = positionAt(spine, firstChord + i) - positionAt(spine, firstChord + i - 1);
    const F distance = hn::Sqrt(dot(way, way));
    hn::Store(distance, Floats(), distances + i);
    store(way * (splat(1) / distance), headings, i);
  }
  const float stride = 1 / static_cast<float>(smoothing + 1);
  for (int i = 0; i < count; i += kWidth) {
    const V from = positionAt(spine, firstChord + i), to = positionAt(spine, firstChord + i + 1);
    M bends = hn::FirstN(Floats(), 0);
    V first = from, last = from;
    if (smoothing > 0) {
      // The mean of unit directions shrinks at a sharp corner, so the curve turns tightly there and never loops.
      const V heading = load(headings, i + 1);
      const V leaving =
          (choose(load(continues + i - 1) > splat(0), load(headings, i), heading) + heading) * splat(0.5F);
      const V arriving =
          (choose(load(continues + i + 1) > splat(0), load(headings, i + 2), heading) + heading) * splat(0.5F);
      const auto isBent = [&](const V& tangent)
                              HWY_ATTR { return splat(2) * dot(tangent, heading) - splat(1) < splat(kStraight); };
      bends = hn::And(hn::Or(isBent(leaving), isBent(arriving)), load(continues + i) > splat(0));
      first = leaving - heading;
      last = arriving - heading;
    }
    const hn::RebindToSigned<Floats> ints;
    hn::Store(hn::ConvertTo(ints, hn::IfThenElse(bends, splat(static_cast<float>(smoothing + 1)), load(continues + i))),
              ints, counts + i);
    const int lastPiece = hn::AllFalse(Floats(), bends) ? 0 : smoothing;
    V start = from;
    for (int piece = 0; piece <= lastPiece; ++piece) {
      V end = to;
      if (piece < lastPiece) {
        const float t = static_cast<float>(piece + 1) * stride;
        const V bulge = (first * splat(1 - t) - last * splat(t)) * (splat(t * (1 - t)) * load(distances + i + 1));
        end = choose(bends, from + (to - from) * splat(t) + bulge, to);
      }
      storePiece(start, end, sight, pieces[piece], i);
      start = end;
    }
  }
}
