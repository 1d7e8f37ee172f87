-- Draws a world's triangles as a LÖVE mesh, under the present transform. All worlds share its one atlas.
local ffi = require("ffi")
local library = require((...):match("^(.*)%.painter$") .. ".library")
local C, graphics = library.C, love.graphics
jit.off(true, true) -- Building reads textures: see library.files.

local VERTEX_FORMAT = {{"VertexPosition", "float", 2}, {"VertexColor", "byte", 4}, {"VertexTexCoord", "float", 2}}
local VERTEX_BYTES, INDEX_BYTES, TEXEL_BYTES = ffi.sizeof("MotesTriangleVertex"), 4, ffi.sizeof("MotesRgba8")
local BLEND_MODES = {
  [C.MOTES_TRIANGLES_PREMULTIPLIED] = "alpha",
  [C.MOTES_TRIANGLES_MULTIPLY] = "multiply",
  [C.MOTES_TRIANGLES_SUBTRACT] = "subtract",
}
-- LÖVE's "multiply" ignores alpha, so what is clear must become white.
local MULTIPLY_SHADER = [[
vec4 effect(vec4 color, Image atlas, vec2 uv, vec2 place) {
  vec4 pixel = color * Texel(atlas, uv);
  return vec4(pixel.rgb + 1.0 - pixel.a, 1.0);
}]]

local Painter = {}
Painter.__index = Painter

function Painter.new()
  local options = C.motes_triangle_options()
  options.files = library.files
  options.atlas_side = math.min(options.atlas_side, graphics.getSystemLimits().texturesize)
  local builder = library.own(C.motes_triangle_builder_create(options), C.motes_triangle_builder_free)
  local side = C.motes_triangles_atlas_side(builder)
  local atlas = graphics.newImage(love.image.newImageData(side, side))
  atlas:setFilter("linear")
  return setmetatable({
    builder = builder,
    list = library.own(C.motes_draw_list_create(nil), C.motes_draw_list_free),
    side = side,
    atlas = atlas,
    multiply = graphics.newShader(MULTIPLY_SHADER),
  }, Painter)
end

-- Gives the errors of the effect's textures and meshes, or nil.
function Painter:prepare(effect)
  C.motes_triangles_prepare(self.builder, effect)
  return library.takeMessage(C.motes_triangles_diagnostics(self.builder))
end

-- The box of the game's coordinates that covers the target, and how many of the target's pixels one of them spans.
local function visibleArea()
  local target = graphics.getCanvas() or graphics
  if type(target) == "table" and target[1] then target = target[1][1] end -- A canvas with a depth buffer or a layer.
  local width, height = target.getDimensions(target)
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for corner = 0, 3 do
    local x, y = graphics.inverseTransformPoint(corner % 2 * width, math.floor(corner / 2) * height)
    left, top, right, bottom = math.min(left, x), math.min(top, y), math.max(right, x), math.max(bottom, y)
  end
  local x0, y0 = graphics.inverseTransformPoint(0, 0)
  local x1, y1 = graphics.inverseTransformPoint(width, 0)
  local zoom = target.getPixelWidth(target) / math.sqrt((x1 - x0) ^ 2 + (y1 - y0) ^ 2)
  return left, top, right - left, bottom - top, zoom
end

function Painter:upload(update)
  local texels = love.image.newImageData(update.width, update.height)
  local rows = ffi.cast("MotesRgba8*", texels:getFFIPointer())
  for y = 0, update.height - 1 do
    ffi.copy(rows + y * update.width, update.texels + y * self.side, update.width * TEXEL_BYTES)
  end
  self.atlas:replacePixels(texels, nil, 1, update.x, update.y)
  texels:release()
end

-- LÖVE takes bytes only from Data of its own. This reuses `data` if they fit.
local function copied(data, source, size)
  if not data or data:getSize() < size then data = love.data.newByteData(2 * size) end
  ffi.copy(data:getFFIPointer(), source, size)
  return data
end

function Painter:fillMesh(triangles)
  local vertexCount, indexCount = tonumber(triangles.vertex_count), tonumber(triangles.index_count)
  if not self.mesh or self.mesh:getVertexCount() < vertexCount then
    self.mesh = graphics.newMesh(VERTEX_FORMAT, 2 * vertexCount, "triangles", "stream")
    self.mesh:setTexture(self.atlas)
  end
  self.vertices = copied(self.vertices, triangles.vertices, vertexCount * VERTEX_BYTES)
  self.indices = copied(self.indices, triangles.indices, indexCount * INDEX_BYTES)
  self.mesh:setVertices(self.vertices, 1, vertexCount)
  self.mesh:setVertexMap(self.indices, "uint32", indexCount)
end

local function extract(world, camera, list, handle)
  if handle then
    C.motes_extract_instances(world, camera, list, handle, 1)
  else
    C.motes_extract(world, camera, list)
  end
end
jit.off(extract) -- It may cast rays.

-- With no handle it draws every instance. `background` is sRGB, as LÖVE's colours are.
function Painter:draw(world, handle, background)
  local left, top, width, height, zoom = visibleArea()
  if not (width < math.huge and zoom > 0) then return end -- A scale of 0 shows nothing.
  local camera = C.motes_screen_camera({width, height}, {left, top})
  extract(world, camera, self.list, handle)
  local scene = C.motes_triangle_scene()
  local color = scene.background
  color.r, color.g, color.b = love.math.gammaToLinear(unpack(background or {graphics.getBackgroundColor()}, 1, 3))
  local triangles = C.motes_triangles_build(self.builder, self.list, {width * zoom, height * zoom}, scene)

  for i = 0, tonumber(triangles.update_count) - 1 do self:upload(triangles.updates[i]) end
  if triangles.index_count == 0 then return end
  self:fillMesh(triangles)
  graphics.push("all")
  graphics.setColor(1, 1, 1, 1)
  graphics.setMeshCullMode("none")
  for i = 0, tonumber(triangles.batch_count) - 1 do
    local batch = triangles.batches[i]
    graphics.setBlendMode(BLEND_MODES[batch.blend], "premultiplied")
    graphics.setShader(batch.blend == C.MOTES_TRIANGLES_MULTIPLY and self.multiply or nil)
    self.mesh:setDrawRange(batch.first_index + 1, batch.index_count)
    graphics.draw(self.mesh, left, top, 0, 1 / zoom)
  end
  graphics.pop()
end

return Painter
