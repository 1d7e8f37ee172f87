// The functions of the WebAssembly module, as native/ defines them. A `bool` comes back as 0 or 1.

/** A place in the module's memory. */
export type Address = number;
export type InstanceId = bigint;

export interface Exports {
  memory: WebAssembly.Memory;
  __stack_pointer: WebAssembly.Global;
  _initialize(): void;
  allocate(size: number): Address;
  release(bytes: Address): void;
  bytesInUse(): number;

  effectLoad(path: Address, size: number): Address;
  effectDispose(effect: Address): void;
  effectDescribe(effect: Address): void;
  effectListFiles(effect: Address): void;
  effectCheckAssets(effect: Address): void;
  textureCheck(path: Address, size: number): void;

  worldCreate(up: number, unitsPerMetre: number): Address;
  worldDispose(world: Address): void;
  worldSetBudget(world: Address, numbers: Address): void;
  worldPlay(world: Address, effect: Address, numbers: Address): InstanceId;
  worldUpdate(world: Address, seconds: number): number;
  worldEvents(world: Address, withSignals: boolean): void;
  worldParticleCount(world: Address): number;
  worldSetViewers(world: Address, numbers: Address, count: number): number;
  worldSetHeightField(
    world: Address,
    name: Address,
    size: number,
    heights: Address,
    count: number,
    numbers: Address,
  ): number;
  worldSnapshot(world: Address): void;
  worldRestore(world: Address, bytes: Address, size: number, effects: Address, count: number): number;

  instanceMove(world: Address, id: InstanceId, numbers: Address, teleports: boolean): number;
  instanceSetParameter(world: Address, id: InstanceId, parameter: number, type: number, numbers: Address): number;
  instanceSetTexture(world: Address, id: InstanceId, parameter: number, path: Address, size: number): number;
  instanceParameter(world: Address, id: InstanceId, parameter: number): void;
  instanceSpawn(world: Address, id: InstanceId, emitter: number, count: number, numbers: Address): number;
  instanceSetColliders(world: Address, id: InstanceId, numbers: Address, count: number): number;
  instanceSetMesh(
    world: Address,
    id: InstanceId,
    name: Address,
    size: number,
    positions: Address,
    vertexCount: number,
    indices: Address,
    indexCount: number,
    space: number,
  ): number;
  instancePaint(world: Address, id: InstanceId, grid: number, material: number, numbers: Address): number;
  instanceBounds(world: Address, id: InstanceId): void;
  instanceRestore(world: Address, id: InstanceId, bytes: Address, size: number): number;
  instanceRestart(world: Address, id: InstanceId, hasSeed: boolean, seed: number): number;
  instanceSetPaused(world: Address, id: InstanceId, paused: boolean): number;
  instanceSetTimeScale(world: Address, id: InstanceId, scale: number): number;
  instanceSnapshot(world: Address, id: InstanceId): void;
  instanceSeek(world: Address, id: InstanceId, time: number): number;
  instanceStop(world: Address, id: InstanceId): number;
  instanceResume(world: Address, id: InstanceId): number;
  instanceKill(world: Address, id: InstanceId): number;
  instanceIsAlive(world: Address, id: InstanceId): number;
  instanceIsPaused(world: Address, id: InstanceId): number;
  instanceTimeScale(world: Address, id: InstanceId): number;
  instanceTime(world: Address, id: InstanceId): number;
  instanceHash(world: Address, id: InstanceId): bigint;

  listCreate(): Address;
  listDispose(list: Address): void;
  listFill(list: Address, world: Address, camera: Address): number;
  cameraCreate(numbers: Address, isOrthographic: boolean, height: number, aspect: number): void;
  rendererCreate(): Address;
  rendererDispose(renderer: Address): void;
  rendererDraw(renderer: Address, list: Address, options: Address, shading: Address, size: number): number;
  rendererPrepare(renderer: Address, effect: Address, options: Address, shading: Address, size: number): void;
  rendererReload(renderer: Address): void;
  rendererDiagnostics(renderer: Address): number;

  stageCreate(): Address;
  stageDispose(view: Address): void;
  stageDraw(view: Address, list: Address, backdrop: number, ground: boolean, height: number): void;
}
