// The functions of OpenGL ES 3.0 that gl/core/api.h lists, on the current WebGL 2 context. Emscripten's own can't
// name an object that the host made, so the renderer couldn't bind three.js's or PixiJS's objects again afterwards.
import type { Address } from "./exports.js";
import { allocate, heap, readText } from "./memory.js";
import { Context } from "./webgl_context.js";

type Gl = WebGL2RenderingContext;
type Import = (...numbers: number[]) => unknown;

// OpenGL's constants that WebGL lacks.
const kMajorVersion = 0x821b;
const kMinorVersion = 0x821c;
const kNumExtensions = 0x821d;
const kNumCompressedTextureFormats = 0x86a2;

const gl = (): Gl => Context.current.gl;
const object = (name: number) => Context.current.object(name);
const ints = (address: Address, count: number) => heap.ints.subarray(address / 4, address / 4 + count);
const constantTexts = new Map<string, Address>();

/** Text that the module keeps. There are few. */
function constantText(text: string): Address {
  let address = constantTexts.get(text);
  if (address === undefined) {
    const bytes = new TextEncoder().encode(`${text}\0`);
    constantTexts.set(text, (address = allocate(bytes.length)));
    heap.bytes.set(bytes, address);
  }
  return address;
}

function writeIntegers(value: unknown, to: Address): void {
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    heap.ints.set(value as ArrayLike<number>, to / 4);
  } else {
    heap.ints[to / 4] = typeof value === "object" && value ? Context.current.nameOf(value) : Number(value);
  }
}

function writeLog(log: string | null, room: number, length: Address, to: Address): void {
  heap.ints[length / 4] = new TextEncoder().encodeInto(log ?? "", heap.bytes.subarray(to, to + room - 1)).written;
}

function parameter(name: number): unknown {
  const { known, extensions } = Context.current;
  switch (name) {
    case kMajorVersion:
      return 3;
    case kMinorVersion:
      return 0;
    case kNumExtensions:
      return extensions.length;
    case kNumCompressedTextureFormats:
      return (gl().getParameter(gl().COMPRESSED_TEXTURE_FORMATS) as Uint32Array | null)?.length;
    default:
      return known.get(name) ?? gl().getParameter(name);
  }
}

function attachmentParameter(target: number, point: number, name: number): unknown {
  // A canvas's depth nearly always lies beside a hidden stencil. The renderer would find that out from a refused copy,
  // which leaves a warning in the console.
  if (point === gl().DEPTH && name === gl().FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) return 8;
  return gl().getFramebufferAttachmentParameter(target, point, name);
}

function note(name: number, value: unknown): void {
  Context.current.known.set(name, value);
}

/** WebGL wants a view of the pixels' own type. The renderer gives only bytes and floats. */
function pixels(type: number, address: Address): [ArrayBufferView, number] {
  return type === gl().FLOAT ? [heap.floats, address / 4] : [heap.bytes, address];
}

function location(index: number): WebGLUniformLocation | null {
  const { locations, program } = Context.current;
  return (program && locations.get(program)?.[index]) ?? null;
}

function generator(create: (gl: Gl) => object | null): Import {
  return (count, names) => {
    for (let i = 0; i < count; ++i) heap.ints[names / 4 + i] = Context.current.add(create(gl()));
  };
}

function deleter(destroy: (gl: Gl, object: object | null) => void): Import {
  return (count, names) => {
    for (const name of ints(names, count)) destroy(gl(), Context.current.remove(name));
  };
}

/** For a function that takes a program or a shader. A context that has just been lost makes none. */
function withObject(call: (object: object, ...rest: number[]) => unknown): Import {
  return (name, ...rest) => {
    const found = object(name);
    return found ? call(found, ...rest) : 0;
  };
}

