// From bands of control points to the records that draw them. kernels.cpp includes this once for each target.

/// A point is a whole number of these.
using Parts = hn::CappedTag<float, 8>;
constexpr int kPart = static_cast<int>(hn::MaxLanes(Parts())), kPointFloats = sizeof(RibbonPoint) / sizeof(float);
/// Records are fetched this far ahead of being written, since they are read back at once.
constexpr int kAhead = 24;

HWY_INLINE auto partOf(const ControlPoint& control, int at) {
  return hn::LoadU(Parts(), reinterpret_cast<const float*>(&control) + at);
}

HWY_INLINE void copy(const ControlPoint& control, RibbonPoint& point) {
  HWY_UNROLL(6)
  for (int at = 0; at < kPointFloats; at += kPart)
    hn::StoreU(partOf(control, at), Parts(), reinterpret_cast<float*>(&point) + at);
}

HWY_INLINE void mix(const ControlPoint& from, const ControlPoint& to, float fraction, RibbonPoint& point) {
  HWY_UNROLL(6)
  for (int at = 0; at < kPointFloats; at += kPart) {
    const auto start = partOf(from, at);
    hn::StoreU(start + (partOf(to, at) - start) * hn::Set(Parts(), fraction), Parts(),
               reinterpret_cast<float*>(&point) + at);
  }
}

HWY_INLINE Vec3 vectorAt(const Pieces::Row (&rows)[3], int i) { return {rows[0][i], rows[1][i], rows[2][i]}; }

/// Sets a side across the strand as the camera sees it, mitred between the pieces before and after.
HWY_INLINE void mitre(RibbonPoint& point, Vec3 before, Vec3 after, float cosine) {
  point.side = (before + after) * (point.side.x / (1 + cosine));
}

void writeBands(const Spine& spine, const BandStyle& style, Pieces* pieces, BandOutput& output) {
  // Copies, which the compiler knows that no store can change.
  const bool facesCamera = style.facesCamera, measures = !style.hasFixedTiles;
  const float material = style.material, stride = 1 / static_cast<float>(style.smoothing + 1);
  auto [point, segment, frame] = output;
  RibbonPoint* bandStart = point;
  float distance = 0;
  Vec3 before;
  for (std::size_t first = 0; first < spine.size; first += Pieces::kChords) {
    const auto chords = static_cast<int>(std::min(Pieces::kChords, spine.size - first));
    alignas(64) std::array<std::int32_t, Pieces::kChords> counts;
    cutChords(spine, static_cast<std::ptrdiff_t>(first), chords, style.smoothing, style.sight, pieces, counts.data());
    const ControlPoint* const* const controls = spine.points + first;
    for (int chord = 0; chord < chords; ++chord) {
      copy(*controls[chord], *point);
      const int count = counts[chord];
      if (HWY_UNLIKELY(count == 0)) {
        point->unused[0] = point->unused[1] = 0;
        if (facesCamera) mitre(*point, before, before, dot(before, before));
        if (measures) point->along = distance;
        ++point;
        ++frame;
        const float scale = 1 / (style.tileLength > 0 ? style.tileLength : distance);
        for (; measures && bandStart < point; ++bandStart) bandStart->along *= scale;
        bandStart = point;
        distance = 0;
        continue;
      }
      if (HWY_UNLIKELY(point == bandStart)) {
        before = vectorAt(pieces->across, chord);
        if (std::isnan(before.x)) before = style.sight.right;
      }
      const Pieces* piece = pieces;
      for (int done = 0;;) {
        prefetch(point + kAhead);
        prefetch(&point[kAhead].frame);
        prefetch(segment + kAhead);
        point->unused[0] = point->unused[1] = 0;
        if (measures) point->along = distance;
        distance += piece->length[chord];
        *segment++ = {vectorAt(piece->middle, chord), material, 1, 1, 0, frame++, point->color};
        if (facesCamera) {
          Vec3 after = vectorAt(piece->across, chord);
          float cosine = dot(before, after);
          if (HWY_UNLIKELY(!(cosine >= 2 / (kLongestMitre * kLongestMitre) - 1))) {
            // At a hairpin the band folds over. Keeping to the same edge stops it from twisting through nothing.
            after = std::isnan(after.x) ? before : after * -1;
            cosine = dot(before, after);
          }
          mitre(*point, before, after, cosine);
          before = after;
        }
        ++point;
        if (++done == count) break;
        mix(*controls[chord], *controls[chord + 1], static_cast<float>(done) * stride, *point);
        point->position = vectorAt((++piece)->start, chord);
      }
    }
  }
  output = {point, segment, frame};
}
