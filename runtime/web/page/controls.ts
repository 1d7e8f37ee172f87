// A control for each type of parameter.
import { type Color, loadTexture, type ParameterInfo, type ParameterValue, type Vec3 } from "../src/index.js";
import type { SharedParameter } from "./data.js";
import { element, fillSlider } from "./dom.js";

export interface Target {
  set(value: ParameterValue): void;
  fail(thrown: unknown): void;
}

const toSrgb = (linear: number) => (linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055);
const fromSrgb = (encoded: number) => (encoded <= 0.04045 ? encoded / 12.92 : ((encoded + 0.055) / 1.055) ** 2.4);
const brief = (value: number) => String(Number(value.toPrecision(4)));

function numberRow(
  label: string,
  value: number,
  [min, max]: [number, number],
  set: (value: number) => void,
  caption = "",
) {
  const slider = element("input", { type: "range", min: String(min), max: String(max), step: "any", ariaLabel: label });
  const field = element("input", { type: "number", step: "any", value: brief(value), ariaLabel: label });
  const show = (shown: number) => {
    slider.valueAsNumber = shown;
    fillSlider(slider);
  };
  slider.addEventListener("input", () => {
    field.value = brief(slider.valueAsNumber);
    fillSlider(slider);
    set(slider.valueAsNumber);
  });
  field.addEventListener("input", () => {
    if (!Number.isFinite(Math.fround(field.valueAsNumber))) return;
    show(field.valueAsNumber);
    set(field.valueAsNumber);
  });
  show(value);
  return element(
    "div",
    { className: "row" },
    ...(caption ? [element("span", { className: "axis" }, caption)] : []),
    slider,
    field,
  );
}

/** With no limits in the file, a slider reaches three times the default. */
function sliderRange(start: number, { min, max }: Partial<SharedParameter> = {}): [number, number] {
  const reach = 3 * Math.max(Math.abs(start), Math.abs(min ?? 0), Math.abs(max ?? 0)) || 1;
  return [min ?? (start < 0 || (max ?? 1) <= 0 ? -reach : 0), max ?? reach];
}

function vectorRows(name: string, start: Vec3, target: Target): HTMLElement[] {
  const value: Vec3 = [...start];
  const reach = Math.max(Math.ceil(2 * Math.hypot(...start)), 5);
  return ["X", "Y", "Z"].map((axis, i) =>
    numberRow(
      `${name} ${axis}`,
      value[i] ?? 0,
      [-reach, reach],
      (part) => {
        value[i] = part;
        target.set(value);
      },
      axis,
    ),
  );
}

/** A colour brighter than white keeps its brightness, and any colour its alpha. */
function swatch(label: string, [red, green, blue, alpha]: Color, set: (color: Color) => void): HTMLInputElement {
  const gain = Math.max(red, green, blue, 1);
  const digits = [red, green, blue].map((part) =>
    Math.round(255 * toSrgb(part / gain))
      .toString(16)
      .padStart(2, "0"),
  );
  const input = element("input", { type: "color", value: `#${digits.join("")}`, ariaLabel: label });
  const part = (at: number) => gain * fromSrgb(parseInt(input.value.slice(at, at + 2), 16) / 255);
  input.addEventListener("input", () => set([part(1), part(3), part(5), alpha]));
  return input;
}

function gradientRow(name: string, start: [number, Color][], target: Target): HTMLElement {
  const keys = [...start];
  const swatches = start.map(([x, color], i) =>
    swatch(`${name} at ${brief(x)}`, color, (chosen) => {
      keys[i] = [x, chosen];
      target.set(keys);
    }),
  );
  return element("div", { className: "row swatches" }, ...swatches);
}

function textureRow(name: string, target: Target): HTMLElement {
  const input = element("input", { type: "file", accept: "image/*,.tga,.dds,.ktx2", ariaLabel: name });
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    if (!file) return;
    const url = `chosen:/${Date.now()}/${encodeURIComponent(file.name)}`;
    loadTexture(url, { fetch: () => Promise.resolve(new Response(file)) })
      .then((texture) => {
        target.set(texture);
      })
      .catch((thrown: unknown) => target.fail(thrown));
  });
  return element("div", { className: "row" }, input);
}

function rowsFor(info: ParameterInfo, shared: SharedParameter | undefined, target: Target): HTMLElement[] {
  const set = (value: ParameterValue) => target.set(value);
  switch (info.type) {
    case "float":
      return [numberRow(info.name, info.default, sliderRange(info.default, shared), set)];
    case "vec3":
    case "point":
      return vectorRows(info.name, info.default, target);
    case "color":
      return [element("div", { className: "row swatches" }, swatch(info.name, info.default, set))];
    case "gradient":
      return [gradientRow(info.name, info.default, target)];
    case "texture":
      return [textureRow(info.name, target)];
  }
}

export function controlFor(info: ParameterInfo, shared: SharedParameter | undefined, target: Target): HTMLElement {
  const help = shared?.help ? [element("p", {}, shared.help)] : [];
  return element("fieldset", {}, element("legend", {}, info.name), ...help, ...rowsFor(info, shared, target));
}
