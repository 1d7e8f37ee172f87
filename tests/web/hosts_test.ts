// What each host promises beyond the picture itself.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertNear, Harness } from "./harness.ts";

const harness = new Harness();
after(() => harness.close());

const [black, red, green, blue] = [
  [0, 0, 0],
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
];

test("a bare context gets all of its state back", () =>
  harness.inApp(async (page) => {
    const { changed, calls, error } = await page.evaluate(async () => {
      const gl = app.newCanvas(32).getContext("webgl2", { stencil: true }) as WebGL2RenderingContext;
      const world = new app.motes.World();
      world.play(await app.motes.loadEffect("/effects/sword-slash.json"));
      world.update(0.14);
      gl.bindVertexArray(gl.createVertexArray());
      for (const target of [gl.ARRAY_BUFFER, gl.ELEMENT_ARRAY_BUFFER, gl.PIXEL_UNPACK_BUFFER])
        gl.bindBuffer(target, gl.createBuffer());
      gl.bindRenderbuffer(gl.RENDERBUFFER, gl.createRenderbuffer());
      const units = Array.from({ length: 16 }, (_, unit) => gl.TEXTURE0 + unit);
      for (const unit of units) {
        gl.activeTexture(unit);
        gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
        gl.bindSampler(unit - gl.TEXTURE0, gl.createSampler());
      }
      for (const capability of [gl.BLEND, gl.CULL_FACE, gl.POLYGON_OFFSET_FILL, gl.SCISSOR_TEST]) gl.enable(capability);
      for (const name of [gl.UNPACK_FLIP_Y_WEBGL, gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, gl.UNPACK_ALIGNMENT])
        gl.pixelStorei(name, 1);
      gl.blendFuncSeparate(gl.DST_COLOR, gl.SRC_COLOR, gl.ZERO, gl.DST_ALPHA);
      gl.blendEquation(gl.MAX);
      gl.depthFunc(gl.GREATER);
      gl.depthMask(false);
      gl.colorMask(true, false, true, false);
      gl.viewport(2, 4, 24, 20);

      const names = `VERTEX_ARRAY_BINDING ARRAY_BUFFER_BINDING ELEMENT_ARRAY_BUFFER_BINDING PIXEL_UNPACK_BUFFER_BINDING
        RENDERBUFFER_BINDING DRAW_FRAMEBUFFER_BINDING READ_FRAMEBUFFER_BINDING CURRENT_PROGRAM ACTIVE_TEXTURE BLEND CULL_FACE
        POLYGON_OFFSET_FILL SCISSOR_TEST DEPTH_TEST STENCIL_TEST SAMPLE_ALPHA_TO_COVERAGE UNPACK_FLIP_Y_WEBGL UNPACK_ALIGNMENT
        UNPACK_PREMULTIPLY_ALPHA_WEBGL BLEND_SRC_RGB BLEND_DST_RGB BLEND_SRC_ALPHA BLEND_DST_ALPHA BLEND_EQUATION_RGB
        DEPTH_FUNC DEPTH_WRITEMASK COLOR_WRITEMASK VIEWPORT READ_BUFFER`.split(/\s+/) as "BLEND"[];
      const read = (): unknown[] => [
        ...names
          .map((name): unknown => gl.getParameter(gl[name]))
          .map((each) => (Array.isArray(each) || ArrayBuffer.isView(each) ? String(each) : each)),
        ...units.flatMap((unit): unknown[] => {
          gl.activeTexture(unit);
          return [gl.getParameter(gl.TEXTURE_BINDING_2D), gl.getParameter(gl.SAMPLER_BINDING)];
        }),
      ];
      const before = read();
      const calls = new app.motes.Renderer(gl).draw(world, { eye: [0, 2, 4], target: [0, 1.5, 0] });
      return {
        changed: read().flatMap((each, i) => (each === before[i] ? [] : [names[i] ?? i])),
        calls,
        error: gl.getError(),
      };
    });
    assert.deepEqual([changed, calls > 0, error], [[], true, 0]);
  }));

