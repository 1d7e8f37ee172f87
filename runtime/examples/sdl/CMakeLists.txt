# A project of its own too: with Motes installed, copy this folder anywhere and build it.
cmake_minimum_required(VERSION 3.25)
if(NOT TARGET Motes::runtime)
  project(MotesSdlGame CXX)
  find_package(Motes REQUIRED)
  find_package(SDL2 2.0.18 REQUIRED)
endif()

add_executable(motes-sdl-game main.cpp)
target_link_libraries(motes-sdl-game PRIVATE Motes::runtime SDL2::SDL2 $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main>)
