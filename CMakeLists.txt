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
option(ISOGLOSS_WINDOW "Build the program, which needs Qt. Without it, only core and its tests are built" ON)
if(NOT MSVC)
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-missing-field-initializers
                      $<$<BOOL:${ISOGLOSS_WERROR}>:-Werror>)
  # Loops marked `omp simd` become vector code. Neither flag changes a result.
  add_compile_options(-fopenmp-simd -fno-trapping-math)
endif()
include_directories(${PROJECT_SOURCE_DIR})

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
pkg_check_modules(system REQUIRED IMPORTED_TARGET libuv)
# By name, or CMake warns that the copy beside libtorch might hide it.
set_target_properties(PkgConfig::system PROPERTIES INTERFACE_LINK_LIBRARIES "${system_LDFLAGS}")

# Every source in `folder` and below it, in the variable `sources`.
macro(find_sources folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
endmacro()

set(private_run_path $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/../lib/isogloss)

# A program that can load the learning module: see core/ml/CMakeLists.txt.
function(add_program name)
  add_executable(${name} ${ARGN})
  add_dependencies(${name} isogloss_ml)
  set_target_properties(${name} PROPERTIES BUILD_RPATH ${private_run_path})
  # The older kind of run path also serves the libraries that the program's libraries need.
  target_link_options(${name} PRIVATE "$<$<PLATFORM_ID:Linux>:LINKER:--disable-new-dtags,--as-needed>")
endfunction()

add_subdirectory(core)
if(ISOGLOSS_WINDOW)
  find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Multimedia Svg PrintSupport Test)
  find_package(QCustomPlotQt6 REQUIRED)
  add_subdirectory(ui)
  add_subdirectory(app)
  add_subdirectory(scripts/packaging)
endif()

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
