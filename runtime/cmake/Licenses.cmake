# Gathers the licence notices of the libraries that are compiled into the runtime, in licenses/ of the build folder.
# Whatever ships the runtime ships that folder too.
set(MOTES_LICENSES ${PROJECT_BINARY_DIR}/licenses CACHE INTERNAL "")
file(REMOVE_RECURSE ${MOTES_LICENSES})
file(MAKE_DIRECTORY ${MOTES_LICENSES})

# Adds NAME.txt, which holds those of the files that exist.
function(motes_add_license name)
  set(whole "")
  foreach(file IN LISTS ARGN)
    if(EXISTS ${file} AND NOT IS_DIRECTORY ${file})
      file(READ ${file} text)
      string(APPEND whole "${text}")
    endif()
  endforeach()
  if(NOT whole STREQUAL "")
    file(WRITE ${MOTES_LICENSES}/${name}.txt "${whole}")
  endif()
endfunction()

# These are Debian's packages. A library that is fetched instead adds its own notice.
block()
  set(packages libfast-float-dev libglm-dev libhwy-dev libstb-dev libutfcpp-dev nlohmann-json3-dev)
  if(MOTES_MESH_FILES)
    list(APPEND packages libtinygltf-dev libtinyobjloader-dev)
  endif()
  if(MOTES_WEBP)
    list(APPEND packages libwebp-dev)
  endif()
  if(MOTES_MACHINE_CODE)
    list(APPEND packages libxbyak-dev)
  endif()
  foreach(package IN LISTS packages)
    motes_add_license(${package} /usr/share/doc/${package}/copyright)
  endforeach()
endblock()
# Debian's notices only refer to this one, which asks to be passed on whole.
motes_add_license(Apache-2.0 /usr/share/common-licenses/Apache-2.0)
