# Most of the runtime reads, checks and compiles, and is built for size. What runs for each particle, cell, instance or
# operation is listed here, and built for speed.
target_compile_options(motes_runtime PRIVATE $<$<CONFIG:Release>:-Os> -fno-math-errno -ffunction-sections -fdata-sections)

function(motes_build_for_speed folder)
  list(TRANSFORM ARGN REPLACE "(.+)" "src/${folder}/\\1.cpp" OUTPUT_VARIABLE files)
  set_source_files_properties(${files} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
endfunction()

motes_build_for_speed(cpu kernels machine)
motes_build_for_speed(draw assemble depth_sort extent extract run_task strands ties)
motes_build_for_speed(grid cast cubes grid move press react)
motes_build_for_speed(program apply graph interval lower)
motes_build_for_speed(solvers body_grid chains contacts field_tree fluid kernels matching morton_order nbody solvers)
motes_build_for_speed(world admission birth_inputs casting instance particle_store pose raise_events schedule stepper update)
