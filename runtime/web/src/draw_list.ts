import type { Camera } from "./camera.js";
import type { Address } from "./exports.js";
import { vec3 } from "./math.js";
import { row, takeReply, wasm } from "./memory.js";
import type { World } from "./world.js";

function cameraRow(camera: Camera, aspect: number): number[] {
  if ("view" in camera) {
    if (camera.view.length !== 16 || camera.projection.length !== 16)
      throw new RangeError("Motes: a matrix has 16 numbers");
    const { reversedDepth = false, culling = true } = camera;
    return [...Array.from(camera.view), ...Array.from(camera.projection), +reversedDepth, +culling];
  }
  const { eye, target, up = [0, 1, 0], fieldOfView = 45, height, near = 0.05, far = 2000 } = camera;
  const numbers = [...vec3(eye), ...vec3(target), ...vec3(up), near, far];
  wasm.cameraCreate(row(numbers), height !== undefined, height ?? fieldOfView, aspect);
  return [...new Float32Array(takeReply().buffer), 0, 1];
}

/** What one camera sees of a world, culled and sorted. Fill one to draw it more than once, or to time the filling. */
export class DrawList {
  /** @internal */
  address: Address = 0;

  /** Returns how many sprites and meshes it now holds. `aspect` is width over height, for a Viewpoint. */
  fill(world: World, camera: Camera, aspect = 1): number {
    const source = world.address;
    this.address ||= wasm.listCreate();
    return wasm.listFill(this.address, source, row(cameraRow(camera, aspect)));
  }

  dispose(): void {
    if (this.address !== 0) wasm.listDispose(this.address);
    this.address = 0;
  }
}
