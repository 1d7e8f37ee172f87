# Gives a target the header NAME.h, which holds each file of a folder as a string: sprite.vert as shaders::sprite_vert.
# More files may follow the folder.
function(motes_embed_shaders target name folder)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*.glsl ${folder}/*.vert ${folder}/*.frag ${folder}/*.comp ${ARGN})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(constants "")
  foreach(file IN LISTS files)
    file(READ ${file} text)
    if(file MATCHES "\\.h$")
      # It is C++ as well. GLSL ES has no braced initialisers, so `Vec3 v = {x, y, z}` becomes `Vec3 v = Vec3(x, y, z)`.
      string(REGEX REPLACE "([A-Za-z0-9]+) ([A-Za-z]+)([][0-9]*) = {([^}]*)}" "\\1 \\2\\3 = \\1\\3(\\4)" text "${text}")
    endif()
    if(EMSCRIPTEN)
      # Each visitor would download the comments and the indentation. The lines keep their numbers.
      string(REGEX REPLACE " *//[^\n]*" "" text "${text}")
      string(REGEX REPLACE "\n +" "\n" text "${text}")
    endif()
    cmake_path(GET file FILENAME identifier)
    string(MAKE_C_IDENTIFIER ${identifier} identifier)
    string(APPEND constants "inline constexpr const char* ${identifier} = R\"glsl(${text})glsl\";\n")
  endforeach()
  file(CONFIGURE OUTPUT generated/${name}.h CONTENT "#pragma once\nnamespace motes::shaders {\n@constants@}\n" @ONLY)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
endfunction()
