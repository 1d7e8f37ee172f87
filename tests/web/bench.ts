// Times an update and the filling of what is drawn, in Motes and three.quarks in one browser, and in Motes with SSE4.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { Harness, native } from "./harness.ts";

/** What both libraries can do alike. Particles shrink and fade, and are additive, since three.quarks doesn't sort. */
interface Layer {
  /** Births a second or, for a burst, every two seconds. */
  count: number;
  isBurst: boolean;
  lifetime: [number, number];
  speed: [number, number];
  spread: number;
  gravity: number;
}

interface Scene {
  instances: number;
  layers: Layer[];
}

const fountain = (count: number): Layer => ({
  count,
  isBurst: false,
  lifetime: [1.5, 2.5],
  speed: [4, 8],
  spread: 20,
  gravity: -9.8,
});
const burst = (count: number, life: number, speed: number, gravity: number): Layer => ({
  count,
  isBurst: true,
  lifetime: [life / 2, life],
  speed: [speed / 3, speed],
  spread: 180,
  gravity,
});
const explosion = [burst(60, 0.9, 5, 2), burst(300, 1.6, 16, -9.8), burst(40, 2, 2, 1)];

const kScenes: Record<string, Scene> = {
  "a fountain of 100,000": { instances: 1, layers: [fountain(50_000)] },
  "a fountain of 2,000": { instances: 1, layers: [fountain(1000)] },
  "100 explosions of fire, sparks and smoke": { instances: 100, layers: explosion },
};
const kWarmUpFrames = 150;
const kFrames = 60;

function effectOf({ layers }: Scene): object {
  const emitters = layers.map(({ count, isBurst, lifetime, speed, spread, gravity }, i) => ({
    name: `layer ${i}`,
    spawners: [isBurst ? { type: "burst", count, cycles: 0, interval: 2 } : { type: "rate", rate: count }],
    initial: { lifetime: { min: lifetime[0], max: lifetime[1] }, speed: { min: speed[0], max: speed[1] }, spread },
    modules: [
      { type: "gravity", acceleration: [0, gravity, 0] },
      {
        type: "size",
        value: {
          curve: [
            [0, 1],
            [1, 0],
          ],
        },
      },
      {
        type: "color",
        value: {
          gradient: [
            [0, [1, 1, 1, 1]],
            [1, [1, 0.5, 0, 0]],
          ],
        },
      },
    ],
    renderers: [{ type: "sprite", blend: "additive" }],
  }));
  return { motes: 1, emitters };
}

/** It runs in the page, and gives each library's nanoseconds for a particle. */
async function timeBoth({ instances, layers, warmUp, frames }: Scene & { warmUp: number; frames: number }) {
  const { THREE, quarks } = app;
  // A browser's clock is coarse, so a sample is several frames, and at least 5 ms.
  const time = async (frame: (seconds: number) => number) => {
    for (let i = 0; i < warmUp; ++i) frame(1 / 60);
    frame(1 / 120);
    // The optimising compiler takes up what has run for a while, in the background.
    for (
      const end = performance.now() + 1500;
      performance.now() < end;
      await new Promise((resolve) => setTimeout(resolve))
    ) {
      for (let i = 0; i < 10; ++i) frame(1 / 60);
    }
    const samples = Array.from({ length: frames }, () => {
      const start = performance.now();
      let particles = 0;
      while (performance.now() - start < 5) particles += frame(1 / 60);
      return (1e6 * (performance.now() - start)) / particles;
    });
    return samples.sort((a, b) => a - b)[frames >> 1];
  };

  const [world, list] = [new app.motes.World(), new app.motes.DrawList()];
  const effect = await app.motes.loadEffect("/scratch/effect.json");
  for (let i = 0; i < instances; ++i) world.play(effect, { prewarm: (2 * i) / instances });
  const camera = { view: new THREE.Matrix4().elements, projection: new THREE.Matrix4().elements, culling: false };
  const motes = await time((seconds) => (world.update(seconds), list.fill(world, camera)));

  const batches = new quarks.BatchedRenderer();
  const scene = new THREE.Scene().add(batches);
  const material = new THREE.MeshBasicMaterial({ blending: THREE.AdditiveBlending });
  const [constant, vector] = [
    (value: number) => new quarks.ConstantValue(value),
    (y: number, z = 0, x = 0) => new quarks.Vector3(x, y, z),
  ];
  const systems = Array.from({ length: instances }, (_, i) =>
    layers.map(({ count, isBurst, lifetime, speed, spread, gravity }) => {
      const system = new quarks.ParticleSystem({
        material,
        duration: 2,
        worldSpace: true,
        shape: isBurst
          ? new quarks.PointEmitter()
          : new quarks.ConeEmitter({ radius: 0.01, angle: (spread * Math.PI) / 180 }),
        startLife: new quarks.IntervalValue(...lifetime),
        startSpeed: new quarks.IntervalValue(...speed),
        emissionOverTime: constant(isBurst ? 0 : count),
        emissionBursts: isBurst
          ? [{ time: (1.98 * i) / instances, count: constant(count), cycle: 1, interval: 1, probability: 1 }]
          : [],
        behaviors: [
          new quarks.ApplyForce(vector(1), constant(gravity)),
          new quarks.SizeOverLife(new quarks.PiecewiseBezier([[new quarks.Bezier(1, 2 / 3, 1 / 3, 0), 0]])),
          new quarks.ColorOverLife(
            new quarks.Gradient(
              [
                [vector(1, 1, 1), 0],
                [vector(0.5, 0, 1), 1],
              ],
              [
                [1, 0],
                [0, 1],
              ],
            ),
          ),
        ],
      });
      scene.add(system.emitter);
      batches.addSystem(system);
      return system;
    }),
  ).flat();
  return {
    motes,
    quarks: await time(
      (seconds) => (batches.update(seconds), systems.reduce((sum, each) => sum + each.particleNum, 0)),
    ),
  };
}

const harness = new Harness();
const rounded = (value: number) => Number(value.toPrecision(3));
const rows: Record<string, object> = {};
for (const [name, scene] of Object.entries(kScenes)) {
  const file = join(harness.scratch, "effect.json");
  writeFileSync(file, JSON.stringify(effectOf(scene)));
  const { motes, quarks } = await harness.inApp((page) =>
    page.evaluate(timeBoth, { ...scene, warmUp: kWarmUpFrames, frames: kFrames }),
  );
  const sse4 = Number(await native("sse4_peer", file, scene.instances, kWarmUpFrames, 10 * kFrames));
  rows[name] = {
    "Motes, ns": rounded(motes),
    "three.quarks, ns": rounded(quarks),
    "SSE4, ns": rounded(sse4),
    "three.quarks to Motes": rounded(quarks / motes),
    "Motes to SSE4": rounded(motes / sse4),
  };
}
await harness.close();
console.table(rows);

const files = readdirSync("node_modules/motes").filter((name) => /\.(js|wasm)$/.test(name));
const gzipped = (name: string) =>
  Math.round(gzipSync(readFileSync(join("node_modules/motes", name)), { level: 9 }).length / 1000);
console.table(Object.fromEntries(files.map((name) => [name, { "gzipped, KB": gzipped(name) }])));
