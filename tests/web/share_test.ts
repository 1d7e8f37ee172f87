// The page that `motes share` writes, opened from disk with no network. tests/cli/share_test.py has the command's rules.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { unzipSync } from "fflate";
import type { BrowserContextOptions, Page } from "playwright-core";
import { PNG } from "pngjs";
import { assertNear, Harness, native } from "./harness.ts";

const harness = new Harness();
after(() => harness.close());

const kName = `</title></script><!--<img src=x onerror="alert(1)"> {{stamp}} $& & é`;
const inScratch = (name: string) => join(harness.scratch, name);
const texture = PNG.sync.write(Object.assign(new PNG({ width: 2, height: 2 }), { data: Buffer.alloc(16, 255) }));
writeFileSync(inScratch("white #1.png"), texture);
writeFileSync(
  inScratch("odd.json"),
  JSON.stringify({
    motes: 1,
    name: kName,
    parameters: {
      tint: { type: "color", default: "#c00000", help: kName },
      width: { type: "float", default: 2, min: 1, max: 4 },
    },
    emitters: [
      {
        name: kName,
        spawners: [{ type: "burst", count: 1 }],
        initial: { lifetime: 8, size: { param: "width" }, color: { param: "tint" }, velocity: [0.05, 0, 0] },
        renderers: [{ type: "sprite", texture: "white #1.png" }],
        position: [0, 2, 0],
      },
    ],
  }),
);

async function inShared(
  files: string[],
  options: BrowserContextOptions,
  run: (page: Page) => Promise<void>,
): Promise<void> {
  const output = inScratch("page.html");
  await native("motes", "share", ...files, "-o", output);
  await harness.inPage(
    async (page) => {
      const requests: string[] = [];
      page.on("request", (request) => requests.push(request.url()));
      page.on("dialog", () => assert.fail("a name ran as a script"));
      await page.goto(pathToFileURL(output).href);
      await page.locator("#notice").waitFor({ state: "hidden" });
      await run(page);
      assert.deepEqual(
        requests.filter((url) => !/^(data|blob):/.test(url)),
        [pathToFileURL(output).href],
      );
    },
    { offline: true, ...options },
  );
}

/** The canvas alone, once it has caught up. */
async function picture(page: Page): Promise<PNG> {
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  await page.locator('#view[aria-busy="false"]').waitFor();
  const style = "#viewport > :not(canvas) { visibility: hidden }";
  return PNG.sync.read(await page.locator("#view").screenshot({ style }));
}

function middleOf({ data, width, height }: PNG): number[] {
  const at = 4 * ((height >> 1) * width + (width >> 1));
  return [...data.subarray(at, at + 3)];
}

test("it plays, pauses, scrubs, loops, orbits, takes parameters and gives its files back, and its text stays text", () =>
  inShared([inScratch("odd.json")], { viewport: { width: 400, height: 400 } }, async (page) => {
    assert.deepEqual([await page.title(), await page.locator("h1").textContent()], [kName, kName]);
    await page.waitForFunction(() => parseFloat(document.getElementById("clock")?.textContent ?? "") > 0.2);
    await page.getByLabel("Pause").click();
    const scrubTo = async (time: number) => {
      await page.getByLabel("Time").fill(String(time));
      return picture(page);
    };
    const early = await scrubTo(1);
    assertNear(middleOf(early), [192, 0, 0], 4);
    assert.ok(!(await scrubTo(7)).data.equals(early.data));
    assert.ok((await scrubTo(1)).data.equals(early.data));
    assert.equal(await page.locator("#clock").textContent(), "1.00 s");

    await page.mouse.move(100, 200);
    await page.mouse.down();
    await page.mouse.move(160, 230);
    await page.mouse.up();
    assert.ok(!(await picture(page)).data.equals(early.data));
    await page.getByLabel("Reset the view").click();
    assert.ok((await picture(page)).data.equals(early.data));

    await page.getByLabel("Settings").click();
    assert.equal(await page.locator("fieldset p").textContent(), kName);
    assert.equal(await page.getByRole("slider", { name: "width" }).getAttribute("max"), "4");
    await page.getByLabel("tint").fill("#00c000");
    assertNear(middleOf(await picture(page)), [0, 192, 0], 4);

    await scrubTo(7.9);
    await page.getByLabel("Play").click();
    await page.waitForFunction(() => parseFloat(document.getElementById("clock")?.textContent ?? "") < 7);

    const [download] = await Promise.all([page.waitForEvent("download"), page.getByLabel("Download").click()]);
    const files = unzipSync(readFileSync(await download.path()));
    assert.equal(download.suggestedFilename(), "odd.zip");
    assert.equal(Buffer.from(files["odd.json"]).toString(), await native("motes", "format", inScratch("odd.json")));
    assert.ok(texture.equals(files["white #1.png"]));
  }));

test("it shows the licences of what it holds, and none that the npm package has is missing", () =>
  inShared([inScratch("odd.json")], { viewport: { width: 320, height: 480 } }, async (page) => {
    await page.getByLabel("Pause").click();
    await page.getByLabel("Settings").click();
    await page.getByText("Licences", { exact: true }).click();
    const shown = await page.locator("#licenses pre:visible").allTextContents();
    const folder = join(import.meta.dirname, "node_modules/motes/licenses");
    for (const file of readdirSync(folder))
      assert.ok(shown.includes(readFileSync(join(folder, file), "utf8").replace(/^\n|\r/g, "")), file);
    for (const holder of ["Niels Lohmann", "Google LLC", "Rich Felker", "Arjun Barrett"])
      assert.ok(shown.join().includes(holder), holder);
  }));

test("a gallery on a phone: each effect is a tap away, and a finger turns it", () =>
  inShared(
    ["effects/coins.json", "effects/hourglass.json", inScratch("odd.json")],
    { viewport: { width: 320, height: 480 }, hasTouch: true, isMobile: true, reducedMotion: "reduce" },
    async (page) => {
      assert.deepEqual(await page.locator("#cards a").allTextContents(), ["Coins", "Hourglass", kName]);
      assert.deepEqual(
        await page
          .locator("#cards img")
          .evaluateAll((all) => all.map((each) => (each as HTMLImageElement).naturalWidth)),
        [256, 256, 256],
      );
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
      await page.locator("#cards a").last().tap();
      await page.getByLabel("tint").waitFor({ state: "attached" });
      const before = await picture(page);
      assertNear(middleOf(before), [192, 0, 0], 4);

      const session = await page.context().newCDPSession(page);
      await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 100, y: 150 }] });
      await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: 180, y: 190 }] });
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      assert.ok(!(await picture(page)).data.equals(before.data));
    },
  ));
