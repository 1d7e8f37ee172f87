import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import * as motes from "motes";
import { PNG } from "pngjs";
import { createServer } from "vite";
import { assertNear, Harness, native, root } from "./harness.ts";

const harness = new Harness();
after(() => harness.close());

function write(name: string, content: string | Uint8Array | object): void {
  const path = join(harness.scratch, name);
  mkdirSync(join(path, ".."), { recursive: true });
  writeFileSync(path, typeof content === "string" || content instanceof Uint8Array ? content : JSON.stringify(content));
}

function effectWith(renderer: object, rest: object = {}): object {
  const emitter = {
    name: "one",
    spawners: [{ type: "burst", count: 1 }],
    initial: { lifetime: 9, size: 9 },
    renderers: [renderer],
  };
  return { motes: 1, emitters: [emitter], ...rest };
}

/** Its upper half is the colour, and its lower half blue. */
function png(...color: number[]): Buffer {
  const image = new PNG({ width: 16, height: 16 });
  for (let i = 0; i < 256; ++i) image.data.set(i < 128 ? color : [0, 0, 255, 255], 4 * i);
  return PNG.sync.write(image);
}

test("links, textures and meshes are fetched from beside their effect, and a changed file shows", () =>
  harness.inApp(async (page) => {
    write("a b/main.json", { motes: 1, links: [{ name: "part", file: "..\\parts #1/part.json" }] });
    write("parts #1/part.json", effectWith({ type: "sprite", texture: "é 100%.png" }));
    write("parts #1/é 100%.png", png(255, 128, 0, 255));
    write("mesh.json", effectWith({ type: "mesh", mesh: "quad.obj", lighting: 0 }));
    write("quad.obj", "mtllib quad.mtl\nusemtl m\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n");
    write("quad.mtl", "newmtl m\nKd 0 1 0\n");
    write("webp.json", effectWith({ type: "sprite", texture: "../tests/runtime/assets/files/w.webp" }));
    const colorsOf = (url: string) =>
      page.evaluate(async (url) => {
        const canvas = app.newCanvas(32);
        const player = new app.motes.CanvasPlayer(canvas, {
          ...app.plain,
          camera: { eye: [0, 0, 5] },
          autoStart: false,
        });
        player.play(await app.motes.loadEffect(url));
        player.update(0.1);
        player.draw();
        return [...app.colorAt(canvas, 16, 2), ...app.colorAt(canvas, 16, 29)];
      }, url);
    const hasExtras = () => harness.requests.some((path) => path.includes("motes-extras"));

    assertNear(await colorsOf("/scratch/a b/main.json?v=1"), [255, 128, 0, 0, 0, 255]);
    write("parts #1/é 100%.png", png(0, 255, 255, 255));
    assertNear(await colorsOf("/scratch/a b/main.json"), [0, 255, 255, 0, 0, 255]);
    assert.notDeepEqual(await colorsOf("/scratch/webp.json"), [0, 0, 0, 0, 0, 0]);
    assert.equal(hasExtras(), false);
    assertNear(await colorsOf("/scratch/mesh.json"), [0, 255, 0, 0, 255, 0]);
    assert.equal(hasExtras(), true);
  }));

test("a picture is told from another by its query, and from an earlier one that was disposed of by its bytes", () =>
  harness.inApp(async (page) => {
    const parameters = { skin: { type: "texture", default: "builtin:square" } };
    write("skinned.json", effectWith({ type: "sprite", texture: { param: "skin" } }, { parameters }));
    const pictures = [png(255, 0, 0, 255), png(0, 255, 0, 255)].map((bytes) => [...bytes]);
    const colors = await page.evaluate(async ([red, green]) => {
      const canvas = app.newCanvas(32);
      const options = { ...app.plain, camera: { eye: [0, 0, 5] }, autoStart: false };
      const player = new app.motes.CanvasPlayer(canvas, options);
      const effect = await app.motes.loadEffect("/scratch/skinned.json");
      const load = (url: string, bytes: number[]) =>
        app.motes.loadTexture(url, { fetch: async () => new Response(Uint8Array.from(bytes)) });
      const show = (skin: motes.Texture) => {
        const instance = player.play(effect, { parameters: { skin } });
        player.update(0.1);
        player.draw();
        instance.kill();
        skin.dispose();
        return app.colorAt(canvas, 16, 2);
      };
      const both = [await load("/skin?id=a/1", red), await load("/skin?id=a/2", green)];
      return [...both.map(show), show(await load("/skin.png", red)), show(await load("/skin.png", green))];
    }, pictures);
    assertNear(colors.flat(), [255, 0, 0, 0, 255, 0, 255, 0, 0, 0, 255, 0]);
  }));