test("a canvas plays by itself, and comes back from a lost context and from an hour in a hidden tab", () =>
  harness.inApp(async (page) => {
    const seen = await page.evaluate(async () => {
      const canvas = document.body.appendChild(app.newCanvas(16));
      // A hidden tab is one that gets no frames, while its clock runs on.
      let hiddenFor = 0;
      const request = requestAnimationFrame.bind(window);
      window.requestAnimationFrame = (frame) => request((now) => frame(now + hiddenFor));
      const player = new app.motes.CanvasPlayer(canvas, { ...app.plain, camera: { eye: [0, 0, 5] } });
      player.play(await app.square("#ff0000", 9));
      const shown = () => new Promise<number[]>((resolve) => request(() => resolve(app.colorAt(canvas, 8, 8))));
      const event = (type: string) =>
        new Promise((resolve) => canvas.addEventListener(type, () => setTimeout(resolve)));
      await shown();
      const first = await shown();

      const extension = player.renderer.gl.getExtension("WEBGL_lose_context");
      extension?.loseContext();
      player.draw();
      await event("webglcontextlost");
      await shown();
      extension?.restoreContext();
      await event("webglcontextrestored");
      const restored = await shown();

      const cheap = player.play(await app.inline([{ name: "stream", spawners: [{ type: "rate", rate: 50 }] }]));
      const heavy = player.play(await app.motes.loadEffect("/effects/tentacles.json"), { position: [0, 0, 99] });
      await shown();
      hiddenFor = 3600e3;
      return { colors: [first, restored, await shown()], times: [cheap.time, heavy.time] };
    });
    assertNear(seen.colors.flat(), [red, red, red].flat());
    assert.ok(seen.times[0] > 3600, "a cheap effect catches up");
    assert.ok(seen.times[1] < 600, "a costly one drops the time");
  }));

test("a canvas keeps the size that its page gives it, and is empty after dispose", () =>
  harness.inApp(async (page) => {
    const seen = await page.evaluate(async () => {
      const box = document.body.appendChild(document.createElement("div"));
      const [fluid, bare] = [0, 1].map(() => box.appendChild(app.newCanvas(32)));
      fluid.height = 96;
      fluid.style.width = "100%";
      const options = { ...app.plain, camera: { eye: [0, 0, 5] }, pixelRatio: 1.25, autoStart: false };
      const players = [fluid, bare].map((canvas) => new app.motes.CanvasPlayer(canvas, options));
      const sizes = [40.4, 70.4, 48].map((width) => {
        box.style.width = `${width}px`;
        for (let frame = 0; frame < 9; ++frame) for (const player of players) player.draw();
        return [fluid.clientWidth, fluid.clientHeight, fluid.width, bare.clientHeight, bare.height];
      });
      players[1].play(await app.square("#ff0000", 9));
      players[1].update(0.1);
      players[1].draw();
      const drawn = app.colorAt(bare, 8, 8);
      players[1].dispose();
      return { sizes, colors: [drawn, app.colorAt(bare, 8, 8)] };
    });
    assertNear(seen.sizes.flat(), [40, 121, 50, 32, 40, 70, 211, 88, 32, 40, 48, 144, 60, 32, 40], 1);
    assertNear(seen.colors.flat(), [red, black].flat());
  }));

