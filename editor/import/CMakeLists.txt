find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Plist REQUIRED IMPORTED_TARGET libplist-2.0)

motes_sources(sources .)
add_library(motes_import STATIC ${sources})
motes_configure(motes_import)
target_include_directories(motes_import PUBLIC ..)
target_link_libraries(motes_import PUBLIC motes_internal PRIVATE motes_blocks motes_files Qt6::Gui ZLIB::ZLIB
                                                         PkgConfig::Plist)
motes_use_glm(motes_import)
# Parsing these is most of the time that a file takes to compile.
target_precompile_headers(motes_import PRIVATE <algorithm> <cmath> <functional> <map> <memory> <optional> <set> <span>
                                               <stdexcept> <string> <variant> <vector>)
