find_package(PkgConfig REQUIRED)
pkg_check_modules(WebPEncoder REQUIRED IMPORTED_TARGET libwebp)

motes_sources(sources .)
add_library(motes_share STATIC ${sources})
motes_configure(motes_share)
target_include_directories(motes_share PUBLIC ..)
target_link_libraries(motes_share PUBLIC motes_files motes_stage PRIVATE PkgConfig::WebPEncoder)
# Relative, so that the programs hold no path of the machine that built them.
file(RELATIVE_PATH player ${PROJECT_BINARY_DIR}/bin ${PROJECT_SOURCE_DIR}/build-web/dist/player.html)
target_compile_definitions(motes_share PRIVATE MOTES_PLAYER_FROM_PROGRAMS="${player}")
