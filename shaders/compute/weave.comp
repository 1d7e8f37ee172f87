// From sorted knots to bands, as in draw/strands.cpp. One thread takes each strand.

// A knot is six rows, as a RibbonPoint is.
layout(std430, binding = kParticlesBinding) buffer Knots { vec4 knots[]; };
// A strand's name, the knot's order within it, and the knot's place.
layout(std430, binding = kInputsBinding) buffer Links { uint links[]; };
layout(std430, binding = kSpareBinding) buffer Points { vec4 points[]; };

#define FIRST_POINT ARGUMENT(6)
#define SMOOTHING ARGUMENT(7)
#define FACES_CAMERA (ARGUMENT(8) != 0u)
#define MAX_GAP FLOAT(ARGUMENT(9))
#define TILE_LENGTH FLOAT(ARGUMENT(10))
#define MOST_POINTS ARGUMENT(11)  // That a texture buffer can show.

const uint kRows = 6u, kSideRow = 1u, kColorRow = 2u, kSurfaceRow = 3u;
const float kLeastGap = 1e-4, kStraight = 0.996, kLongestMitre = 2.0;

#define NAME(link) WIDE(links, 4u * (link))
#define KNOT(link) links[4u * (link) + 3u]

vec3 knotPlace(uint link) { return knots[KNOT(link) * kRows].xyz; }
vec3 pointPlace(uint point) { return points[point * kRows].xyz; }

vec3 unitOr(vec3 v, vec3 fallback) {
  float square = dot(v, v);
  return square > 1e-20 ? v * inversesqrt(square) : fallback;
}

// Leaves the strand's distinct knots, as far as its tail, in its first links. Gives their end.
uint traceSpine(uint first, uint count) {
  uint end = first;
  for (uint link = first; link < count && NAME(link) == NAME(first); ++link) {
    uint knot = KNOT(link) * kRows;
    float life = knots[knot + kSurfaceRow].z;
    bool isPastTail = life > 1.0, isDistinct = end == first && !isPastTail;
    if (end > first) {
      vec3 last = knotPlace(end - 1u), place = knots[knot].xyz;
      if (isPastTail) {
        float lastLife = knots[KNOT(end - 1u) * kRows + kSurfaceRow].z;
        place = last + (place - last) * ((1.0 - lastLife) / (life - lastLife));
        knots[knot].xyz = place;
        knots[knot + kSurfaceRow].z = 1.0;
      }
      isDistinct = dot(place - last, place - last) > kLeastGap * kLeastGap;
    }
    if (isDistinct) {
      KNOT(end) = knot / kRows;
      ++end;
    }
    if (isPastTail) break;
  }
  return end;
}

void writePoint(uint point, uint from, uint to, float t, vec3 bulge) {
  for (uint row = 0u; row < kRows; ++row) {
    vec4 start = knots[KNOT(from) * kRows + row], mixed = start + (knots[KNOT(to) * kRows + row] - start) * t;
    points[point * kRows + row] = row == 0u ? vec4(mixed.xyz + bulge, 0) : row == kRows - 1u ? vec4(mixed.xy, 0, 0) : mixed;
  }
}

vec3 heading(uint link) { return unitOr(knotPlace(link + 1u) - knotPlace(link), vec3(0)); }

// Writes the links' knots, and more points on a cubic wherever they bend. Gives the points' end.
uint writePoints(uint first, uint end, uint point) {
  vec3 chord = heading(first), leaving = chord;
  for (uint link = first; link + 1u < end; ++link) {
    vec3 nextChord = link + 2u < end ? heading(link + 1u) : chord, arriving = (chord + nextChord) * 0.5;
    bool bends = 2.0 * min(dot(leaving, chord), dot(arriving, chord)) - 1.0 < kStraight;
    float span = distance(knotPlace(link), knotPlace(link + 1u));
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
  vec3 toEye = uIsOrthographic ? unrotate(vec3(0, 0, 1)) : uEye - pointPlace(point);
  toEye *= sign(determinant(mat3(uView)));  // As Sight in draw/strands.cpp.
  return unitOr(cross(toEye, pointPlace(point + 1u) - pointPlace(point)), fallback);
}

void addSegment(uint point) {
  uint place;
  if (point + 1u >= MOST_POINTS || !takePlace(kRecordCount, place)) return;
  vec3 middle = (pointPlace(point) + pointPlace(point + 1u)) * 0.5;
  records[place * ROWS] = WORD(vec4(middle, LIST_MATERIAL));
  records[place * ROWS + 1u] = WORD(vec4(1, 1, 0, point));
  records[place * ROWS + 2u] = WORD(points[point * kRows + kColorRow]);
  if (IS_SORTED) items[place] = itemOf(depthOf(middle) - SORT_BIAS, point, 0u, place);
}

void addBand(uint firstLink, uint endLink) {
  uint first = FIRST_POINT + firstLink * (SMOOTHING + 1u), end = writePoints(firstLink, endLink, first);
  float whole = TILE_LENGTH, along = 0.0;
  for (uint point = first; TILE_LENGTH == 0.0 && point + 1u < end; ++point)
    whole += distance(pointPlace(point), pointPlace(point + 1u));
  vec3 before = across(first, unrotate(vec3(1, 0, 0)));
  for (uint point = first; point < end; ++point) {
    points[point * kRows].w = along / whole;
    vec3 after = before;
    if (point + 1u < end) {
      along += distance(pointPlace(point), pointPlace(point + 1u));
      after = across(point, before);
      addSegment(point);
    }
    if (dot(before, after) < 2.0 / (kLongestMitre * kLongestMitre) - 1.0) after = -after;
    uint side = point * kRows + kSideRow;
    if (FACES_CAMERA) points[side].xyz = (before + after) * (points[side].x / (1.0 + dot(before, after)));
    before = after;
  }
}

void main() {
  uint count = counts[kKnotCount];
  FOR_EACH(strand, count) {
    if (strand > 0u && NAME(strand - 1u) == NAME(strand)) continue;
    uint last = traceSpine(strand, count);
    for (uint first = strand, next; first + 1u < last; first = next) {
      next = first + 1u;
      while (next < last && distance(knotPlace(next - 1u), knotPlace(next)) <= MAX_GAP) ++next;
      if (next - first >= 2u) addBand(first, next);
    }
  }
}
