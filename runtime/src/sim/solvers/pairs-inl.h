// The kernels of fluids and contacts. kernels.cpp includes this once for each target, inside that target's namespace.

/// A velocity that stays outside the walls for the time whose inverse is `rate`.
HWY_INLINE V stoppedByWalls(V velocity, const V& position, Columns bodies, int walls, std::size_t row, F rate,
                            F elapsed) {
  for (std::size_t first = body::kWalls; walls > 0; --walls, first += wall::kCount) {
    const V normal = loadVector(bodies, first + wall::kNormal, row);
    const F room = dot(normal, position) - wallOffset(bodies, first, row, elapsed);
    const F excess = load(bodies, first + wall::kSpeed, row) - dot(normal, velocity) - only(room > zero(), room) * rate;
    velocity = velocity + normal * only(excess > zero(), excess);
  }
  return velocity;
}

void advance(Columns bodies, std::size_t first, std::size_t end, const Advance& by) {
  const F rate = splat(1 / std::max(by.driftSeconds, by.forceSeconds));
  const F before = splat(by.elapsed), after = splat(by.elapsed + by.driftSeconds);
  for (std::size_t row = first; row < end; row += kWidth) {
    const V kick = loadVector(bodies, body::kKick, row), nudge = loadVector(bodies, body::kNudge, row);
    V position = loadVector(bodies, body::kPosition, row) + nudge;
    V velocity =
        stoppedByWalls(loadVector(bodies, body::kVelocity, row) + kick, position, bodies, by.walls, row, rate, before);
    position = outsideWalls(position + velocity * splat(by.driftSeconds), bodies, body::kWalls, by.walls, row, after);
    if (by.forceSeconds > 0) {
      velocity = velocity + loadVector(bodies, body::kAcceleration, row) * splat(by.forceSeconds);
      velocity = stoppedByWalls(velocity, position, bodies, by.walls, row, rate, after);
    }
    store(position, bodies, body::kPosition, row);
    store(velocity, bodies, body::kVelocity, row);
    store(loadVector(bodies, body::kPushed, row) + kick, bodies, body::kPushed, row);
    store(load(bodies, body::kTouched, row) + dot(kick, kick) + dot(nudge, nudge), bodies, body::kTouched, row);
    store(zeros(), bodies, body::kKick, row);
    store(zeros(), bodies, body::kNudge, row);
  }
}

/// For each mask, the lanes that it keeps. Highway's CompressStore has such a table too, but copies it at each call.
constexpr auto kKeptLanes = [] {
  std::array<std::array<std::uint8_t, kLanes>, 1U << kWidth> table{};
  for (std::size_t mask = 0; mask < table.size(); ++mask) {
    std::size_t kept = 0;
    for (std::uint8_t lane = 0; lane < kWidth; ++lane) {
      if ((mask >> lane & 1U) != 0) table[mask][kept++] = lane;
    }
  }
  return table;
}();

std::uint32_t* findNear(Columns bodies, std::uint32_t first, std::uint32_t end, const Search& search,
                        std::uint32_t* found) {
  const hn::RebindToUnsigned<Floats> words;
  const V low = splat(search.low), high = splat(search.high);
  for (std::uint32_t row = first; row < end; row += kWidth) {
    const V position = loadVector(bodies, body::kPosition, row);
    const V way = position - V{hn::Min(hn::Max(position.x, low.x), high.x), hn::Min(hn::Max(position.y, low.y), high.y),
                               hn::Min(hn::Max(position.z, low.z), high.z)};
    const F reach = (load(bodies, body::kReach, row) + splat(search.reach)) * splat(search.scale);
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(Floats(), dot(way, way) < reach * reach, bits.data());
    const unsigned mask = bits[0] & ((1U << std::min<std::size_t>(end - row, kWidth)) - 1);
    const auto lanes = hn::LoadU(hn::Rebind<std::uint8_t, Floats>(), kKeptLanes[mask].data());
    hn::StoreU(hn::PromoteTo(words, lanes) + hn::Set(words, row), words, found);
    found += std::popcount(mask);
  }
  return found;
}

