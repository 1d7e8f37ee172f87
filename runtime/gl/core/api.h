// The part of OpenGL 3.3 and OpenGL ES 3.0 that Motes uses, declared here so that no platform's header or loader is
// needed. On ES it keeps to what WebGL 2 allows too.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>

#include "motes/gl.h"

#ifdef _WIN32
#define MOTES_GL_CALL __stdcall
#else
#define MOTES_GL_CALL
#endif

namespace motes::gl {

using Enum = std::uint32_t;
using Name = std::uint32_t;
using Bool = std::uint8_t;
using Size = std::ptrdiff_t;

// OpenGL's constants: GL_ARRAY_BUFFER is kArrayBuffer.
inline constexpr Enum kActiveTexture = 0x84E0;
inline constexpr Enum kAlways = 0x0207;
inline constexpr Enum kArrayBuffer = 0x8892;
inline constexpr Enum kArrayBufferBinding = 0x8894;
inline constexpr Enum kBack = 0x0405;
inline constexpr Enum kBackLeft = 0x0402;
inline constexpr Enum kBlend = 0x0BE2;
inline constexpr Enum kBlendDstAlpha = 0x80CA;
inline constexpr Enum kBlendDstRgb = 0x80C8;
inline constexpr Enum kBlendEquationAlpha = 0x883D;
inline constexpr Enum kBlendEquationRgb = 0x8009;
inline constexpr Enum kBlendSrcAlpha = 0x80CB;
inline constexpr Enum kBlendSrcRgb = 0x80C9;
inline constexpr Enum kClampToEdge = 0x812F;
inline constexpr Enum kClipDistance0 = 0x3000;
inline constexpr Enum kColor = 0x1800;
inline constexpr Enum kColorAttachment0 = 0x8CE0;
inline constexpr Enum kColorBufferBit = 0x00004000;
inline constexpr Enum kColorLogicOp = 0x0BF2;
inline constexpr Enum kColorWritemask = 0x0C23;
inline constexpr Enum kCompileStatus = 0x8B81;
inline constexpr Enum kCompressedTextureFormats = 0x86A3;
inline constexpr Enum kCullFace = 0x0B44;
inline constexpr Enum kCurrentProgram = 0x8B8D;
inline constexpr Enum kDepth = 0x1801;
inline constexpr Enum kDepth24Stencil8 = 0x88F0;
inline constexpr Enum kDepth32FStencil8 = 0x8CAD;
inline constexpr Enum kDepthAttachment = 0x8D00;
inline constexpr Enum kDepthBufferBit = 0x00000100;
inline constexpr Enum kDepthComponent = 0x1902;
inline constexpr Enum kDepthComponent16 = 0x81A5;
inline constexpr Enum kDepthComponent24 = 0x81A6;
inline constexpr Enum kDepthComponent32 = 0x81A7;
inline constexpr Enum kDepthComponent32F = 0x8CAC;
inline constexpr Enum kDepthFunc = 0x0B74;
inline constexpr Enum kDepthStencil = 0x84F9;
inline constexpr Enum kDepthTest = 0x0B71;
inline constexpr Enum kDepthWritemask = 0x0B72;
inline constexpr Enum kDrawBuffer0 = 0x8825;
inline constexpr Enum kDrawFramebuffer = 0x8CA9;
inline constexpr Enum kDrawFramebufferBinding = 0x8CA6;
inline constexpr Enum kDstColor = 0x0306;
inline constexpr Enum kElementArrayBuffer = 0x8893;
inline constexpr Enum kExtensions = 0x1F03;
inline constexpr Enum kFill = 0x1B02;
inline constexpr Enum kFloat = 0x1406;
inline constexpr Enum kFloat32UnsignedInt248Rev = 0x8DAD;
inline constexpr Enum kFragmentShader = 0x8B30;
inline constexpr Enum kFramebuffer = 0x8D40;
inline constexpr Enum kFramebufferAttachmentAlphaSize = 0x8215;
inline constexpr Enum kFramebufferAttachmentColorEncoding = 0x8210;
inline constexpr Enum kFramebufferAttachmentComponentType = 0x8211;
inline constexpr Enum kFramebufferAttachmentDepthSize = 0x8216;
inline constexpr Enum kFramebufferAttachmentObjectType = 0x8CD0;
inline constexpr Enum kFramebufferAttachmentRedSize = 0x8212;
inline constexpr Enum kFramebufferAttachmentStencilSize = 0x8217;
inline constexpr Enum kFramebufferComplete = 0x8CD5;
inline constexpr Enum kFramebufferSrgb = 0x8DB9;
inline constexpr Enum kFront = 0x0404;
inline constexpr Enum kFrontAndBack = 0x0408;
inline constexpr Enum kFrontLeft = 0x0400;
inline constexpr Enum kFuncAdd = 0x8006;
inline constexpr Enum kFuncReverseSubtract = 0x800B;
inline constexpr Enum kGequal = 0x0206;
inline constexpr Enum kGreater = 0x0204;
inline constexpr Enum kHalfFloat = 0x140B;
inline constexpr Enum kLequal = 0x0203;
inline constexpr Enum kLess = 0x0201;
inline constexpr Enum kLine = 0x1B01;
inline constexpr Enum kLinear = 0x2601;
inline constexpr Enum kLinearMipmapLinear = 0x2703;
inline constexpr Enum kLinkStatus = 0x8B82;
inline constexpr Enum kMajorVersion = 0x821B;
inline constexpr Enum kMax = 0x8008;
inline constexpr Enum kMaxClipDistances = 0x0D32;
inline constexpr Enum kMaxDrawBuffers = 0x8824;
inline constexpr Enum kMaxSamples = 0x8D57;
inline constexpr Enum kMaxTextureBufferSize = 0x8C2B;
inline constexpr Enum kMaxTextureSize = 0x0D33;
inline constexpr Enum kMinorVersion = 0x821C;
inline constexpr Enum kMultisample = 0x809D;
inline constexpr Enum kNearest = 0x2600;
inline constexpr Enum kNone = 0;
inline constexpr Enum kNumCompressedTextureFormats = 0x86A2;
inline constexpr Enum kNumExtensions = 0x821D;
inline constexpr Enum kOne = 1;
inline constexpr Enum kOneMinusSrcAlpha = 0x0303;
inline constexpr Enum kPixelUnpackBuffer = 0x88EC;
inline constexpr Enum kPixelUnpackBufferBinding = 0x88EF;
inline constexpr Enum kPolygonMode = 0x0B40;
inline constexpr Enum kPolygonOffsetFill = 0x8037;
inline constexpr Enum kPrimitiveRestart = 0x8F9D;
inline constexpr Enum kR11FG11FB10F = 0x8C3A;
inline constexpr Enum kRasterizerDiscard = 0x8C89;
inline constexpr Enum kReadBuffer = 0x0C02;
inline constexpr Enum kReadFramebuffer = 0x8CA8;
inline constexpr Enum kReadFramebufferBinding = 0x8CAA;
inline constexpr Enum kRenderbuffer = 0x8D41;
inline constexpr Enum kRenderbufferBinding = 0x8CA7;
inline constexpr Enum kRg = 0x8227;
inline constexpr Enum kRg32F = 0x8230;
inline constexpr Enum kRg8 = 0x822B;
inline constexpr Enum kRgb = 0x1907;
inline constexpr Enum kRgb10A2 = 0x8059;
inline constexpr Enum kRgb16F = 0x881B;
inline constexpr Enum kRgb32F = 0x8815;
inline constexpr Enum kRgb565 = 0x8D62;
inline constexpr Enum kRgb8 = 0x8051;
inline constexpr Enum kRgba = 0x1908;
inline constexpr Enum kRgba16 = 0x805B;
inline constexpr Enum kRgba16F = 0x881A;
inline constexpr Enum kRgba32F = 0x8814;
inline constexpr Enum kRgba8 = 0x8058;
inline constexpr Enum kSampleAlphaToOne = 0x809F;
inline constexpr Enum kSampleCoverage = 0x80A0;
inline constexpr Enum kSampleMask = 0x8E51;
inline constexpr Enum kSamplerBinding = 0x8919;
inline constexpr Enum kSampleAlphaToCoverage = 0x809E;
inline constexpr Enum kSamples = 0x80A9;
inline constexpr Enum kScissorTest = 0x0C11;
inline constexpr Enum kSrgb = 0x8C40;
inline constexpr Enum kSrgb8Alpha8 = 0x8C43;
inline constexpr Enum kStaticDraw = 0x88E4;
inline constexpr Enum kStencil = 0x1802;
inline constexpr Enum kStencilAttachment = 0x8D20;
inline constexpr Enum kStencilTest = 0x0B90;
inline constexpr Enum kStreamDraw = 0x88E0;
inline constexpr Enum kTexture0 = 0x84C0;
inline constexpr Enum kTexture2D = 0x0DE1;
inline constexpr Enum kTextureBinding2D = 0x8069;
inline constexpr Enum kTextureBindingBuffer = 0x8C2C;
inline constexpr Enum kTextureBuffer = 0x8C2A;
inline constexpr Enum kTextureMagFilter = 0x2800;
inline constexpr Enum kTextureMaxLod = 0x813B;
inline constexpr Enum kTextureMinFilter = 0x2801;
inline constexpr Enum kTextureMinLod = 0x813A;
inline constexpr Enum kTextureWrapS = 0x2802;
inline constexpr Enum kTextureWrapT = 0x2803;
inline constexpr Enum kTriangles = 0x0004;
inline constexpr Enum kTriangleStrip = 0x0005;
inline constexpr Enum kUnpackAlignment = 0x0CF5;
inline constexpr Enum kUnpackImageHeight = 0x806E;
inline constexpr Enum kUnpackRowLength = 0x0CF2;
inline constexpr Enum kUnpackSkipImages = 0x806D;
inline constexpr Enum kUnpackSkipPixels = 0x0CF4;
inline constexpr Enum kUnpackSkipRows = 0x0CF3;
inline constexpr Enum kUnsignedByte = 0x1401;
inline constexpr Enum kUnsignedInt = 0x1405;
inline constexpr Enum kUnsignedInt2101010Rev = 0x8368;
inline constexpr Enum kUnsignedInt248 = 0x84FA;
inline constexpr Enum kVersion = 0x1F02;
inline constexpr Enum kVertexArrayBinding = 0x85B5;
inline constexpr Enum kVertexShader = 0x8B31;
inline constexpr Enum kViewport = 0x0BA2;
inline constexpr Enum kZero = 0;

// clang-format off
// Those that OpenGL and OpenGL ES both have.
#define MOTES_GL_FUNCTIONS(X) \
  X(ActiveTexture, void(Enum)) \
  X(AttachShader, void(Name, Name)) \
  X(BindBuffer, void(Enum, Name)) \
  X(BindFramebuffer, void(Enum, Name)) \
  X(BindRenderbuffer, void(Enum, Name)) \
  X(BindSampler, void(Name, Name)) \
  X(BindTexture, void(Enum, Name)) \
  X(BindVertexArray, void(Name)) \
  X(BlendEquationSeparate, void(Enum, Enum)) \
  X(BlendFuncSeparate, void(Enum, Enum, Enum, Enum)) \
  X(BlitFramebuffer, void(int, int, int, int, int, int, int, int, Enum, Enum)) \
  X(BufferData, void(Enum, Size, const void*, Enum)) \
  X(BufferSubData, void(Enum, Size, Size, const void*)) \
  X(CheckFramebufferStatus, Enum(Enum)) \
  X(ClearBufferfv, void(Enum, int, const float*)) \
  X(ColorMask, void(Bool, Bool, Bool, Bool)) \
  X(CompileShader, void(Name)) \
  X(CompressedTexImage2D, void(Enum, int, Enum, int, int, int, int, const void*)) \
  X(CreateProgram, Name()) \
  X(CreateShader, Name(Enum)) \
  X(DeleteBuffers, void(int, const Name*)) \
  X(DeleteFramebuffers, void(int, const Name*)) \
  X(DeleteProgram, void(Name)) \
  X(DeleteRenderbuffers, void(int, const Name*)) \
  X(DeleteSamplers, void(int, const Name*)) \
  X(DeleteShader, void(Name)) \
  X(DeleteTextures, void(int, const Name*)) \
  X(DeleteVertexArrays, void(int, const Name*)) \
  X(DepthFunc, void(Enum)) \
  X(DepthMask, void(Bool)) \
  X(Disable, void(Enum)) \
  X(DisableVertexAttribArray, void(Name)) \
  X(DrawArrays, void(Enum, int, int)) \
  X(DrawArraysInstanced, void(Enum, int, int, int)) \
  X(DrawBuffers, void(int, const Enum*)) \
  X(DrawElementsInstanced, void(Enum, int, Enum, const void*, int)) \
  X(Enable, void(Enum)) \
  X(EnableVertexAttribArray, void(Name)) \
  X(FramebufferRenderbuffer, void(Enum, Enum, Enum, Name)) \
  X(FramebufferTexture2D, void(Enum, Enum, Enum, Name, int)) \
  X(GenBuffers, void(int, Name*)) \
  X(GenFramebuffers, void(int, Name*)) \
  X(GenRenderbuffers, void(int, Name*)) \
  X(GenSamplers, void(int, Name*)) \
  X(GenTextures, void(int, Name*)) \
  X(GenVertexArrays, void(int, Name*)) \
  X(GetError, Enum()) \
  X(GetFramebufferAttachmentParameteriv, void(Enum, Enum, Enum, int*)) \
  X(GetIntegeri_v, void(Enum, Name, int*)) \
  X(GetIntegerv, void(Enum, int*)) \
  X(GetProgramInfoLog, void(Name, int, int*, char*)) \
  X(GetProgramiv, void(Name, Enum, int*)) \
  X(GetSamplerParameterfv, void(Name, Enum, float*)) \
  X(GetShaderInfoLog, void(Name, int, int*, char*)) \
  X(GetShaderiv, void(Name, Enum, int*)) \
  X(GetString, const char*(Enum)) \
  X(GetStringi, const char*(Enum, Name)) \
  X(GetUniformLocation, int(Name, const char*)) \
  X(IsEnabled, Bool(Enum)) \
  X(IsSampler, Bool(Name)) \
  X(LinkProgram, void(Name)) \
  X(PixelStorei, void(Enum, int)) \
  X(ReadBuffer, void(Enum)) \
  X(ReadPixels, void(int, int, int, int, Enum, Enum, void*)) \
  X(RenderbufferStorageMultisample, void(Enum, int, Enum, int, int)) \
  X(SamplerParameterf, void(Name, Enum, float)) \
  X(SamplerParameteri, void(Name, Enum, int)) \
  X(ShaderSource, void(Name, int, const char* const*, const int*)) \
  X(TexImage2D, void(Enum, int, int, int, int, int, Enum, Enum, const void*)) \
  X(TexParameteri, void(Enum, Enum, int)) \
  X(TexSubImage2D, void(Enum, int, int, int, int, int, Enum, Enum, const void*)) \
  X(Uniform1f, void(int, float)) \
  X(Uniform1i, void(int, int)) \
  X(Uniform2f, void(int, float, float)) \
  X(Uniform3f, void(int, float, float, float)) \
  X(Uniform4fv, void(int, int, const float*)) \
  X(UniformMatrix3fv, void(int, int, Bool, const float*)) \
  X(UniformMatrix4fv, void(int, int, Bool, const float*)) \
  X(UseProgram, void(Name)) \
  X(VertexAttribDivisor, void(Name, Name)) \
  X(VertexAttribIPointer, void(Name, int, Enum, int, const void*)) \
  X(VertexAttribPointer, void(Name, int, Enum, Bool, int, const void*)) \
  X(Viewport, void(int, int, int, int))

#define MOTES_GL_DESKTOP_FUNCTIONS(X) \
  X(PolygonMode, void(Enum, Enum)) \
  X(TexBuffer, void(Enum, Enum, Name))

#define MOTES_GL_ES_FUNCTIONS(X) \
  X(GetInternalformativ, void(Enum, Enum, Enum, int, int*))

// Those that OpenGL ES gains in 3.2.
#define MOTES_GL_LATER_ES_FUNCTIONS(X) \
  X(ColorMaski, void(Name, Bool, Bool, Bool, Bool)) \
  X(Disablei, void(Enum, Name)) \
  X(Enablei, void(Enum, Name)) \
  X(FramebufferTexture, void(Enum, Enum, Name, int)) \
  X(IsEnabledi, Bool(Enum, Name))

// Those of OpenGL 4.0 and ES 3.2.
#define MOTES_GL_BLEND_FUNCTIONS(X) \
  X(BlendEquationSeparatei, void(Name, Enum, Enum)) \
  X(BlendFuncSeparatei, void(Name, Enum, Enum, Enum, Enum))
// clang-format on

template <class Signature>
struct Entry;
template <class Returned, class... Arguments>
struct Entry<Returned(Arguments...)> {
  using Pointer = Returned(MOTES_GL_CALL*)(Arguments...);
};

// For the lists of functions. Loading needs a `getProcAddress` and a `foundAll` in scope.
#define MOTES_GL_DECLARE(name, signature) \
  Entry<signature>::Pointer name = nullptr;  // NOLINT(bugprone-macro-parentheses)
#define MOTES_GL_LOAD(name, signature)                                   \
  (name) = reinterpret_cast<decltype(name)>(getProcAddress("gl" #name)); \
  foundAll = foundAll && (name) != nullptr;

/// The functions of the current context: glBindBuffer is `BindBuffer`.
struct Api {
  explicit Api(const GetProcAddress& getProcAddress);

  [[nodiscard]] int integer(Enum name) const;
  [[nodiscard]] bool hasExtension(std::string_view name) const;
  /// These two take any of OpenGL's switches. One that ES lacks stays at the value by which ES behaves.
  void set(Enum capability, bool enabled) const;
  [[nodiscard]] bool isOn(Enum capability) const;
  [[nodiscard]] bool hasSwitch(Enum capability) const;
  /// Whether a texture of that internal format can be read with kLinear.
  [[nodiscard]] bool canFilter(Enum format) const;

  /// Whether the context has all the functions that its version should. If not, call none.
  bool isUsable = false;
  bool isEs = false;
  int version = 0;  ///< 33 for 3.3.
  /// Whether it can draw into textures of 16-bit floats, and of 32-bit ones.
  bool rendersHalfFloats = false, rendersFloats = false;
  int drawBufferCount = 0, clipDistanceCount = 0;

  /// Whether the current context is the one that this was made in, or shares its objects. If not, the names of this
  /// one's objects may be those of somebody else's, and must be neither used nor deleted.
  [[nodiscard]] bool ownsContext() const;
  /// Takes the current context as its own. All objects of the old one must have been destroyed.
  void claimContext();

  MOTES_GL_FUNCTIONS(MOTES_GL_DECLARE)
  // Null where the context lacks them.
  MOTES_GL_DESKTOP_FUNCTIONS(MOTES_GL_DECLARE)
  MOTES_GL_ES_FUNCTIONS(MOTES_GL_DECLARE)
  MOTES_GL_LATER_ES_FUNCTIONS(MOTES_GL_DECLARE)
  MOTES_GL_BLEND_FUNCTIONS(MOTES_GL_DECLARE)

 private:
  void findAbilities();
  void loadIndexedExtension(const GetProcAddress& getProcAddress);

  bool filtersFloats_ = false, hasSrgbSwitch_ = false;
  class ContextMark;
  std::shared_ptr<const ContextMark> mark_;
};

}  // namespace motes::gl
