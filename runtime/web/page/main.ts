// The page that `motes share` writes. All that it plays is within it.
import { causeOf } from "../src/errors.js";
import { animate } from "../src/frames.js";
import { configure, type Effect, loadEffect } from "../src/index.js";
import { loadExtras } from "../src/loader.js";
import { controlFor } from "./controls.js";
import { fetchBase64, type SharedEffect, type SharedPage } from "./data.js";
import { byId, element } from "./dom.js";
import { download, downloadName } from "./download.js";
import { openGallery } from "./gallery.js";
import { Orbit } from "./orbit.js";
import { Playhead } from "./playhead.js";
import { kBackdrops, Stage } from "./stage.js";
import { Transport } from "./transport.js";

const page = JSON.parse(byId("effects", HTMLScriptElement).text) as SharedPage;
const canvas = byId("view", HTMLCanvasElement);
const notice = byId("notice", HTMLElement);

function tell(text: string): void {
  notice.textContent = text;
  notice.hidden = text === "";
}

function fail(thrown: unknown): void {
  tell(causeOf(thrown));
}

/** The runtime's modules are in the page, gzipped, under their files' names. */
async function fetchModule(url: URL): Promise<Response> {
  const { body } = await fetchBase64(byId(url.pathname.split("/").at(-1) ?? "", HTMLScriptElement).text);
  return new Response(body?.pipeThrough(new DecompressionStream("gzip")));
}

function load(shared: SharedEffect): Promise<Effect> {
  const files = new Map(shared.files);
  // With no host, since browsers disagree on where that ends in a scheme that they don't know.
  return loadEffect(`effect:/${page.effects.indexOf(shared) + 1}/${encodeURIComponent(shared.path)}`, {
    fetch(url) {
      const base64 = files.get(decodeURIComponent(url.pathname.replace(/^\/\d+\//, "")));
      return base64 === undefined ? Promise.reject(new Error("it isn't in this page")) : fetchBase64(base64);
    },
  });
}

class Player {
  readonly #stage = new Stage(canvas);
  readonly #transport = new Transport();
  readonly #redraw = () => (this.#isStale = true);
  readonly #orbit = new Orbit(canvas, this.#redraw);
  #isStale = true;
  #wanted: SharedEffect | undefined;
  #effect: Effect | undefined;

  constructor() {
    new ResizeObserver(this.#redraw).observe(canvas);
    canvas.addEventListener("webglcontextrestored", this.#redraw);
    byId("home", HTMLButtonElement).addEventListener("click", () => this.#orbit.reset());
    byId("defaults", HTMLButtonElement).addEventListener("click", () => this.#resetParameters());
    this.#offerStageOptions();
    animate((seconds) => this.#frame(seconds));
  }

  async show(shared: SharedEffect): Promise<void> {
    this.#wanted = shared;
    const effect = await load(shared);
    await loadExtras();
    if (this.#wanted !== shared) return effect.dispose();
    this.#transport.playhead?.world.dispose();
    this.#effect?.dispose();
    this.#effect = effect;
    const playhead = (this.#transport.playhead = new Playhead(effect, shared));
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) {
      playhead.isPlaying = false;
      playhead.seek(shared.bestMoment);
    }
    this.#stage.groundHeight = shared.view.groundHeight;
    this.#orbit.reset(shared.view);
    this.#showParameters();
    tell("");
  }

  #showParameters(): void {
    const { playhead } = this.#transport;
    const parameters = this.#effect?.parameters ?? [];
    const controls = parameters.map((info) =>
      controlFor(
        info,
        this.#wanted?.parameters.find(({ name }) => name === info.name),
        {
          set(value) {
            playhead?.setParameter(info.name, value);
            tell("");
          },
          fail,
        },
      ),
    );
    byId("controls", HTMLElement).replaceChildren(...controls);
    byId("parameters", HTMLElement).hidden = parameters.length === 0;
  }

  #resetParameters(): void {
    for (const info of this.#effect?.parameters ?? []) this.#transport.playhead?.setParameter(info.name, info.default);
    this.#showParameters();
  }

  #offerStageOptions(): void {
    const choices = kBackdrops.map((name, index) => {
      const input = element("input", { type: "radio", name: "backdrop", checked: index === 0 });
      input.addEventListener("change", () => {
        this.#stage.backdrop = index;
        this.#redraw();
      });
      return element("label", {}, input, name);
    });
    byId("backdrops", HTMLElement).append(...choices);
    const ground = byId("ground", HTMLInputElement);
    ground.addEventListener("change", () => {
      this.#stage.hasGround = ground.checked;
      this.#redraw();
    });
  }

  #frame(seconds: number): void {
    const { playhead, isHeld } = this.#transport;
    if (!playhead) return;
    if (playhead.advance(isHeld ? 0 : seconds)) this.#redraw();
    this.#transport.refresh();
    canvas.ariaBusy = String(playhead.isSeeking);
    const count = byId("count", HTMLElement);
    if (playhead.isSeeking) count.textContent = "Catching up…";
    if (!this.#isStale || playhead.isSeeking) return;
    this.#isStale = false;
    this.#stage.draw(playhead.world, this.#orbit.viewpoint);
    const alive = playhead.world.particleCount;
    count.textContent = alive > 0 ? `${alive.toLocaleString("en")} particle${alive > 1 ? "s" : ""}` : "";
  }
}

function startPlayer(): Player | undefined {
  try {
    return new Player();
  } catch (thrown) {
    fail(thrown);
    return undefined;
  }
}

configure({ fetch: fetchModule });
// The file can be downloaded even where it can't be played.
const player = startPlayer();
const settings = byId("settings", HTMLButtonElement);
const showSettings = (isOpen: boolean) => {
  settings.ariaExpanded = String(isOpen);
  byId("panel", HTMLElement).hidden = !isOpen;
};
settings.addEventListener("click", () => showSettings(settings.ariaExpanded !== "true"));
showSettings(matchMedia("(min-width: 900px)").matches && page.effects.some(({ parameters }) => parameters.length > 0));
addEventListener("pointerdown", () => byId("hint", HTMLElement).remove(), { once: true });

openGallery(page, (shared) => {
  document.title = page.effects.length > 1 ? `${shared.title} · ${page.title}` : shared.title;
  byId("title", HTMLElement).textContent = shared.title;
  Object.assign(byId("download", HTMLButtonElement), {
    title: `Download ${downloadName(shared)}`,
    onclick: () => void download(shared).catch(fail),
  });
  player?.show(shared).catch(fail);
});
