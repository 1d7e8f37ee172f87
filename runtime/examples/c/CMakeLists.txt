add_executable(motes-c-example main.c)
motes_configure(motes-c-example)
set_target_properties(motes-c-example PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(motes-c-example PRIVATE Motes::c)
