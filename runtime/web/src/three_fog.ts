// three.js's fog follows another curve than the runtime's, and is mixed in after the colour has been encoded. A
// particle beside a mesh would show both differences, so it goes through the hook for a game's own shading.
import type { Fog, FogExp2 } from "three";
import type { DrawOptions } from "./draw_options.js";

const kGlsl = `
uniform vec4 threeFog;  // Near, far, density, and whether the target is sRGB-encoded.
uniform vec4 threeDepth;  // From a position in the world to its distance along the view.

void motesShade(inout MotesPixel pixel) {
  float depth = dot(threeDepth, vec4(pixel.position, 1)), thickness = depth * threeFog.z;
  float fog = threeFog.y > threeFog.x ? smoothstep(threeFog.x, threeFog.y, depth) : 1.0 - exp(-thickness * thickness);
  vec3 color = pixel.color.rgb, fogColor = uFogColor * (1.0 - saturate(pixel.additive));
  if (uFogFadesAlpha) {
    pixel.color.a *= 1.0 - fog;
  } else {
    pixel.color.rgb = threeFog.w > 0.0 ? fromSrgb(mix(toSrgb(color), toSrgb(fogColor), fog)) : mix(color, fogColor, fog);
  }
}`;

/** The runtime's own fog starts this far off. It still tells the full look which colour must not bloom. */
const kOutOfSight = 1e30;

export function fogOptions(
  fog: Fog | FogExp2,
  view: readonly number[],
  gl: WebGL2RenderingContext,
  isEncoded: boolean,
): DrawOptions {
  const curve = "density" in fog ? [0, 0, fog.density] : [fog.near, fog.far, 0];
  return {
    fog: { color: fog.color, start: kOutOfSight, density: 1 },
    shading: {
      glsl: kGlsl,
      setUniforms(program) {
        gl.uniform4fv(gl.getUniformLocation(program, "threeFog"), [...curve, +isEncoded]);
        gl.uniform4fv(
          gl.getUniformLocation(program, "threeDepth"),
          [2, 6, 10, 14].map((i) => -(view[i] ?? 0)),
        );
      },
    },
  };
}