/// The squared distance within which each lane has at most `most` others, to about 1%.
F nearestOnly(Columns bodies, std::size_t row, std::span<const std::uint32_t> others, std::uint32_t most,
              float* squares) {
  const V position = loadVector(bodies, body::kPosition, row);
  for (std::size_t i = 0; i < others.size(); ++i) {
    const V way = spreadVector(bodies, body::kPosition, others[i]) - position;
    const F squared = dot(way, way);
    hn::StoreU(hn::IfThenElse(squared > zero(), squared, splat(3e38F)), Floats(), squares + i * kWidth);
  }
  const F reach = load(bodies, body::kReach, row);
  F high = reach * reach * splat(16), low = high * splat(kNearestShare);
  for (int halving = 0; halving < kHalvings; ++halving) {
    const F middle = hn::Sqrt(low) * hn::Sqrt(high);
    F count = zero();
    for (std::size_t i = 0; i < others.size(); ++i)
      count = count + only(hn::LoadU(Floats(), squares + i * kWidth) < middle, splat(1));
    const M isTooMany = count > splat(static_cast<float>(most));
    high = hn::IfThenElse(isTooMany, middle, high);
    low = hn::IfThenElse(isTooMany, low, middle);
  }
  return low;
}

void kickFluid(Columns bodies, const Neighborhood& near, const FluidStep& step, float* scratch) {
  constexpr float kEdge = 1 / (kFluidRange * kFluidRange);
  const std::size_t end = near.first + near.count;
  for (std::size_t row = near.first; row < end; row += kWidth) {
    const V position = loadVector(bodies, body::kPosition, row);
    const bool isCapped = step.maxNeighbors > 0 && near.others.size() > step.maxNeighbors;
    const F limit = isCapped ? nearestOnly(bodies, row, near.others, step.maxNeighbors, scratch) : splat(3e38F);
    V force = zeros(), flow = zeros();
    F weights = zero();
    for (const std::uint32_t other : near.others) {
      const auto sum = [&](std::size_t column)
                           HWY_ATTR { return load(bodies, column, row) + spread(bodies, column, other); };
      const V way = spreadVector(bodies, body::kPosition, other) - position;
      const F squared = dot(way, way);
      const M isOther = hn::And(squared > zero(), squared < limit);
      if (isCapped && none(isOther)) continue;
      const F distance = hn::Sqrt(squared), inverse = splat(1) / distance, rest = sum(body::kDistance);
      const F u = hn::Min(rest * inverse, splat(kMostCrowding)), u2 = u * u, u6 = u2 * u2 * u2;
      const M acts = hn::And(isOther, u2 > splat(kEdge));
      const F law = u6 * u * (splat(1) - u6);
      // The push is no stiffer than a substep can follow.
      const F pull = hn::IfThenElse(law > zero(), law * sum(body::kPull),
                                    hn::Max(law * sum(body::kPush), (distance - rest) * splat(step.stiffest)));
      force = force + way * only(acts, pull * inverse);
      if (!step.hasViscosity) continue;
      const F weight = only(acts, (hn::Min(u2, splat(1)) - splat(kEdge)) * sum(body::kViscosity));
      flow = flow + (spreadVector(bodies, body::kVelocity, other) - loadVector(bodies, body::kVelocity, row)) * weight;
      weights = weights + weight;
    }
    // However thick it is, it only takes up its neighbours' velocity, and never overshoots.
    force = force + flow * (splat(1) / hn::Max(weights * splat(kViscousMargin * step.seconds), splat(1)));
    storeUpTo(atMost(force, load(bodies, body::kMaxAcceleration, row)) * splat(step.seconds), bodies, body::kKick, row,
              end);
  }
}

/// How the lanes meet one other ball.
struct Meeting {
  M touches, isImpact;
  V normal, approach;
  F overlap, closing, weight;
};

