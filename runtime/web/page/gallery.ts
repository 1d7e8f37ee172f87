import type { SharedEffect, SharedPage } from "./data.js";
import { byId, element } from "./dom.js";

function keyOf({ path }: SharedEffect): string {
  return encodeURIComponent(path.replace(/\.json$/i, ""));
}

/** Lists the effects, and calls `show` with the first or the one that the address names, and then with each choice. */
export function openGallery({ title, effects }: SharedPage, show: (effect: SharedEffect) => void): void {
  const search = byId("search", HTMLInputElement);
  const keys = new Set<string>();
  const cards = effects.map((effect, index) => {
    const key = keys.has(keyOf(effect)) ? `${keyOf(effect)}-${index + 1}` : keyOf(effect);
    keys.add(key);
    const picture = effect.thumbnail
      ? [element("img", { src: `data:image/webp;base64,${effect.thumbnail}`, alt: "" })]
      : [];
    return { effect, link: element("a", { href: `#${key}` }, ...picture, element("span", {}, effect.title)) };
  });
  byId("gallery", HTMLElement).hidden = effects.length < 2;
  byId("gallery-title", HTMLElement).textContent = title;
  byId("cards", HTMLElement).append(...cards.map(({ link }) => link));
  search.placeholder = `Search ${effects.length} effects`;
  search.addEventListener("input", () => {
    for (const { effect, link } of cards)
      link.hidden = !effect.title.toLowerCase().includes(search.value.trim().toLowerCase());
  });

  const choose = () => {
    const chosen = cards.find(({ link }) => link.hash === location.hash) ?? cards[0];
    if (!chosen) return;
    for (const { link } of cards) link.ariaCurrent = link === chosen.link ? "true" : null;
    chosen.link.scrollIntoView({ block: "nearest", inline: "center" });
    show(chosen.effect);
  };
  addEventListener("hashchange", choose);
  choose();
}
