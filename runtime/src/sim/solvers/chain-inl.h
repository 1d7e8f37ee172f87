// One substep of chains, a lane for each. kernels.cpp includes this once for each target, inside that target's
// namespace.

/// Some lanes of the table, by the particle's index in its chain.
struct Chains {
  Columns links;
  std::size_t lane, particles;

  [[nodiscard]] HWY_INLINE F at(std::size_t column, std::size_t i) const {
    return load(links, column, i * kLanes + lane);
  }
  [[nodiscard]] HWY_INLINE V vector(std::size_t column, std::size_t i) const {
    return loadVector(links, column, i * kLanes + lane);
  }
  template <class Value>
  HWY_INLINE void set(std::size_t column, std::size_t i, const Value& value) const {
    store(value, links, column, i * kLanes + lane);
  }
  [[nodiscard]] HWY_INLINE M isLinked(std::size_t i) const { return at(link::kLength, i) > zero(); }
  [[nodiscard]] HWY_INLINE M isFree(std::size_t i) const { return at(link::kInverseMass, i) > zero(); }
  /// How a column changes along the link that ends at i.
  [[nodiscard]] HWY_INLINE V across(std::size_t column, std::size_t i) const {
    return only(isLinked(i), vector(column, i) - vector(column, i - 1));
  }
};

/// Damping, grip and outside forces, and the motion that follows.
void predict(const Chains& chains, F seconds) {
  V behind = zeros(), way = zeros();
  for (std::size_t i = 0; i < chains.particles; ++i) {
    // Each link's drag on its two ends is shared by their masses, which keeps the momentum.
    const F own = chains.at(link::kInverseMass, i), both = own + chains.at(link::kInverseMass, i + 1);
    const V ahead =
        chains.across(link::kVelocity, i + 1) * only(both > zero(), chains.at(link::kDamping, i + 1) / both);
    const V next = chains.across(link::kPosition, i + 1), tangent = way + next;
    const V position = chains.vector(link::kPosition, i);
    V velocity = chains.vector(link::kVelocity, i);
    const F squared = dot(tangent, tangent);
    const V sideways = velocity - tangent * only(squared > zero(), dot(velocity, tangent) / squared);
    const V change =
        chains.vector(link::kAcceleration, i) * seconds + (ahead - behind) * own - sideways * chains.at(link::kGrip, i);
    velocity = velocity + only(chains.isFree(i), change);
    chains.set(link::kPrevious, i, position);
    chains.set(link::kPosition, i, position + velocity * seconds);
    behind = ahead;
    way = next;
  }
}

/// Moves each particle down the slope of the chain's squared curvature.
void straighten(const Chains& chains) {
  const V lean = chains.vector(link::kLean, 0);
  V way = chains.across(link::kPosition, 1), before = zeros();
  V bend = only(hn::And(dot(lean, lean) > zero(), chains.isLinked(1)), way - lean) * chains.at(link::kStraighten, 0);
  for (std::size_t i = 0; i < chains.particles; ++i) {
    V after = zeros();
    if (i + 2 < chains.particles) {
      const V next = chains.across(link::kPosition, i + 2);
      after = only(chains.isLinked(i + 2), next - way) * chains.at(link::kStraighten, i + 1);
      way = next;
    }
    chains.set(link::kPosition, i,
               chains.vector(link::kPosition, i) + only(chains.isFree(i), bend + bend - before - after));
    before = bend;
    bend = after;
  }
}

/// Finds the tensions that give every link its length at once. A link shares a particle only with the two beside it,
/// so the system is tridiagonal. With both ends held, this is inverse kinematics by damped least squares.
void keepLengths(const Chains& chains) {
  // Keeps a straight chain with both ends held from having no solution.
  constexpr float kGive = 1e-5F;
  V last = zeros();
  F pivot = splat(1), carried = zero();
  for (std::size_t i = 1; i < chains.particles; ++i) {
    const V way = chains.across(link::kPosition, i);
    const F size = length(way), before = chains.at(link::kInverseMass, i - 1), own = chains.at(link::kInverseMass, i);
    const M acts = hn::And(size > zero(), before + own > zero());
    const V heading = way * only(acts, splat(1) / size);
    const F coupling = zero() - before * dot(last, heading), upper = coupling / pivot;
    pivot = hn::IfThenElse(acts, (before + own) * splat(1 + kGive) + chains.at(link::kCompliance, i) - coupling * upper,
                           splat(1));
    carried = only(acts, (size - chains.at(link::kLength, i) - coupling * carried) / pivot);
    chains.set(link::kHeading, i, heading);
    chains.set(link::kUpper, i - 1, upper);
    chains.set(link::kTension, i, carried);
    chains.set(link::kFullTension, i, only(acts, size / hn::Max(before, own)));
    last = heading;
  }
  chains.set(link::kUpper, chains.particles - 1, zero());
  F tension = zero(), load = chains.at(link::kLoad, 0);
  V onward = zeros();
  for (std::size_t i = chains.particles; i-- > 0;) {
    V back = zeros();
    if (i > 0) {
      tension = chains.at(link::kTension, i) - chains.at(link::kUpper, i) * tension;
      const F full = chains.at(link::kFullTension, i);
      const F share = only(full > zero(), hn::Abs(tension) / full);
      load = hn::IfThenElse(share > load, share, load);
      back = chains.vector(link::kHeading, i) * only(full > zero(), tension);
    }
    chains.set(link::kPosition, i,
               chains.vector(link::kPosition, i) + (onward - back) * chains.at(link::kInverseMass, i));
    onward = back;
  }
  chains.set(link::kLoad, 0, load);
}

void keepOutside(const Chains& chains, int walls, F rate, F elapsed) {
  for (std::size_t i = 0; i < chains.particles && walls > 0; ++i) {
    const V position = chains.vector(link::kPosition, i);
    const V out =
        only(chains.isFree(i),
             outsideWalls(position, chains.links, link::kWalls, walls, i * kLanes + chains.lane, elapsed) - position);
    chains.set(link::kPosition, i, position + out);
    chains.set(link::kStopped, i, chains.vector(link::kStopped, i) + out * rate);
  }
}

void stepChains(Columns links, std::size_t count, std::size_t particles, int walls, float seconds, float elapsed) {
  const F rate = splat(1 / seconds);
  for (std::size_t lane = 0; lane < count; lane += kWidth) {
    const Chains chains{links, lane, particles};
    predict(chains, splat(seconds));
    straighten(chains);
    keepOutside(chains, walls, rate, splat(elapsed));
    keepLengths(chains);
    keepOutside(chains, walls, rate, splat(elapsed));
    for (std::size_t i = 0; i < particles; ++i)
      chains.set(link::kVelocity, i, (chains.vector(link::kPosition, i) - chains.vector(link::kPrevious, i)) * rate);
  }
}
