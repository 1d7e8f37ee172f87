// From linear light to the screen. With OVER_SCENE, only the pixels that particles have changed are written.

uniform sampler2D uSource, uBloom;
uniform float uBloomShare, uExposure;
uniform bool uToneMapping;
uniform bool uIsEncoded;  // The source is in sRGB already.
uniform bool uTargetEncodes;  // It is an sRGB buffer that can't be told not to.

out vec4 fragment;

// `own` is the light that is to stay as it is.
vec3 developed(vec3 color, vec3 own) {
  if (uBloomShare > 0.0)
    color += textureLod(uBloom, (gl_FragCoord.xy - uCorner) / vec2(textureSize(uSource, 0)), 0.0).rgb * uBloomShare;
  color = own + (color - own) * uExposure;
  return toSrgb(uToneMapping ? toneMap(color) + own - toneMap(own) : color);
}

void main() {
  vec4 source = clamp(texelFetch(uSource, pixelInFrame(), 0), vec4(0), vec4(6e4, 6e4, 6e4, 1));
#ifdef OVER_SCENE
  vec4 scene = texelFetch(uScene, pixelInFrame(), 0);
  vec3 color = uIsEncoded ? source.rgb : developed(source.rgb, lightOfScene(source, scene.rgb));
  vec4 change = vec4(color - (uIsEncoded ? scene.rgb : toSrgb(scene.rgb)), source.a * (1.0 - scene.a));
  if (all(lessThan(abs(change), vec4(0.4 / 255.0)))) discard;
  fragment = vec4(color, scene.a + change.a);
#else
  fragment = vec4(uIsEncoded ? source.rgb : developed(source.rgb, vec3(0)), source.a);
#endif
  // Dither hides the bands in dark glows.
  if (uToneMapping && !uIsEncoded) fragment.rgb += (hash(vec3(gl_FragCoord.xy, 0)) - 0.5) / 255.0;
  if (uTargetEncodes) fragment.rgb = fromSrgb(fragment.rgb);
}
