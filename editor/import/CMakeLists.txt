find_package(ZLIB REQUIRED)

motes_sources(sources .)
add_library(motes_import STATIC ${sources})
motes_configure(motes_import)
target_include_directories(motes_import PUBLIC ..)
target_link_libraries(motes_import PUBLIC motes_internal PRIVATE motes_files Qt6::Gui ZLIB::ZLIB)
# Parsing these is most of the time that a file takes to compile.
target_precompile_headers(motes_import PRIVATE <algorithm> <cmath> <functional> <map> <memory> <optional> <set> <span>
                                               <stdexcept> <string> <variant> <vector>)
