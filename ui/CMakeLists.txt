find_sources(.)
add_library(isogloss_ui STATIC ${sources})
set_target_properties(isogloss_ui PROPERTIES AUTOMOC ON)
target_link_libraries(isogloss_ui PUBLIC isogloss_jobs Qt6::Widgets Qt6::Multimedia QCustomPlotQt6::QCustomPlotQt6 PRIVATE Qt6::Svg)

file(GLOB_RECURSE resources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/*)
list(FILTER resources EXCLUDE REGEX "/resources/(geo|desktop|translations)/[^/]*$")
qt_add_resources(isogloss_ui resources PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${resources})

file(GLOB manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/* ${PROJECT_SOURCE_DIR}/*.md ${PROJECT_SOURCE_DIR}/LICENSE
     ${PROJECT_SOURCE_DIR}/CITATION.cff)
qt_add_resources(isogloss_ui manual PREFIX /manual BASE ${PROJECT_SOURCE_DIR} FILES ${manual})

include(translations.cmake)
