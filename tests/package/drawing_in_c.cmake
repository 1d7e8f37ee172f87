# A project with no C++, which draws through the installed package.
cmake_minimum_required(VERSION 3.25)
project(Drawing C)
find_package(Motes REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)

add_executable(drawing gl_test.c)
target_link_libraries(drawing PRIVATE Motes::c_full OpenGL::EGL OpenGL::OpenGL)
