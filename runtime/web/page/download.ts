import { zipSync } from "fflate";
import { fetchBase64, type SharedEffect } from "./data.js";
import { element } from "./dom.js";

export function downloadName({ path, files }: SharedEffect): string {
  return files.length === 1 ? path : `${path.replace(/\.json$/i, "")}.zip`;
}

/** The effect's file or, if it needs others, a ZIP of them all. */
export async function download(effect: SharedEffect): Promise<void> {
  const files = await Promise.all(
    effect.files.map(
      async ([path, base64]) => [path, new Uint8Array(await (await fetchBase64(base64)).arrayBuffer())] as const,
    ),
  );
  const [first] = files;
  const bytes = first && files.length === 1 ? first[1] : zipSync(Object.fromEntries(files));
  const href = URL.createObjectURL(new Blob([bytes.slice()], { type: "application/octet-stream" }));
  element("a", { href, download: downloadName(effect) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