HWY_INLINE Meeting meet(Columns bodies, std::size_t row, std::uint32_t other, const ContactStep& step) {
  Meeting meeting;
  const V way = spreadVector(bodies, body::kPosition, other) - loadVector(bodies, body::kPosition, row);
  const F squared = dot(way, way), reach = load(bodies, body::kRadius, row) + spread(bodies, body::kRadius, other);
  meeting.touches = hn::And(squared > zero(), squared < reach * reach);
  const F distance = hn::Sqrt(squared);
  meeting.normal = way * only(meeting.touches, splat(1) / distance);
  meeting.overlap = only(meeting.touches, reach - distance);
  meeting.approach = loadVector(bodies, body::kVelocity, row) - spreadVector(bodies, body::kVelocity, other);
  meeting.closing = dot(meeting.approach, meeting.normal);
  meeting.weight = load(bodies, body::kWeight, row) + spread(bodies, body::kWeight, other);
  // They have only just met, and faster than they fall in two steps. Anything else is resting.
  meeting.isImpact = hn::And(meeting.closing * splat(kImpactSubsteps * step.seconds) > meeting.overlap,
                             meeting.closing > meeting.weight * splat(kImpactFall * step.wholeSeconds));
  return meeting;
}

std::uint32_t* findTouching(Columns bodies, const Neighborhood& near, std::uint32_t* found) {
  for (const std::uint32_t other : near.others) {
    bool touches = false;
    for (std::size_t row = near.first; row < near.first + near.count; row += kWidth) {
      const V way = spreadVector(bodies, body::kPosition, other) - loadVector(bodies, body::kPosition, row);
      const F squared = dot(way, way), reach = load(bodies, body::kRadius, row) + spread(bodies, body::kRadius, other);
      touches |= !none(hn::And(squared > zero(), squared < reach * reach));
    }
    *found = other;
    found += touches ? 1 : 0;
  }
  return found;
}

void countContacts(Columns bodies, const Neighborhood& near, const ContactStep& step) {
  const std::size_t end = near.first + near.count;
  for (std::size_t row = near.first; row < end; row += kWidth) {
    F impacts = zero(), contacts = zero();
    for (const std::uint32_t other : near.others) {
      const Meeting meeting = meet(bodies, row, other, step);
      impacts = impacts + only(meeting.isImpact, splat(1));
      contacts = contacts + only(meeting.touches, splat(1));
    }
    storeUpTo(splat(1) / hn::Max(impacts, splat(1)), bodies, body::kImpactShare, row, end);
    storeUpTo(splat(kRestShares) / hn::Max(contacts, splat(kFewContacts)), bodies, body::kRestShare, row, end);
  }
}

// A resting contact is a damped spring, as deep as it can give. Any more overlap is undone by moving the two apart,
// which adds no energy.
void kickContacts(Columns bodies, const Neighborhood& near, const ContactStep& step) {
  const std::size_t end = near.first + near.count;
  for (std::size_t row = near.first; row < end; row += kWidth) {
    V kick = zeros(), nudge = zeros();
    for (const std::uint32_t other : near.others) {
      const Meeting meeting = meet(bodies, row, other, step);
      const auto sum = [&](std::size_t column)
                           HWY_ATTR { return load(bodies, column, row) + spread(bodies, column, other); };
      const auto least = [&](std::size_t column)
                             HWY_ATTR { return hn::Min(load(bodies, column, row), spread(bodies, column, other)); };
      const F mine = spread(bodies, body::kMass, other) / sum(body::kMass);
      const F share = only(meeting.touches, mine) *
                      hn::IfThenElse(meeting.isImpact, least(body::kImpactShare), least(body::kRestShare));
      const F sprung = hn::IfThenZeroElse(meeting.isImpact, hn::Min(meeting.overlap, least(body::kGive)));
      const F parting = hn::IfThenElse(meeting.isImpact, meeting.closing * sum(body::kBounce),
                                       sprung * splat(kSpringiness / step.seconds));
      const F press = hn::Max(meeting.closing + parting, zero());
      kick = kick - meeting.normal * (press * share);
      nudge = nudge - meeting.normal * ((meeting.overlap - sprung) * share);
      if (!step.hasFriction) continue;
      const V slide = meeting.approach - meeting.normal * meeting.closing;
      kick = kick - atMost(slide * splat(0.5F), press * sum(body::kFriction)) * share;
    }
    storeUpTo(kick, bodies, body::kKick, row, end);
    storeUpTo(atMost(nudge, load(bodies, body::kRadius, row)), bodies, body::kNudge, row, end);
  }
}
