cmake_minimum_required(VERSION 3.22)
project(Isogloss VERSION 0.3.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/isogloss)

option(ISOGLOSS_WERROR "Treat compiler warnings as errors" OFF)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-missing-field-initializers
                    $<$<BOOL:${ISOGLOSS_WERROR}>:-Werror>)
# Loops marked `omp simd` become vector code. Neither flag changes a result.
add_compile_options(-fopenmp-simd -fno-trapping-math)
include_directories(${PROJECT_SOURCE_DIR})

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Multimedia Svg PrintSupport Test)
find_package(QCustomPlotQt6 REQUIRED)

# Every source in `folder` and below it, in the variable `sources`.
macro(find_sources folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
endmacro()

# A program that can load the learning module: see core/ml/CMakeLists.txt.
function(add_program name)
  add_executable(${name} ${ARGN})
  add_dependencies(${name} isogloss_ml)
  # The older kind of run path also serves the libraries that the program's libraries need.
  target_link_options(${name} PRIVATE LINKER:--disable-new-dtags LINKER:--as-needed)
  set_target_properties(${name} PROPERTIES BUILD_RPATH "$ORIGIN/../lib/isogloss")
endfunction()

add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
