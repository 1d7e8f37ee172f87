// Decoding pictures with the browser, off the main thread and faster than the module can.

/** As in motes/assets.h. The runtime refuses a larger picture, with the reason. */
const kMaxImageSide = 16384;
const kTgaHeaderBytes = 18;
let scratch: WebGL2RenderingContext | null = null;

function startsWith(bytes: Uint8Array, text: string, at = 0): boolean {
  return String.fromCharCode(...bytes.subarray(at, at + text.length)) === text;
}

export function isWebp(bytes: Uint8Array): boolean {
  return startsWith(bytes, "RIFF") && startsWith(bytes, "WEBP", 8);
}

/** A small file can hold gigabytes. */
function isHugePng(bytes: Uint8Array): boolean {
  if (bytes.length < 24 || !startsWith(bytes, "IHDR", 12)) return false;
  const header = new DataView(bytes.buffer, bytes.byteOffset);
  return Math.max(header.getUint32(16), header.getUint32(20)) > kMaxImageSide;
}

/** A 2D canvas would premultiply, and lose the colours of faint pixels and the numbers in a map of data. */
function readPixels(bitmap: ImageBitmap, into: Uint8Array): boolean {
  if (!scratch || scratch.isContextLost()) scratch = new OffscreenCanvas(1, 1).getContext("webgl2");
  const gl = scratch;
  if (!gl) return false;
  const [texture, framebuffer] = [gl.createTexture(), gl.createFramebuffer()];
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  gl.readPixels(0, 0, bitmap.width, bitmap.height, gl.RGBA, gl.UNSIGNED_BYTE, into);
  gl.deleteFramebuffer(framebuffer);
  gl.deleteTexture(texture);
  return gl.getError() === gl.NO_ERROR;
}

/** An uncompressed TGA file is a short header and the pixels, which the runtime reads at the speed of a copy. */
function toTga(bitmap: ImageBitmap): Uint8Array | undefined {
  const file = new Uint8Array(kTgaHeaderBytes + 4 * bitmap.width * bitmap.height);
  const pixels = file.subarray(kTgaHeaderBytes);
  if (!readPixels(bitmap, pixels)) return undefined;
  for (let i = 0; i < pixels.length; i += 4) {
    const red = pixels[i] ?? 0;
    pixels[i] = pixels[i + 2] ?? 0;
    pixels[i + 2] = red;
  }
  const header = new DataView(file.buffer);
  header.setUint8(2, 2); // True colour.
  header.setUint16(12, bitmap.width, true);
  header.setUint16(14, bitmap.height, true);
  header.setUint8(16, 32); // Bits in a pixel.
  header.setUint8(17, 0x28); // Top row first, with 8 bits of alpha.
  return file;
}

/**
 * Gives a PNG, JPEG or WebP file as plain pixels. Any other file, and one that the browser refuses, is left to the
 * runtime, which reads more formats and can say what is wrong.
 */
export async function decodeImage(bytes: Uint8Array<ArrayBuffer>): Promise<Uint8Array | undefined> {
  if (!startsWith(bytes, "\x89PNG") && !startsWith(bytes, "\xff\xd8") && !isWebp(bytes)) return undefined;
  if (isHugePng(bytes)) return undefined;
  let bitmap: ImageBitmap | undefined;
  try {
    bitmap = await createImageBitmap(new Blob([bytes]), { premultiplyAlpha: "none", colorSpaceConversion: "none" });
    return Math.max(bitmap.width, bitmap.height) > kMaxImageSide ? undefined : toTga(bitmap);
  } catch {
    return undefined;
  } finally {
    bitmap?.close();
  }
}