test("only solvers and sand need the second module", () =>
  harness.inApp(async (page) => {
    const isPlain = (name: string): boolean => {
      const text = readFileSync(join(root, "effects", name), "utf8");
      const linked = [...text.matchAll(/"file": "([^"]+)"/g)].map(([, file]) => file);
      return !/"grids"|"type": "(nbody|fluid|contacts|targets|chain)"/.test(text) && linked.every(isPlain);
    };
    await page.route("**/*motes-extras*", (route) => route.abort());
    await page.evaluate(
      async (names) => {
        for (const name of names) {
          const world = new app.motes.World();
          const instance = world.play(await app.motes.loadEffect(`/effects/${name}`), { keep: true });
          world.update(0.7);
          new app.motes.DrawList().fill(world, { eye: [0, 1, 9] });
          instance.bounds();
          instance.hash();
          instance.restore(instance.snapshot());
          world.dispose();
        }
      },
      readdirSync(join(root, "effects")).filter(isPlain),
    );
    const loadSand = () =>
      page.evaluate(async () => (await app.motes.loadEffect("/effects/hourglass.json")).grids.length);
    await assert.rejects(loadSand(), /motes-extras.*can't fetch the file/);
    await page.unrouteAll();
    assert.equal(await loadSand(), 1);
  }));

test("errors name the file and the cause", () =>
  harness.inApp(async (page) => {
    write("syntax.json", '{\n"motes": 1,,\n}');
    write("range.json", { motes: 1, emitters: [{ name: "a", modules: [{ type: "drag", rate: -1.5e-7 }] }] });
    write("lost.json", effectWith({ type: "sprite", texture: "lost.png" }));
    write("cut.json", effectWith({ type: "sprite", texture: "cut.png" }));
    write("cut.png", png(1, 2, 3, 4).subarray(0, 40));
    write("cycle.json", { motes: 1, links: [{ name: "self", file: "cycle.json" }] });
    await page.route("**/fallback.json", (route) =>
      route.fulfill({ contentType: "text/html", body: "<!doctype html><title>A site</title>" }),
    );
    write("away.json", effectWith({ type: "sprite", texture: "//localhost/a.png" }));
    for (const [name, message] of Object.entries({
      none: /MotesError.*scratch\/none\.json.*HTTP 404/,
      fallback: /fallback\.json.*web page.*missing/,
      syntax: /syntax\.json:2/,
      range: /range\.json.*\/emitters\/0\/modules\/0\/rate.*-1\.5e-07/,
      lost: /lost\.json.*\/emitters\/0\/renderers\/0\/texture.*lost\.png.*HTTP 404/,
      cut: /cut\.png.*can't decode/,
      cycle: /cycle\.json.*\/links\/0/,
      away: /a\.png.*leads away/,
    })) {
      await assert.rejects(
        page.evaluate((url) => app.motes.loadEffect(url), `/scratch/${name}.json`),
        message,
      );
    }
    const abort = () =>
      app.motes.loadEffect("/effects/rain.json", { signal: AbortSignal.abort() }).catch((error: Error) => error.name);
    assert.equal(await page.evaluate(abort), "AbortError");
  }));

test("an instance is steered, heard and ended, with no browser too", async () => {
  motes.configure({ fetch: async (url) => new Response(await readFile(url)) });
  write("spark.json", {
    motes: 1,
    parameters: {
      power: { type: "float", default: 1, max: 3 },
      tint: { type: "gradient", default: { gradient: [[0, "#ffffff"]] } },
    },
    emitters: [
      {
        name: "spark",
        spawners: [{ type: "burst", count: 1 }],
        initial: { speed: { param: "power" } },
        events: [{ on: "death", signal: "pop" }],
      },
    ],
  });
  await assert.rejects(motes.loadEffect("spark.json"), /MotesError: spark\.json.*pathToFileURL/);
  const effect = await motes.loadEffect(pathToFileURL(join(harness.scratch, "spark.json")));
  const world = new motes.World();
  const signals: motes.Signal[] = [];
  const instance = world.play(effect, {
    position: { x: 5, y: 0 },
    parameters: { power: 9 },
    onSignal: (each) => signals.push(each),
  });
  instance.setParameter("tint", [
    [0, [1, 0, 0]],
    [1, { r: 0, g: 0, b: 1 }],
  ]);
  assert.deepEqual(instance.getParameter("tint"), [
    [0, [1, 0, 0, 1]],
    [1, [0, 0, 1, 1]],
  ]);
  assert.throws(() => instance.setParameter("powre", 1), /unknown parameter "powre".*"power"/);
  assert.throws(() => instance.setParameter("power", [1, 2, 3]), /float parameter "power"/);
  assert.throws(() => instance.move({ position: [NaN, 0, 0] }), RangeError);
  assert.throws(() => instance.restore(Uint8Array.of(1, 2, 3)), motes.MotesError);
  assert.throws(() => world.update(-1), RangeError);

  world.update(0.5);
  const saved = world.snapshot();
  const later = world.play(effect);
  assert.deepEqual(
    world.restore(saved, [effect]).map((each) => each === instance),
    [true],
  );
  assert.equal(later.isAlive, false);
  effect.dispose();
  assert.throws(() => world.play(effect), /disposed/);
  world.update(0.75);
  await instance.finished;
  assert.deepEqual(
    signals.map(({ signal, source }) => [signal, source]),
    [["pop", "spark"]],
  );
  assertNear(signals[0].position, [5, 3, 0], 1e-4);
  assert.deepEqual([instance.isAlive, world.instances.length], [false, 0]);
  instance.move({ position: [1, 1, 1] });
});

test("a thousand plays leave no memory behind", () =>
  harness.inApp(async (page) => {
    write("textured.json", effectWith({ type: "sprite", texture: "red.png" }));
    write("red.png", png(255, 0, 0, 255));
    const { before, after } = await page.evaluate(async () => {
      const player = new app.motes.CanvasPlayer(app.newCanvas(8), { look: "direct", autoStart: false });
      const { gl } = player.renderer;
      let objects = 0;
      for (const kind of [
        "Buffer",
        "Texture",
        "Framebuffer",
        "Renderbuffer",
        "VertexArray",
        "Program",
        "Sampler",
      ] as const) {
        const [create, remove] = [gl[`create${kind}`].bind(gl), gl[`delete${kind}`].bind(gl)];
        Object.assign(gl, {
          [`create${kind}`]: () => (++objects, create()),
          [`delete${kind}`]: (each: object) => (--objects, remove(each)),
        });
      }
      const effect = await app.motes.loadEffect("/effects/welding-sparks.json");
      const instances: WeakRef<object>[] = [];
      const play = async (count: number) => {
        for (let i = 0; i < count; ++i) {
          const other = await (i % 20 === 0 ? app.motes.loadEffect("/scratch/textured.json") : undefined);
          const instance = player.play(other ?? effect, { seed: i % 20, prewarm: 0 });
          instances.push(new WeakRef(instance));
          other?.dispose();
          player.update(0.2);
          if (i % 10 === 0) player.draw();
          instance.stop();
          player.update(10);
        }
        await new Promise((resolve) => setTimeout(resolve));
        await gc?.({ type: "major", execution: "async" });
        const { heap, used } = app.motes.memoryUse();
        return { heap, used, objects, instances: instances.filter((each) => each.deref()).length };
      };
      return { before: await play(200), after: await play(1000) };
    });
    // An allocator rounds a block up when what would be left of a gap is of no use.
    assertNear([after.used], [before.used], 1024, "bytes in use:");
    assert.deepEqual([after.heap, after.objects], [before.heap, before.objects]);
    assert.ok(after.instances <= 1);
  }));

test("it works from a plain script tag, as a module with no bundler, and under Vite's server", async () => {
  const hash = (
    JSON.parse(await native("motes", "simulate", "effects/coins.json", "--time", 1, "--json")) as { hash: string }
  ).hash;
  const script = `Motes.loadEffect("data:,${encodeURIComponent(readFileSync(join(root, "effects/coins.json"), "utf8"))}").then((effect) => {
    const instance = new Motes.World().play(effect, { seed: effect.seed });
    instance.seek(1);
    return instance.hash();
  }).catch(String).then((text) => { document.title = text; })`;
  write("classic.html", `<script src="/node_modules/motes/motes.global.js"></script><script>${script}</script>`);
  write(
    "module.html",
    `<script type="module">import * as Motes from "/node_modules/motes/index.js"; ${script}</script>`,
  );
  mkdirSync("served", { recursive: true });
  writeFileSync("served/index.html", `<script type="module">import * as Motes from "motes"; ${script}</script>`);
  const vite = await (
    await createServer({
      root: "served",
      logLevel: "error",
      server: { host: "127.0.0.1", port: 0, fs: { allow: [process.cwd()] } },
    })
  ).listen();
  try {
    for (const url of [
      `${harness.url}/scratch/classic.html`,
      `${harness.url}/scratch/module.html`,
      vite.resolvedUrls?.local[0] ?? "",
    ]) {
      await harness.inPage(async (page) => {
        await page.goto(url);
        assert.equal(await (await page.waitForFunction(() => document.title)).jsonValue(), hash, url);
      });
    }
  } finally {
    await vite.close();
  }
});
