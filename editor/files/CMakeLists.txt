find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)

motes_sources(sources .)
add_library(motes_files STATIC ${sources})
motes_configure(motes_files)
target_include_directories(motes_files PUBLIC ..)
target_link_libraries(motes_files PUBLIC motes_internal Qt6::Core PRIVATE motes_blocks PNG::PNG ZLIB::ZLIB)
