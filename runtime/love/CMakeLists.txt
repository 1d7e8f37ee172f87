# Puts the LÖVE example together in love/ of the build folder: the game, its effects, and the module with its library.
set(game ${PROJECT_BINARY_DIR}/love)
# Each comes after those that it includes.
set(headers motes_c_types.h motes_c_assets.h motes_c_draw.h motes_c.h motes_c_grid.h motes_c_supplied.h
            motes_c_triangles.h motes_c_watcher.h)
list(TRANSFORM headers PREPEND ${PROJECT_SOURCE_DIR}/runtime/include/motes/)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})

# LuaJIT reads C declarations, but has no preprocessor.
set(declarations "")
foreach(header IN LISTS headers)
  file(READ ${header} text)
  string(REGEX REPLACE "#ifdef __cplusplus\n[^\n]*\n#endif" "" text "${text}")
  string(REGEX REPLACE "\n#[^\n]*|MOTES_API | *//[^\n]*" "" text "${text}")
  string(REGEX REPLACE "\n\n+" "\n" text "${text}")
  string(APPEND declarations "${text}")
endforeach()
file(CONFIGURE OUTPUT ${game}/motes/declarations.lua @ONLY
     CONTENT "-- The build makes this from the C headers.\nreturn [==[@declarations@]==]\n")

add_custom_target(
  motes-love ALL
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/motes ${game}/motes
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/runtime/examples/love ${game}
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/effects ${game}/effects
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${MOTES_LICENSES} ${game}/motes/licenses
  COMMAND ${CMAKE_COMMAND} -E copy_if_different ${PROJECT_SOURCE_DIR}/LICENSE ${game}/motes
  COMMAND ${CMAKE_COMMAND} -E copy_if_different $<TARGET_FILE:motes_c_full>
          ${game}/motes/motes_c_full${CMAKE_SHARED_LIBRARY_SUFFIX}
  VERBATIM)
