// Ends every particle's vertex shader, with the steps that its variant has.

void main() {
#ifdef RING
  shapeRing();
#endif
  placeVertex();
#ifdef OFFSET
  offsetVertex();
#endif
#ifdef DECAL
  coverBox();
#endif
#ifdef LIQUID
  vRadius = 0.5 * min(abs(aShape.x), abs(aShape.y));
#endif
}
