// Which functions go into a second module, which is fetched only for effects that need it: the solvers, falling sand,
// the readers of meshes and compressed textures, and the shared page's stage. The two share their memory and table.
import { idsAfter, type Wat } from "./wat.ts";

/** Calls of these leave the first module, and take along all that only they reach. */
const kEntrances = new RegExp(
  `^(?:${[
    String.raw`motes::(?:solvers|grid)::[\w:]+\(`,
    String.raw`motes::Solvers::run\(`,
    String.raw`motes::(?:make|rewind|step|workOf|digestOf|write|read|boundsOf)Grids\(`,
    String.raw`motes::leaveCells\(`,
    String.raw`motes::\(anonymous namespace\)::GridCompiler::`,
    String.raw`motes::gl::GridPainter::(?:upload|drawLayer)`,
    String.raw`motes::stage::`,
    String.raw`motes::assets::(?:decompress|decodeBlock)\(`,
    String.raw`motes::assets::(?:readGltf|readGltfAnimation|readObj|readTextureFile)\(`,
    String.raw`motes::assets::gltf::Document::`,
    // Nothing calls these, since there is no disk and no GPU back end.
    String.raw`motes::readFile\(`,
    String.raw`motes::(?:DeviceLink::|DeviceBatcher::add\(|gl::PassPainter::drawDeviceBatch\()`,
  ].join("|")})`,
);

/** These run for other effects too. */
const kCommon = /^motes::(?:solvers::(?:plannerOf|kernelsFor|usualRange)|DeviceLink::connect)\(/;

/** A function that is called through a pointer has no known callers, so only its name tells what it is for. */
const kThroughPointers = new RegExp(
  [
    String.raw`motes::(?:solvers|grid|stage|Solvers|assets::gltf)::|tinygltf|tinyobj|ObjBuilder|motes::assets::read(?:Gltf|Obj)`,
    String.raw`^(?:\w+ thunk to )?std::__2::(?:basic_\w*(?:stream|buf|ios)|ios_base|num_|money|time_|codecvt|__fs|collate|messages)`,
  ].join("|"),
);

export function listExtras({ head, functions }: Wat): string[] {
  const names = new Map(functions.map(({ id, name }) => [id, name]));
  const texts = new Map(functions.map(({ id, text }) => [id, text]));
  const nameOf = (id: string) => names.get(id) ?? "";
  const linesOf = (kind: string) =>
    head
      .split("\n")
      .filter((line) => line.startsWith(` (${kind} `))
      .join("\n");

  const inTable = idsAfter("", linesOf("elem")).filter((id) => !kThroughPointers.test(nameOf(id)));
  const kept = new Set([...idsAfter("func", linesOf("export")), ...inTable]);
  for (const id of kept) {
    for (const callee of idsAfter("call", texts.get(id) ?? "")) {
      if (!kEntrances.test(nameOf(callee)) || kCommon.test(nameOf(callee))) kept.add(callee);
    }
  }
  return functions.map(({ id }) => id).filter((id) => !kept.has(id));
}
