# A game's own project. It takes Motes from the git URL in MOTES_URL or, with none, from an installed package.
cmake_minimum_required(VERSION 3.25)
project(Game CXX)

if(MOTES_URL)
  include(FetchContent)
  FetchContent_Declare(Motes GIT_REPOSITORY ${MOTES_URL} GIT_TAG main)
  FetchContent_MakeAvailable(Motes)
else()
  find_package(Motes REQUIRED)
endif()

add_executable(game main.cpp)
target_link_libraries(game PRIVATE Motes::runtime Motes::gl)
