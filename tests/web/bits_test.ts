// A browser and a server agree.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { Harness, native, root } from "./harness.ts";

const harness = new Harness();
after(() => harness.close());

const kGolden = "tests/runtime/golden";
const kDenormals = "tests/web/effects/denormals.json";
const source = readFileSync(join(root, kGolden, "golden.cpp"), "utf8");
const constant = (name: string) => new RegExp(`${name} = 0x(\\w+)`).exec(source)?.[1];

async function nativeHash(file: string, time: number): Promise<string> {
  return (JSON.parse(await native("motes", "simulate", file, "--time", time, "--json")) as { hash: string }).hash;
}

test("the golden hashes hold", () =>
  harness.inApp(async (page) => {
    const goldens = [...source.matchAll(/Golden\{"(\w+)", 0x(\w+), 0x(\w+)(?:, 0x(\w+))?\}/g)];
    assert.ok(goldens.length >= 4);
    for (const [, name, still, moving, restored = still] of goldens) {
      const hashes = await page.evaluate(async (path) => {
        const effect = await app.motes.loadEffect(`${path}.json`);
        const world = new app.motes.World({ budget: { stepsPerUpdate: Infinity } });
        const hashAfter = (play: (instance: ReturnType<typeof world.play>) => void) => {
          const instance = world.play(effect, { seed: effect.seed });
          play(instance);
          const hash = instance.hash();
          instance.kill();
          return hash;
        };
        const snapshot = new Uint8Array(await (await fetch(`${path}-v1.snapshot`)).arrayBuffer());
        return [
          ...[60, 7].map((rate) => hashAfter(() => Array.from({ length: 4 * rate }, () => world.update(1 / rate)))),
          hashAfter((instance) => {
            for (let t = 1 / 32; t <= 60 / 32; t += 1 / 32) {
              instance.move({ position: [t, 0, t * t], rotation: [0, t, 0, 1], scale: [1 + t, 1, 1] });
              world.update(1 / 30);
            }
          }),
          hashAfter((instance) => {
            instance.restore(snapshot);
            world.update(2.79);
          }),
        ];
      }, `/${kGolden}/${name}`);
      assert.deepEqual(hashes, [still, still, moving, restored], name);
    }

    const hashes = await page.evaluate(async (folder) => {
      const [week, supplied] = await Promise.all(
        ["week", "supplied"].map((name) => app.motes.loadEffect(`${folder}/${name}.json`)),
      );
      const [old, world] = [new app.motes.World(), new app.motes.World()];
      const aged = old.play(week, { seed: week.seed });
      aged.seek(604800);
      for (let frame = 0; frame < 70; ++frame) old.update(1 / 60);
      const instance = world.play(supplied, { seed: supplied.seed });
      instance.seek(1);
      const heights = Float32Array.of(0, -1, -0.5, -0.75, -0.25, -1);
      world.setHeightField("ground", { heights, columns: 3, spacing: [3, 6], position: [-3, 0, -3] });
      for (let t = 0; t < 24 / 32; t += 1 / 32) {
        instance.setMesh("body", {
          positions: Float32Array.of(0, 1, 0, 0, t, 1, 1, 1, -t, 1 + t, 2, 1),
          indices: [0, 1, 2, 2, 1, 3],
        });
        world.update(1 / 45);
      }
      return [aged.hash(), instance.hash()];
    }, `/${kGolden}`);
    assert.deepEqual(hashes, [constant("kAfterAWeek"), constant("kSupplied")]);
  }));

test("the library, and what decays into denormals, have the native hashes", () =>
  harness.inApp(async (page) => {
    const library = readdirSync(join(root, "effects")).map((name): [string, number] => [`effects/${name}`, 0.5]);
    for (const [file, time] of [...[1.5, 3, 5, 10].map((time): [string, number] => [kDenormals, time]), ...library]) {
      const [hash, wanted] = await Promise.all([
        page.evaluate(
          async ({ file, time }) => {
            const effect = await app.motes.loadEffect(file);
            const world = new app.motes.World({ budget: { stepsPerUpdate: Infinity } });
            const instance = world.play(effect, { seed: effect.seed, keep: true });
            world.update(time);
            const digest = instance.hash();
            world.dispose();
            effect.dispose();
            return digest;
          },
          { file, time },
        ),
        nativeHash(file, time),
      ]);
      assert.equal(hash, wanted, `${file} at ${time}`);
    }
  }));

test("a snapshot from either side goes on in the other", () =>
  harness.inApp(async (page) => {
    const [there, back, unused] = ["there", "back", "unused"].map((name) => join(harness.scratch, name));
    for (const file of [kDenormals, ...["everything", "sand", "solvers"].map((name) => `${kGolden}/${name}.json`)]) {
      await native("snapshot_peer", file, 2.25, there);
      const snapshot = await page.evaluate(async (file) => {
        const world = new app.motes.World({ budget: { stepsPerUpdate: Infinity } });
        const instance = world.play(await app.motes.loadEffect(file), { keep: true });
        instance.restore(new Uint8Array(await (await fetch("/scratch/there", { cache: "no-store" })).arrayBuffer()));
        world.update(1);
        return instance.snapshot();
      }, file);
      writeFileSync(back, snapshot);
      assert.equal(await native("snapshot_peer", file, 0.75, unused, back), await nativeHash(file, 4), file);
    }
  }));
