find_package(OpenGL REQUIRED)

add_executable(motes-game main.cpp)
motes_configure(motes-game)
target_link_libraries(motes-game PRIVATE Motes::runtime Motes::gl OpenGL::GL)
motes_use_glfw(motes-game)
