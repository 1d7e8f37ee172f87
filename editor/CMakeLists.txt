find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets OpenGL Svg)
find_package(glm REQUIRED)

# The part of document/ that walks an effect's blocks, which the command needs too.
set(block_sources document/assets.cpp document/blocks.cpp document/events.cpp)
list(TRANSFORM block_sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
add_library(motes_blocks STATIC ${block_sources})
motes_configure(motes_blocks)
target_include_directories(motes_blocks PUBLIC .)
target_link_libraries(motes_blocks PUBLIC motes_internal Qt6::Core)

# Of the runtime's private folders, the editor and the command see only authoring/ and gl/authoring/.
get_directory_property(hidden DIRECTORY ../runtime DEFINITION MOTES_LAYERS)
get_directory_property(gl_layers DIRECTORY ../runtime/gl DEFINITION MOTES_GL_LAYERS)
list(TRANSFORM gl_layers PREPEND gl/)
list(APPEND hidden ${gl_layers})
list(REMOVE_ITEM hidden authoring gl/authoring)
motes_enforce_layers(motes_blocks ${CMAKE_CURRENT_SOURCE_DIR} PREFIX gl/ FORBIDDEN ${hidden})

# The loops that -O3 is for are in the runtime, and it would make these slower to build.
if(NOT MSVC)
  add_compile_options($<$<CONFIG:Release>:-O2>)
endif()

foreach(folder files stage check bake import share cli)
  add_subdirectory(${folder})
endforeach()

motes_sources(sources app bake/dialog document graph inspector library preview theme timeline viewport widgets)
list(FILTER sources EXCLUDE REGEX "/app/main\\.cpp$")
list(REMOVE_ITEM sources ${block_sources})
add_library(motes_editor STATIC ${sources})
motes_configure(motes_editor)
set_target_properties(motes_editor PROPERTIES AUTOMOC ON)
target_include_directories(motes_editor PUBLIC .)
target_link_libraries(motes_editor PUBLIC motes_internal motes_bake motes_stage Qt6::Widgets Qt6::OpenGL Qt6::Svg)
target_link_libraries(motes_editor PRIVATE motes_files $<LINK_ONLY:motes_blocks> $<LINK_ONLY:motes_check>
                                           $<LINK_ONLY:motes_import> $<LINK_ONLY:motes_share>)
# Relative, so that the program holds no path of the machine that built it.
file(RELATIVE_PATH effects ${PROJECT_BINARY_DIR}/bin ${PROJECT_SOURCE_DIR}/effects)
target_compile_definitions(motes_editor PRIVATE MOTES_EFFECTS_FROM_PROGRAMS="${effects}")
file(GLOB templates CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} library/templates/*.json)
qt_add_resources(motes_editor templates PREFIX / BASE library FILES ${templates})
qt_add_resources(motes_editor logo PREFIX / BASE desktop FILES desktop/motes-editor.svg)
# Parsing these is most of the time that a file takes to compile.
target_precompile_headers(motes_editor PRIVATE <QApplication> <QBoxLayout> <QLabel> <QMenu> <QMouseEvent> <QPainter>
                                               <QToolButton> <algorithm> <functional> <variant>)

add_executable(motes-editor app/main.cpp)
motes_configure(motes-editor)
target_link_libraries(motes-editor PRIVATE motes_editor)
target_compile_definitions(motes-editor PRIVATE MOTES_VERSION="${PROJECT_VERSION}")