test("three.js: the parent's transform, depth, fog and colour space, and the scene's own drawing afterwards", () =>
  harness.inApp(async (page) => {
    const seen = await page.evaluate(async () => {
      const { THREE } = app;
      const canvas = app.newCanvas(32);
      const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
      const [scene, parent, particles] = [new THREE.Scene(), new THREE.Group(), new app.ThreeParticles(app.plain)];
      const camera = new THREE.OrthographicCamera(-2, 2, 2, -2, 0.1, 20).translateZ(5);
      const plane = (parameters: object, x: number, y: number, z: number) =>
        new THREE.Mesh(new THREE.PlaneGeometry(1, 1), new THREE.MeshBasicMaterial(parameters))
          .translateX(x)
          .translateY(y)
          .translateZ(z);
      const map = new THREE.DataTexture(Uint8Array.of(0, 255, 0, 255));
      map.needsUpdate = true;
      const later = Object.assign(plane({ map, transparent: true }, -1.5, -1.5, 0), { renderOrder: 1 });
      scene.add(
        parent.add(particles),
        plane({ color: 0x0000ff }, 1.5, 1.5, 1),
        plane({ color: "#c04020" }, -1, 1, 0),
        later,
      );
      particles.play(await app.square("#c04020", 1), { position: [0.5, 0, 0] });
      parent.position.set(1, 0, 0);
      parent.rotation.z = Math.PI / 2;
      parent.scale.setScalar(2);
      particles.update(0.1);
      const render = () => {
        renderer.render(scene, camera);
        return { particle: app.colorAt(canvas, 20, 12), mesh: app.colorAt(canvas, 8, 8) };
      };
      render();
      const pairs = [render()];
      const others = [
        [28, 4],
        [4, 28],
        [20, 20],
      ].map(([x, y]) => app.colorAt(canvas, x, y));
      for (const fog of [new THREE.Fog("#80c0ff", 3, 10), new THREE.FogExp2("#80c0ff", 0.15)]) {
        scene.fog = fog;
        pairs.push(render());
      }
      renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
      pairs.push(render());

      const target = new THREE.WebGLRenderTarget(32, 32);
      renderer.setRenderTarget(target);
      renderer.render(scene, camera);
      const read = (x: number, y: number) => {
        const pixel = new Uint8Array(4);
        renderer.readRenderTargetPixels(target, x, 31 - y, 1, 1, pixel);
        return [...pixel];
      };
      pairs.push({ particle: read(20, 12), mesh: read(8, 8) });
      const cloned = (parent.clone().children[0] as typeof particles).options;
      particles.dispose();
      renderer.render(scene, camera);
      return { pairs, others, cloned };
    });
    assert.equal(seen.cloned.post?.bloom, 0);
    assertNear(seen.pairs[0].particle, [192, 64, 32]);
    assertNear(seen.others.flat(), [blue, green, black].flat());
    seen.pairs.forEach(({ particle, mesh }, i) => assertNear(particle, mesh, 2, `case ${i}:`));
    assert.equal(new Set(seen.pairs.slice(0, 4).map(({ mesh }) => String(mesh))).size, 4);
  }));

test("PixiJS: pixels, order, transform, tint, masks and filters", () =>
  harness.inApp(async (page) => {
    const seen = await page.evaluate(async () => {
      const { PIXI } = app;
      const canvas = app.newCanvas(64);
      const renderer = await PIXI.autoDetectRenderer({
        canvas,
        width: 32,
        height: 32,
        resolution: 2,
        preference: "webgl",
      });
      const box = (x: number, y: number, color: number) => new PIXI.Graphics().rect(x, y, 8, 8).fill(color);
      const particles = new app.PixiParticles({ ...app.plain, pixelsPerMetre: 10 });
      const parent = new PIXI.Container({ children: [particles] });
      const stage = new PIXI.Container({ children: [box(0, 0, 0x0000ff), parent, box(10, 10, 0x00ff00)] });
      // It covers 4 to 14 on each axis.
      particles.play(await app.square("#ff0000", 1), { position: { x: 9, y: 9 } });
      particles.update(0.1);
      const colors = (...points: number[][]) => {
        renderer.render(stage);
        return points.map(([x, y]) => app.colorAt(canvas, 2 * x, 2 * y));
      };
      const order = colors([2, 2], [6, 6], [12, 12], [15, 6]);
      parent.position.set(32, 0);
      parent.angle = 90;
      parent.scale.set(2, 1);
      // Now 18 to 28 across, and 8 to 28 down.
      const moved = colors([23, 10], [23, 26], [23, 5], [30, 18]);
      parent.filters = [new PIXI.AlphaFilter()];
      const filtered = colors([23, 10], [23, 26], [23, 5], [30, 18]);
      parent.filters = [];
      parent.mask = stage.addChild(box(20, 8, 0xffffff));
      const masked = colors([23, 10], [23, 26]);
      parent.tint = 0x80ffff;
      const tinted = colors([23, 10]);
      stage.destroy({ children: true });
      return { order, moved, filtered, masked, tinted };
    });
    assertNear(seen.order.flat(), [blue, red, green, black].flat(), 2, "order:");
    assertNear(seen.moved.flat(), [red, red, black, black].flat(), 2, "moved:");
    assertNear(seen.filtered.flat(), seen.moved.flat(), 2, "filtered:");
    assertNear(seen.masked.flat(), [red, black].flat(), 2, "masked:");
    assertNear(seen.tinted[0], [128, 0, 0], 2, "tinted:");
  }));