export const glImports: Record<string, Import> = {
  ActiveTexture: (unit) => gl().activeTexture(unit),
  AttachShader: withObject((program, name) => {
    const shader = object(name);
    if (shader) gl().attachShader(program, shader);
  }),
  BindBuffer: (target, name) => gl().bindBuffer(target, object(name)),
  BindFramebuffer: (target, name) => gl().bindFramebuffer(target, object(name)),
  BindRenderbuffer: (target, name) => gl().bindRenderbuffer(target, object(name)),
  BindSampler: (unit, name) => gl().bindSampler(unit, object(name)),
  BindTexture: (target, name) => gl().bindTexture(target, object(name)),
  BindVertexArray: (name) => gl().bindVertexArray(object(name)),
  BlendEquationSeparate(rgb, alpha) {
    gl().blendEquationSeparate(rgb, alpha);
    note(gl().BLEND_EQUATION_RGB, rgb);
    note(gl().BLEND_EQUATION_ALPHA, alpha);
  },
  BlendFuncSeparate(source, destination, sourceAlpha, destinationAlpha) {
    gl().blendFuncSeparate(source, destination, sourceAlpha, destinationAlpha);
    note(gl().BLEND_SRC_RGB, source);
    note(gl().BLEND_DST_RGB, destination);
    note(gl().BLEND_SRC_ALPHA, sourceAlpha);
    note(gl().BLEND_DST_ALPHA, destinationAlpha);
  },
  BlitFramebuffer: (x0, y0, x1, y1, toX0, toY0, toX1, toY1, mask, filter) =>
    gl().blitFramebuffer(x0, y0, x1, y1, toX0, toY0, toX1, toY1, mask, filter),
  // To WebGL a length of 0 means all the rest of the memory.
  BufferData: (target, size, data, usage) =>
    data && size ? gl().bufferData(target, heap.bytes, usage, data, size) : gl().bufferData(target, size, usage),
  BufferSubData: (target, offset, size, data) => size && gl().bufferSubData(target, offset, heap.bytes, data, size),
  CheckFramebufferStatus: (target) => gl().checkFramebufferStatus(target),
  ClearBufferfv: (buffer, index, values) => gl().clearBufferfv(buffer, index, heap.floats, values / 4),
  ColorMask(red, green, blue, alpha) {
    gl().colorMask(!!red, !!green, !!blue, !!alpha);
    note(gl().COLOR_WRITEMASK, [red, green, blue, alpha]);
  },
  CompileShader: withObject((shader) => gl().compileShader(shader)),
  CompressedTexImage2D: (target, level, format, width, height, border, size, data) =>
    gl().compressedTexImage2D(target, level, format, width, height, border, heap.bytes, data, size),
  CreateProgram: () => Context.current.add(gl().createProgram()),
  CreateShader: (type) => Context.current.add(gl().createShader(type)),
  DeleteBuffers: deleter((gl, buffer) => gl.deleteBuffer(buffer)),
  DeleteFramebuffers: deleter((gl, framebuffer) => gl.deleteFramebuffer(framebuffer)),
  DeleteProgram(name) {
    const program = Context.current.remove(name);
    // Or the renderer would take it for the host's, and try to put it back.
    if (program === Context.current.program) gl().useProgram((Context.current.program = null));
    gl().deleteProgram(program);
  },
  DeleteRenderbuffers: deleter((gl, renderbuffer) => gl.deleteRenderbuffer(renderbuffer)),
  DeleteSamplers: deleter((gl, sampler) => gl.deleteSampler(sampler)),
  DeleteShader: (name) => gl().deleteShader(Context.current.remove(name)),
  DeleteTextures: deleter((gl, texture) => gl.deleteTexture(texture)),
  DeleteVertexArrays: deleter((gl, array) => gl.deleteVertexArray(array)),
  DepthFunc(test) {
    gl().depthFunc(test);
    note(gl().DEPTH_FUNC, test);
  },
  DepthMask(writes) {
    gl().depthMask(!!writes);
    note(gl().DEPTH_WRITEMASK, writes);
  },
  Disable: (capability) => gl().disable(capability),
  DisableVertexAttribArray: (index) => gl().disableVertexAttribArray(index),
  DrawArrays: (mode, first, count) => gl().drawArrays(mode, first, count),
  DrawArraysInstanced: (mode, first, count, instances) => gl().drawArraysInstanced(mode, first, count, instances),
  DrawBuffers: (count, buffers) => gl().drawBuffers([...ints(buffers, count)]),
  DrawElementsInstanced: (mode, count, type, offset, instances) =>
    gl().drawElementsInstanced(mode, count, type, offset, instances),
  Enable: (capability) => gl().enable(capability),
  EnableVertexAttribArray: (index) => gl().enableVertexAttribArray(index),
  FramebufferRenderbuffer: (target, point, kind, name) =>
    gl().framebufferRenderbuffer(target, point, kind, object(name)),
  FramebufferTexture2D: (target, point, kind, name, level) =>
    gl().framebufferTexture2D(target, point, kind, object(name), level),
  GenBuffers: generator((gl) => gl.createBuffer()),
  GenFramebuffers: generator((gl) => gl.createFramebuffer()),
  GenRenderbuffers: generator((gl) => gl.createRenderbuffer()),
  GenSamplers: generator((gl) => gl.createSampler()),
  GenTextures: generator((gl) => gl.createTexture()),
  GenVertexArrays: generator((gl) => gl.createVertexArray()),
  GetError: () => gl().getError(),
  GetFramebufferAttachmentParameteriv: (target, point, name, to) =>
    writeIntegers(attachmentParameter(target, point, name), to),
  GetIntegeri_v: (name, index, to) => writeIntegers(gl().getIndexedParameter(name, index), to),
  GetIntegerv: (name, to) => writeIntegers(parameter(name), to),
  GetInternalformativ: (target, format, name, room, to) =>
    writeIntegers((gl().getInternalformatParameter(target, format, name) as Int32Array | null)?.subarray(0, room), to),
  GetProgramInfoLog: withObject((program, room, length, to) =>
    writeLog(gl().getProgramInfoLog(program), room, length, to),
  ),
  GetProgramiv: withObject((program, name, to) => writeIntegers(gl().getProgramParameter(program, name), to)),
  GetSamplerParameterfv: withObject((sampler, name, to) => {
    heap.floats[to / 4] = Context.current.samplerSettings.get(sampler)?.get(name) ?? 0;
  }),
  GetShaderInfoLog: withObject((shader, room, length, to) => writeLog(gl().getShaderInfoLog(shader), room, length, to)),
  GetShaderiv: withObject((shader, name, to) => writeIntegers(gl().getShaderParameter(shader, name), to)),
  GetString: (name) => (name === gl().VERSION ? constantText("OpenGL ES 3.0 (WebGL 2.0)") : 0),
  GetStringi: (_, index) => constantText(Context.current.extensions[index] ?? ""),
  GetUniformLocation: withObject((program, name) => {
    const found = gl().getUniformLocation(program, readText(name));
    if (!found) return -1;
    const known = Context.current.locations.get(program) ?? [];
    Context.current.locations.set(program, known);
    return known.push(found) - 1;
  }),
  IsEnabled: (capability) => gl().isEnabled(capability),
  IsSampler: withObject((sampler) => gl().isSampler(sampler)),
  LinkProgram: withObject((program) => gl().linkProgram(program)),
  PixelStorei: (name, value) => gl().pixelStorei(name, value),
  ReadBuffer: (buffer) => gl().readBuffer(buffer),
  ReadPixels: (x, y, width, height, layout, type, to) =>
    gl().readPixels(x, y, width, height, layout, type, ...pixels(type, to)),
  RenderbufferStorageMultisample: (target, samples, format, width, height) =>
    gl().renderbufferStorageMultisample(target, samples, format, width, height),
  SamplerParameterf: withObject((sampler, name, value) => {
    gl().samplerParameterf(sampler, name, value);
    const { samplerSettings } = Context.current;
    samplerSettings.set(sampler, (samplerSettings.get(sampler) ?? new Map<number, number>()).set(name, value));
  }),
  SamplerParameteri: withObject((sampler, name, value) => gl().samplerParameteri(sampler, name, value)),
  ShaderSource: withObject((shader, count, texts) =>
    gl().shaderSource(shader, [...ints(texts, count)].map((text) => readText(text)).join("")),
  ),
  TexImage2D: (target, level, format, width, height, border, layout, type, data) =>
    data
      ? gl().texImage2D(target, level, format, width, height, border, layout, type, ...pixels(type, data))
      : gl().texImage2D(target, level, format, width, height, border, layout, type, null),
  TexParameteri: (target, name, value) => gl().texParameteri(target, name, value),
  TexSubImage2D: (target, level, x, y, width, height, layout, type, data) =>
    gl().texSubImage2D(target, level, x, y, width, height, layout, type, ...pixels(type, data)),
  Uniform1f: (at, x) => gl().uniform1f(location(at), x),
  Uniform1i: (at, x) => gl().uniform1i(location(at), x),
  Uniform2f: (at, x, y) => gl().uniform2f(location(at), x, y),
  Uniform3f: (at, x, y, z) => gl().uniform3f(location(at), x, y, z),
  Uniform4fv: (at, count, values) => gl().uniform4fv(location(at), heap.floats, values / 4, 4 * count),
  UniformMatrix3fv: (at, count, transposes, values) =>
    gl().uniformMatrix3fv(location(at), !!transposes, heap.floats, values / 4, 9 * count),
  UniformMatrix4fv: (at, count, transposes, values) =>
    gl().uniformMatrix4fv(location(at), !!transposes, heap.floats, values / 4, 16 * count),
  UseProgram: (name) => gl().useProgram((Context.current.program = object(name))),
  VertexAttribDivisor: (index, divisor) => gl().vertexAttribDivisor(index, divisor),
  VertexAttribIPointer: (index, size, type, stride, offset) =>
    gl().vertexAttribIPointer(index, size, type, stride, offset),
  VertexAttribPointer: (index, size, type, normalizes, stride, offset) =>
    gl().vertexAttribPointer(index, size, type, !!normalizes, stride, offset),
  Viewport: (x, y, width, height) => gl().viewport(x, y, width, height),
};

/** The import behind Shading.setUniforms. What it throws waits, since the renderer has the host's state to put back. */
export const setUniforms = withObject((program) => {
  try {
    Context.current.shading?.setUniforms?.(program);
  } catch (thrown) {
    reportError(thrown);
  }
});
