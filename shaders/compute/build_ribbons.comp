// From sorted control points to bands, as in draw/ribbon_builder.cpp. One thread takes each strand.

// Each is a draw::ControlPoint, which has the rows of a RibbonPoint.
layout(std430, binding = kParticlesBinding) buffer ControlPoints { vec4 controlPoints[]; };
// A strand's name, the control point's order within it, and the control point's index.
layout(std430, binding = kInputsBinding) buffer Links { uint links[]; };
layout(std430, binding = kSpareBinding) buffer Points { vec4 points[]; };

#define FIRST_POINT ARGUMENT(6)
#define SMOOTHING ARGUMENT(7)
#define FACES_CAMERA (ARGUMENT(8) != 0u)
#define MAX_GAP FLOAT(ARGUMENT(9))
#define TILE_LENGTH FLOAT(ARGUMENT(10))
#define MOST_POINTS ARGUMENT(11)  // That the renderer's table can hold.
#define HAS_FIXED_TILES (ARGUMENT(12) != 0u)

#define NAME(link) WIDE(links, 4u * (link))
#define CONTROL_POINT(link) links[4u * (link) + 3u]

vec3 controlPosition(uint link) { return controlPoints[CONTROL_POINT(link) * kPointRows].xyz; }
vec3 pointPosition(uint point) { return points[point * kPointRows].xyz; }

vec3 unitOr(vec3 v, vec3 fallback) {
  float square = dot(v, v);
  return square > 1e-20 ? v * inversesqrt(square) : fallback;
}

// Leaves the strand's distinct control points, as far as its tail, in its first links. Gives their end.
uint traceSpine(uint first, uint count) {
  uint end = first;
  for (uint link = first; link < count && NAME(link) == NAME(first); ++link) {
    uint control = CONTROL_POINT(link) * kPointRows;
    float life = controlPoints[control + kSurfaceRow].z;
    bool isPastTail = life > 1.0, isDistinct = end == first && !isPastTail;
    float along = HAS_FIXED_TILES ? controlPoints[control + kPointRows - 1u].w : 0.0;
    if (end > first) {
      vec3 last = controlPosition(end - 1u), position = controlPoints[control].xyz;
      float lastAlong = controlPoints[CONTROL_POINT(end - 1u) * kPointRows].w;
      along -= kTilePeriod * round((along - lastAlong) / kTilePeriod);
      if (isPastTail) {
        float lastLife = controlPoints[CONTROL_POINT(end - 1u) * kPointRows + kSurfaceRow].z;
        float kept = (1.0 - lastLife) / (life - lastLife);
        position = last + (position - last) * kept;
        along = lastAlong + (along - lastAlong) * kept;
        controlPoints[control].xyz = position;
        controlPoints[control + kSurfaceRow].z = 1.0;
      }
      isDistinct = dot(position - last, position - last) > kLeastGap * kLeastGap;
    }
    if (isDistinct) {
      controlPoints[control].w = along;
      CONTROL_POINT(end) = control / kPointRows;
      ++end;
    }
    if (isPastTail) break;
  }
  return end;
}

void writePoint(uint point, uint from, uint to, float t, vec3 bulge) {
  for (uint row = 0u; row < kPointRows; ++row) {
    vec4 start = controlPoints[CONTROL_POINT(from) * kPointRows + row];
    vec4 mixed = start + (controlPoints[CONTROL_POINT(to) * kPointRows + row] - start) * t;
    // The control point's `strand`, in the last row, is cleared.
    points[point * kPointRows + row] =
        row == 0u ? mixed + vec4(bulge, 0) : row == kPointRows - 1u ? vec4(mixed.xy, 0, 0) : mixed;
  }
}

vec3 heading(uint link) { return unitOr(controlPosition(link + 1u) - controlPosition(link), vec3(0)); }

// Writes the links' control points, and more points on a cubic wherever they bend. Gives the points' end.
uint writePoints(uint first, uint end, uint point) {
  vec3 chord = heading(first), leaving = chord;
  for (uint link = first; link + 1u < end; ++link) {
    vec3 nextChord = link + 2u < end ? heading(link + 1u) : chord, arriving = (chord + nextChord) * 0.5;
    bool bends = 2.0 * min(dot(leaving, chord), dot(arriving, chord)) - 1.0 < kStraight;
    float span = distance(controlPosition(link), controlPosition(link + 1u));
    for (uint k = 0u; k <= (bends ? SMOOTHING : 0u); ++k) {
      float t = float(k) / float(SMOOTHING + 1u);
      writePoint(point++, link, link + 1u, t,
                 ((leaving - chord) * (1.0 - t) - (arriving - chord) * t) * (t * (1.0 - t) * span));
    }
    chord = nextChord;
    leaving = arriving;
  }
  writePoint(point, end - 1u, end - 1u, 0.0, vec3(0));
  return point + 1u;
}

vec3 across(uint point, vec3 fallback) {
  vec3 toEye = uIsOrthographic ? unrotate(vec3(0, 0, 1)) : uEye - pointPosition(point);
  toEye *= sign(determinant(mat3(uView)));  // As Sight in draw/ribbon_builder.cpp.
  return unitOr(cross(toEye, pointPosition(point + 1u) - pointPosition(point)), fallback);
}

void addSegment(uint point) {
  uint index;
  if (point + 1u >= MOST_POINTS || !takeIndex(kRecordCount, index)) return;
  vec3 middle = (pointPosition(point) + pointPosition(point + 1u)) * 0.5;
  records[index * ROWS] = WORD(vec4(middle, LIST_MATERIAL));
  records[index * ROWS + 1u] = WORD(vec4(1, 1, 0, point));
  records[index * ROWS + 2u] = WORD(points[point * kPointRows + kColorRow]);
  if (IS_SORTED) items[index] = itemOf(depthOf(middle) - SORT_BIAS, point, 0u, index);
}

void addBand(uint firstLink, uint endLink) {
  uint first = FIRST_POINT + firstLink * (SMOOTHING + 1u), end = writePoints(firstLink, endLink, first);
  float whole = TILE_LENGTH, along = 0.0;
  for (uint point = first; TILE_LENGTH == 0.0 && point + 1u < end; ++point)
    whole += distance(pointPosition(point), pointPosition(point + 1u));
  vec3 before = across(first, unrotate(vec3(1, 0, 0)));
  for (uint point = first; point < end; ++point) {
    if (!HAS_FIXED_TILES) points[point * kPointRows].w = along / whole;
    vec3 after = before;
    if (point + 1u < end) {
      along += distance(pointPosition(point), pointPosition(point + 1u));
      after = across(point, before);
      addSegment(point);
    }
    if (dot(before, after) < 2.0 / (kLongestMitre * kLongestMitre) - 1.0) after = -after;
    uint side = point * kPointRows + kSideRow;
    if (FACES_CAMERA) points[side].xyz = (before + after) * (points[side].x / (1.0 + dot(before, after)));
    before = after;
  }
}

void main() {
  uint count = counts[kControlPointCount];
  FOR_EACH(strand, count) {
    if (strand > 0u && NAME(strand - 1u) == NAME(strand)) continue;
    uint last = traceSpine(strand, count);
    for (uint first = strand, next; first + 1u < last; first = next) {
      next = first + 1u;
      while (next < last && distance(controlPosition(next - 1u), controlPosition(next)) <= MAX_GAP) ++next;
      if (next - first >= 2u) addBand(first, next);
    }
  }
}
