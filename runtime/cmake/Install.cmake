# What `cmake --install` and CPack deliver: the libraries, and the editor with its effects where it is built.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

foreach(library motes_runtime motes_gl motes_c motes_c_full)
  if(TARGET ${library})
    install(TARGETS ${library} EXPORT MotesTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  endif()
endforeach()
install(DIRECTORY runtime/include/motes DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Motes)
get_target_property(MOTES_LINKS_HWY motes_runtime MOTES_LINKS_HWY)
get_target_property(MOTES_LINKS_WEBP motes_runtime MOTES_LINKS_WEBP)
configure_package_config_file(runtime/cmake/MotesConfig.cmake.in MotesConfig.cmake
                              INSTALL_DESTINATION ${package_folder})
write_basic_package_version_file(MotesConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT MotesTargets NAMESPACE Motes:: DESTINATION ${package_folder})
install(FILES ${PROJECT_BINARY_DIR}/MotesConfig.cmake ${PROJECT_BINARY_DIR}/MotesConfigVersion.cmake
              runtime/cmake/FindMotesWebP.cmake
        DESTINATION ${package_folder})

install(DIRECTORY runtime/examples/game DESTINATION ${CMAKE_INSTALL_DATADIR}/motes/examples)
install(DIRECTORY effects DESTINATION ${CMAKE_INSTALL_DATADIR}/motes)
install(DIRECTORY runtime/examples/sdl DESTINATION ${CMAKE_INSTALL_DATADIR}/motes/examples)
install(DIRECTORY runtime/examples/c DESTINATION ${CMAKE_INSTALL_DATADIR}/motes/examples)
if(TARGET motes-love)
  # It holds a library, so it isn't among the data.
  install(DIRECTORY ${PROJECT_BINARY_DIR}/love DESTINATION ${CMAKE_INSTALL_LIBDIR}/motes)
endif()
# The npm package and the player of `motes share`, if `./run web` has built them.
install(DIRECTORY build-web/dist/ DESTINATION ${CMAKE_INSTALL_DATADIR}/motes/web OPTIONAL)
install(FILES docs/effect.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/motes)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/motes)
install(DIRECTORY docs ${MOTES_LICENSES} DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/motes)

if(TARGET motes-editor)
  install(TARGETS motes motes-editor)
  install(FILES editor/desktop/motes-editor.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
  install(FILES editor/desktop/motes-editor.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_PACKAGE_NAME motes)
  set(CPACK_PACKAGE_CONTACT "The Motes project")
  set(CPACK_PACKAGE_DESCRIPTION "Author particle effects with a live preview, save them as JSON, and play them in a game.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_GENERATOR TGZ)
  if(EXISTS /etc/debian_version)
    list(APPEND CPACK_GENERATOR DEB)
  endif()
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # What is loaded at run time, or needed to link a game, is not among the libraries that the programs name.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libhwy-dev, libwebp-dev, qt6-qpa-plugins, libegl1, libqt6multimedia6, gstreamer1.0-plugins-good")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libgl1-mesa-dri, fonts-inter, qt6-image-formats-plugins")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS ffmpeg)
  include(CPack)
endif()
