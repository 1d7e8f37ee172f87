# Finds the system's libwebp, which often comes with no CMake package. It is installed beside MotesConfig.cmake.
find_path(MOTES_WEBP_DIR webp/decode.h)
find_library(MOTES_WEBP_LIBRARY NAMES webp libwebp)
set(MotesWebP_FOUND FALSE)
if(MOTES_WEBP_DIR AND MOTES_WEBP_LIBRARY)
  set(MotesWebP_FOUND TRUE)
  if(NOT TARGET MotesWebP::decoder)
    add_library(MotesWebP::decoder UNKNOWN IMPORTED)
    set_target_properties(MotesWebP::decoder PROPERTIES IMPORTED_LOCATION ${MOTES_WEBP_LIBRARY}
                                                        INTERFACE_INCLUDE_DIRECTORIES ${MOTES_WEBP_DIR})
  endif()
endif()
