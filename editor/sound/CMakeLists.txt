find_package(Qt6 6.4 REQUIRED COMPONENTS Multimedia)

motes_sources(sources .)
add_library(motes_sound STATIC ${sources})
motes_configure(motes_sound)
target_include_directories(motes_sound PUBLIC ..)
target_link_libraries(motes_sound PUBLIC Qt6::Core PRIVATE Qt6::Multimedia)
