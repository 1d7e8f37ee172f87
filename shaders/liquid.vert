// Goes round sprite.vert, whose quad stands for a ball.
// It is compiled both before that and, with AFTER defined, after it.

#ifdef AFTER
flat out float vRadius;

void main() {
  plainMain();
  vRadius = 0.5 * min(abs(aShape.x), abs(aShape.y));
}
#endif
