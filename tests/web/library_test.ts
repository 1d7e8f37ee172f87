// Each host draws each effect of the library as the native renderer does.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { PNG } from "pngjs";
import { Harness, native, root } from "./harness.ts";

const harness = new Harness();
after(() => harness.close());

const kSide = 64;
const kBackground = [0x20, 0x28, 0x30];
/** The last bit of a host's own matrices can tip a speck of two pixels into another mipmap, as in the star field. */
const kTolerance = 0.1;
const kUsualTolerance = 0.005;

/** How many metres from the screen the camera of PixiJS stands, at 128 pixels a metre. */
const kPixiEye = 256;

interface Shot {
  name: string;
  time: number;
  eye: number[];
  target: number[];
  /** Metres, for PixiJS's orthographic view from the front. */
  height: number;
}

/** The manual's gallery has a good view of each, at a few moments. */
function readShots(): Shot[] {
  const script = readFileSync(join(root, "docs/render-gallery"), "utf8");
  const numbers = (text: string) => text.split(",").map(Number);
  return [...script.matchAll(/\bshot ([\w-]+) ([\d.,]+) ([-\d.,]+) ([-\d.,]+)/g)].map(([, name, times, from, to]) => {
    const [eye, target] = [numbers(from), numbers(to)];
    const height = 0.83 * Math.hypot(...eye.map((part, i) => part - target[i]));
    return { name, time: Math.min(numbers(times)[1] ?? numbers(times)[0], 1.5), eye, target, height };
  });
}

async function renderNatively({ name, time, eye, target, height }: Shot, isFlat: boolean): Promise<Buffer> {
  const file = join(harness.scratch, `${name}-${isFlat}.png`);
  const [x, y] = target;
  const camera = isFlat
    ? ["--camera", `${x},${y},${kPixiEye}`, "--look-at", `${x},${y},0`, "--ortho", height]
    : ["--camera", eye.join(), "--look-at", target.join()];
  await native(
    "motes",
    "render",
    `effects/${name}.json`,
    "--time",
    time,
    "--size",
    `${kSide}x${kSide}`,
    "--plain",
    "--background",
    `#${Buffer.from(kBackground).toString("hex")}`,
    ...camera,
    "-o",
    file,
  );
  return PNG.sync.read(readFileSync(file)).data;
}

/** It runs in the page. */
async function makeHosts({ side, background }: { side: number; background: number[] }) {
  const { THREE, PIXI, plain } = app;
  const canvases = [0, 1, 2].map(() => app.newCanvas(side));
  const [r, g, b] = background.map((part) => part / 255);
  const options = { ...plain, budget: { stepsPerUpdate: Infinity } };
  const player = new app.motes.CanvasPlayer(canvases[0], { ...options, background: [r, g, b], autoStart: false });
  const three = new THREE.WebGLRenderer({ canvas: canvases[1] });
  const inScene = new app.ThreeParticles(options);
  const scene = Object.assign(new THREE.Scene().add(inScene), {
    background: new THREE.Color().setRGB(r, g, b, THREE.SRGBColorSpace),
  });
  const pixi = await PIXI.autoDetectRenderer({
    canvas: canvases[2],
    width: side,
    height: side,
    background: [r, g, b],
    preference: "webgl",
  });
  // A power of two scales with no rounding, which a fluid would magnify.
  const onStage = new app.PixiParticles({ ...options, pixelsPerMetre: 128 });
  const stage = new PIXI.Container({ children: [onStage] });

  return async ({ name, time, eye, target, height }: Shot) => {
    const effect = await app.motes.loadEffect(`/effects/${name}.json`);
    const hosts = [player, inScene, onStage];
    const instances = hosts.map((host) => host.play(effect, { seed: effect.seed }));
    for (const host of hosts) host.update(time);
    player.camera = { eye, target, far: 1e5 };
    player.draw();
    const camera = new THREE.PerspectiveCamera(45, 1, 0.05, 1e5);
    camera.position.fromArray(eye);
    camera.lookAt(new THREE.Vector3().fromArray(target));
    three.render(scene, camera);
    onStage.scale.set(side / height / 128);
    onStage.position.set(side * (0.5 - target[0] / height), side * (0.5 + target[1] / height));
    pixi.render(stage);
    for (const instance of instances) instance.kill();
    return canvases.map((canvas) => Uint8Array.from(app.pixelsOf(canvas)));
  };
}

/** Of all that the effect changes in the picture, the share that differs by more than rounding does. */
function difference(got: Uint8Array, want: Uint8Array): number {
  let [differs, shows] = [0, 0];
  want.forEach((part, i) => {
    if (i % 4 === 3) return;
    differs += Math.max(Math.abs(got[i] - part) - 1, 0);
    shows += Math.abs(part - kBackground[i % 4]);
  });
  return differs / shows;
}

/** Leaves the two pictures, one over the other, beside the tests. */
function keep(name: string, got: Uint8Array, want: Uint8Array): void {
  mkdirSync("differences", { recursive: true });
  const both = Object.assign(new PNG({ width: kSide, height: 2 * kSide }), { data: Buffer.concat([got, want]) });
  writeFileSync(`differences/${name}.png`, PNG.sync.write(both));
}

test("each host's pictures of the library are the native ones", (context) =>
  harness.inApp(async (page) => {
    const shots = readShots();
    assert.ok(shots.length >= 40);
    const hosts = await page.evaluateHandle(makeHosts, { side: kSide, background: kBackground });
    const shares: [string, number][] = [];
    for (const shot of shots) {
      const [pictures, deep, flat] = await Promise.all([
        hosts.evaluate((draw, given) => draw(given), shot),
        renderNatively(shot, false),
        renderNatively(shot, true),
      ]);
      ["canvas", "three", "pixi"].forEach((host, i) => {
        const want = host === "pixi" ? flat : deep;
        const share = difference(pictures[i], want);
        shares.push([`${shot.name} in ${host}`, share]);
        if (!(share <= kTolerance)) keep(`${shot.name}-${host}`, pictures[i], want);
      });
    }
    const sorted = shares.map(([, share]) => share).sort((a, b) => a - b);
    context.diagnostic(`the median difference is ${sorted[sorted.length >> 1]}, and the greatest ${sorted.at(-1)}`);
    assert.ok(sorted[Math.floor(0.9 * sorted.length)] <= kUsualTolerance, "nine in ten are all but the same");
    assert.deepEqual(
      shares.filter(([, share]) => !(share <= kTolerance)),
      [],
    );
  }));
