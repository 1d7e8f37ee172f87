find_package(GIF 5 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(WebP REQUIRED IMPORTED_TARGET libwebp libwebpmux)

motes_sources(sources .)
# The dialog belongs to the editor, so that the command needs no widgets.
list(FILTER sources EXCLUDE REGEX "/dialog/[^/]*$")
add_library(motes_bake STATIC ${sources})
motes_configure(motes_bake)
target_include_directories(motes_bake PRIVATE ${PROJECT_SOURCE_DIR}/runtime)
target_link_libraries(motes_bake PUBLIC motes_internal motes_stage PRIVATE motes_files Qt6::Core GIF::GIF
                                                           PkgConfig::WebP)
motes_use_json(motes_bake)
