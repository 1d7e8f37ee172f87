// Effects in a three.js scene, with WebGLRenderer.
import { BufferGeometry, type Camera, type Material, Mesh, MeshBasicMaterial, type Object3D } from "three";
import { Matrix4, Quaternion, type Scene, SRGBColorSpace, Vector3, type WebGLRenderer } from "three";
import type { Appearance, DrawOptions } from "./draw_options.js";
import type { Effect } from "./effect.js";
import type { Instance } from "./instance.js";
import { quat, type Transform, transformRow, vec3 } from "./math.js";
import { RendererShares } from "./renderer.js";
import { fogOptions } from "./three_fog.js";
import { type PlayOptions, World, type WorldOptions } from "./world.js";

export interface ParticlesOptions extends WorldOptions, Appearance {
  /** False leaves the scene's fog out. */
  fog?: boolean;
}

export interface ThreePlayOptions extends PlayOptions {
  /**
   * The object that the instance follows, within which `position`, `rotation` and `scale` place it. The default is the
   * Particles object itself. With null it is placed in the world, and its `move` and `teleport` are yours to call.
   */
  follow?: Object3D | null;
}

interface Anchor {
  object: Object3D;
  offset: Matrix4;
  /** Where the instance was last sent. */
  matrix: Matrix4;
}

const scratch = { matrix: new Matrix4(), position: new Vector3(), rotation: new Quaternion(), scale: new Vector3() };

function matrixOf(transform: Transform): Matrix4 {
  const scale = transformRow(transform).slice(-3);
  return new Matrix4().compose(
    scratch.position.fromArray(vec3(transform.position)),
    scratch.rotation.fromArray(quat(transform.rotation)).normalize(),
    scratch.scale.fromArray(scale),
  );
}

/** Undefined if it hasn't moved. */
function follow({ object, offset, matrix }: Anchor): Transform | undefined {
  object.updateWorldMatrix(true, false);
  if (scratch.matrix.multiplyMatrices(object.matrixWorld, offset).equals(matrix)) return undefined;
  const { position, rotation, scale } = scratch;
  matrix.copy(scratch.matrix).decompose(position, rotation, scale);
  // A flattened object has no rotation to find.
  if (matrix.determinant() === 0) return { position, scale: scale.setFromMatrixScale(matrix) };
  return { position, rotation, scale };
}

/**
 * Plays effects, and draws them all together among the scene's transparent objects, with its camera, depth, fog and
 * colour space. One for the whole scene costs least, and sorts every particle against every other.
 */
export class Particles extends Mesh<BufferGeometry, MeshBasicMaterial> {
  readonly world: World;
  /** All but the world's may be changed at any time. */
  readonly options: ParticlesOptions;
  readonly #anchors = new Map<Instance, Anchor>();
  readonly #renderers = new RendererShares();

  constructor(options: ParticlesOptions = {}) {
    // three.js draws nothing of it, but sorts it, and sets its material's stencil test.
    super(new BufferGeometry(), new MeshBasicMaterial({ transparent: true, depthWrite: false, fog: false }));
    this.frustumCulled = false;
    this.options = { ...options };
    this.world = new World(options);
  }

  play(effect: Effect, options: ThreePlayOptions = {}): Instance {
    const { follow: object = this } = options;
    if (!object) return this.world.play(effect, options);
    const anchor = { object, offset: matrixOf(options), matrix: new Matrix4().multiplyScalar(NaN) };
    const instance = this.world.play(effect, { ...options, rotation: [0, 0, 0, 1], ...follow(anchor) });
    this.#anchors.set(instance, anchor);
    return instance;
  }

  /** Call it once a frame, after moving your objects and before rendering. */
  update(seconds: number): void {
    for (const [instance, anchor] of this.#anchors) {
      if (!instance.isAlive) this.#anchors.delete(instance);
      const transform = instance.isAlive ? follow(anchor) : undefined;
      // One that hasn't started yet was perhaps played before its object was placed, and must leave no streak.
      if (transform && instance.time === 0) instance.teleport(transform);
      else if (transform) instance.move(transform);
    }
    this.world.update(seconds);
  }

  override onAfterRender(
    renderer: WebGLRenderer,
    scene: Scene,
    camera: Camera,
    _: BufferGeometry,
    material: Material,
  ): void {
    // With another material, this is a pass for depth or normals.
    if (material !== this.material || this.world.isEmpty) return;
    const gl = renderer.getContext() as WebGL2RenderingContext;
    const target = renderer.getRenderTarget();
    // Any other target holds the working colour space, which is linear.
    const colorSpace = !target
      ? renderer.outputColorSpace
      : "isXRRenderTarget" in target
        ? target.texture.colorSpace
        : "";
    const isEncoded = colorSpace === SRGBColorSpace;
    const view = camera.matrixWorldInverse.elements;
    const { fog: hasFog = true, ...appearance } = this.options;
    const options: DrawOptions = {
      ...appearance,
      ...(scene.fog && hasFog ? fogOptions(scene.fog, view, gl, isEncoded) : {}),
      target: isEncoded ? "gamma" : "linear",
    };
    const matrices = { view, projection: camera.projectionMatrix.elements, reversedDepth: camera.reversedDepth };
    this.#renderers.of(gl).draw(this.world, matrices, options);
  }

  /** The copy has the same options, and plays nothing. */
  override clone(recursive?: boolean): this {
    return new (this.constructor as new (options: ParticlesOptions) => this)(this.options).copy(this, recursive);
  }

  /** Kills every instance, and frees all that was drawn with. */
  override dispose(): void {
    this.world.dispose();
    this.#anchors.clear();
    this.#renderers.dispose();
    this.geometry.dispose();
    this.material.dispose();
  }
}
