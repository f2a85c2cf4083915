# libtorch's own CMake package would pull its prefix's fmt, protobuf and ICU in front of the system's.
find_path(torch_include torch/csrc/api/include/torch/torch.h HINTS ENV ISOGLOSS_LIBTORCH PATH_SUFFIXES include REQUIRED)
get_filename_component(torch_lib ${torch_include}/../lib ABSOLUTE)

# A process has one C++ library and one OpenMP runtime, chosen when it starts. Where libtorch brings its own, the
# programs must start with those, and find them through these links.
file(MAKE_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
foreach(runtime libstdc++.so.6 libgcc_s.so.1 libgomp.so.1)
  file(REMOVE ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/${runtime})
  if(EXISTS ${torch_lib}/${runtime} AND NOT torch_lib MATCHES "^/usr/lib")
    file(CREATE_LINK ${torch_lib}/${runtime} ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/${runtime} SYMBOLIC)
  endif()
endforeach()

add_library(libtorch INTERFACE)
target_include_directories(libtorch SYSTEM INTERFACE ${torch_include} ${torch_include}/torch/csrc/api/include)
target_link_libraries(libtorch INTERFACE ${torch_lib}/libtorch_cpu.so ${torch_lib}/libc10.so
                      -Wl,--push-state,--no-as-needed ${torch_lib}/libtorch.so -Wl,--pop-state)
# A CUDA build registers its operations when these load.
if(EXISTS ${torch_lib}/libtorch_cuda.so)
  target_link_libraries(libtorch INTERFACE
                        -Wl,--push-state,--no-as-needed,${torch_lib}/libtorch_cuda.so,${torch_lib}/libc10_cuda.so,--pop-state)
endif()
# at::parallel_for is OpenMP code in a header.
target_compile_options(libtorch INTERFACE -fopenmp)
# Its C++ library may be newer than the compiler's.
target_link_options(libtorch INTERFACE -fopenmp LINKER:--allow-shlib-undefined)

# Not an archive, from which the linker would leave out the models that list themselves.
file(GLOB sources CONFIGURE_DEPENDS */*.cpp */*.h)
add_library(isogloss_learning OBJECT ${sources})
target_link_libraries(isogloss_learning PUBLIC libtorch isogloss_eval isogloss_formats isogloss_dsp nlohmann_json::nlohmann_json)
set_target_properties(isogloss_learning PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
# The kernels include no libtorch header, and want more optimisation than the rest. Their vectors pass only between
# functions that are inlined, so calling conventions do not matter.
file(GLOB kernels CONFIGURE_DEPENDS */*_kernels.cpp)
set_source_files_properties(${kernels} PROPERTIES COMPILE_OPTIONS "$<$<CONFIG:Release>:-O3>;-ffp-contract=fast;-fno-math-errno;-Wno-psabi")

add_library(isogloss_ml MODULE module_entry.cpp)
target_link_libraries(isogloss_ml PRIVATE isogloss_learning)

add_library(isogloss_engine STATIC engine_loader.cpp engine.h)
target_link_libraries(isogloss_engine PUBLIC isogloss_models isogloss_eval PRIVATE PkgConfig::system)
target_compile_definitions(isogloss_engine PRIVATE ISOGLOSS_ML_MODULE="lib/isogloss/$<TARGET_FILE_NAME:isogloss_ml>")
