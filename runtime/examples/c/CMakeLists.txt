# A project of its own too: with Motes installed, copy this folder anywhere and build it.
cmake_minimum_required(VERSION 3.25)
if(NOT TARGET Motes::c)
  project(MotesCExample C)
  find_package(Motes REQUIRED)
endif()

add_executable(motes-c-example main.c)
set_target_properties(motes-c-example PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(motes-c-example PRIVATE Motes::c)
