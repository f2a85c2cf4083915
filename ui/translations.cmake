# Each resources/translations/isogloss_LANGUAGE.ts is compiled into share/isogloss/translations.
file(GLOB translations CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/translations/*.ts)
foreach(tool lupdate lrelease)
  find_program(${tool} ${tool} PATHS ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_BINS} NO_DEFAULT_PATH)
endforeach()

# Brings them up to date with the code, and writes the empty one that a new language starts from.
add_custom_target(translations VERBATIM WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
                  COMMAND scripts/list-phrases ${PROJECT_BINARY_DIR}/phrases.cpp
                  COMMAND ${lupdate} -I . ui app ${PROJECT_BINARY_DIR}/phrases.cpp -locations none -ts ${PROJECT_BINARY_DIR}/isogloss.ts ${translations})

set(folder ${PROJECT_BINARY_DIR}/share/isogloss/translations)
foreach(source IN LISTS translations)
  cmake_path(GET source STEM name)
  add_custom_command(OUTPUT ${folder}/${name}.qm DEPENDS ${source} VERBATIM
                     COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
                     COMMAND ${lrelease} -silent ${source} -qm ${folder}/${name}.qm)
  target_sources(isogloss_ui PRIVATE ${folder}/${name}.qm)
endforeach()
