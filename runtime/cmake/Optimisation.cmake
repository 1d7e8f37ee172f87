# Most of the runtime reads, checks and compiles, and is built for size. What runs for each particle, cell, instance or
# operation is listed here, and built for speed.
target_compile_options(motes_runtime PRIVATE $<$<CONFIG:Release>:-Os> -fno-math-errno -ffunction-sections -fdata-sections)

set(for_speed -O2)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # These leave out what adds bulk and no speed: padding before jumps, and cold halves with their own unwind tables.
  list(APPEND for_speed -fno-align-jumps -fno-align-labels -fno-reorder-blocks-and-partition)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    # Otherwise it copies small arrays with `rep movs`, which takes longer to start than memcpy does to finish.
    list(APPEND for_speed -mstringop-strategy=libcall)
  endif()
endif()

function(motes_build_for_speed folder)
  list(TRANSFORM ARGN REPLACE "(.+)" "src/${folder}/\\1.cpp" OUTPUT_VARIABLE files)
  foreach(file IN LISTS files)
    if(NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${file})
      message(SEND_ERROR "${file} is listed to be built for speed, but there is no such file")
    endif()
  endforeach()
  set_source_files_properties(${files} PROPERTIES COMPILE_OPTIONS "$<$<CONFIG:Release>:${for_speed}>")
endfunction()

motes_build_for_speed(assets/builtin billows cloud_sheets cloud_volume field shaping)
motes_build_for_speed(assets/compressed blocks bptc etc2)
motes_build_for_speed(cpu caster executable guards interpreter kernels x86/loop_writer)
motes_build_for_speed(draw assemble depth_sort extent extract grouping kernels key_sort plan ribbon_builder run_task ties)
motes_build_for_speed(program apply expr graph growth interval lower)
motes_build_for_speed(render texture_mips texture_page_sets)
motes_build_for_speed(api supplied)
motes_build_for_speed(sim field_sweep)
motes_build_for_speed(world supplied_casts)
motes_build_for_speed(sim/grid cast cubes grid move pressure react)
motes_build_for_speed(sim/solvers body_grid chains contacts field_sum field_tree fluid implicit_chain kernels matching
                                  morton_order nbody)
motes_build_for_speed(world admission archive batches birth_inputs birth_pass birth_run casting catch_up_runner instance
                            instance_archive look_ahead particle_store path pool pose raise_events run_tables schedule
                            step_collector step_dispatcher stepper world_state grid/archive solvers/solvers)

# Only a game that draws triangles links these, so they can afford more. Their small vectors are slow unless inlined.
block()
  set(for_speed -O3)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    list(APPEND for_speed -finline-limit=1200)
  endif()
  motes_build_for_speed(render pixel_runner sampler)
  motes_build_for_speed(render/triangles atlas cells painter patch recipe response screen_estimate tessellator
                                         tessellator_sprites triangle_buffer view)
endblock()
