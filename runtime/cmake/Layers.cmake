# Makes the build fail at an include that runs against the order of a target's folders.
#
#   motes_enforce_layers(TARGET FOLDER [PREFIX gl/] [LAYERS first second ...] [FORBIDDEN folder ...])
#
# Each subfolder of FOLDER must be one of the LAYERS, and may include only itself and those before it. No file may
# include from a FORBIDDEN folder. The text is read, so a header is checked even if only a later layer includes it.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(motes_enforce_layers target folder)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" PREFIX "LAYERS;FORBIDDEN")
    motes_sources(files ${folder})
    add_custom_command(
      OUTPUT ${target}.layers
      COMMAND ${CMAKE_COMMAND} -DROOT=${folder} "-DPREFIX=${arg_PREFIX}" "-DLAYERS=${arg_LAYERS}"
              "-DFORBIDDEN=${arg_FORBIDDEN}" -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      COMMAND ${CMAKE_COMMAND} -E touch ${target}.layers
      DEPENDS ${files} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      COMMENT "Checking the includes of ${target}"
      VERBATIM)
    add_custom_target(${target}_layers DEPENDS ${target}.layers)
    add_dependencies(${target} ${target}_layers)
  endfunction()
  return()
endif()

cmake_policy(VERSION 3.21)
file(GLOB_RECURSE files RELATIVE ${ROOT} ${ROOT}/*.cpp ${ROOT}/*.h)
foreach(file IN LISTS files)
  string(REGEX MATCH "^[^/]*" layer ${file})
  set(barred .. ${FORBIDDEN})
  if(LAYERS)
    list(FIND LAYERS ${layer} index)
    if(index EQUAL -1)
      message(SEND_ERROR "${ROOT}/${file} is in none of the layers: ${LAYERS}")
      continue()
    endif()
    list(SUBLIST LAYERS ${index} -1 later)
    list(POP_FRONT later)
    list(TRANSFORM later PREPEND "${PREFIX}")
    list(APPEND barred ${later})
  endif()
  file(STRINGS ${ROOT}/${file} includes REGEX "^ *# *include" ENCODING UTF-8)
  foreach(include IN LISTS includes)
    string(REGEX MATCH "[\"<](${PREFIX}[^/\">]*|[^/\">]*)/[^\">]*[\">]" header "${include}")
    if(header AND CMAKE_MATCH_1 IN_LIST barred)
      message(SEND_ERROR "${ROOT}/${file} includes ${header}, but ${layer} may not depend on ${CMAKE_MATCH_1}")
    endif()
  endforeach()
endforeach()
