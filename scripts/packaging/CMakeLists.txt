# `cmake --install` takes the component `program`. The archive adds `system`, which a package leaves to its dependencies.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
set(desktop ${PROJECT_SOURCE_DIR}/resources/desktop)
install(TARGETS isogloss RUNTIME DESTINATION bin)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/isogloss DESTINATION share)
install(FILES ${desktop}/isogloss.desktop DESTINATION share/applications)
install(FILES ${desktop}/isogloss.xml DESTINATION share/mime/packages)
install(FILES ${desktop}/local.isogloss.isogloss.metainfo.xml DESTINATION share/metainfo)
install(FILES ${PROJECT_SOURCE_DIR}/resources/icons/isogloss.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/CITATION.cff copyright DESTINATION share/doc/isogloss)

option(ISOGLOSS_INSTALL_LIBTORCH "Copy libtorch and the libraries that it needs into lib/isogloss" ON)
if(NOT ISOGLOSS_INSTALL_LIBTORCH)
  install(TARGETS isogloss_ml LIBRARY DESTINATION lib/isogloss)
  return()
endif()

set(helpers "include([[${CMAKE_CURRENT_SOURCE_DIR}/bundling.cmake]])")
install(CODE "${helpers}
  bundle_libtorch([[$<TARGET_FILE:isogloss_ml>]] [[${torch_include}/..]])
  copy_debian_licences(libcli11-dev libeigen3-dev libsqlitecpp-dev nlohmann-json3-dev)")
install(CODE "${helpers}
  bundle_system([[${QT6_INSTALL_PREFIX}/${QT6_INSTALL_PLUGINS}]] [[${QT6_INSTALL_PREFIX}/${QT6_INSTALL_TRANSLATIONS}]])"
  COMPONENT system EXCLUDE_FROM_ALL)
install(FILES qt.conf DESTINATION bin COMPONENT system EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR DEB TZST)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/each_generator.cmake)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_NAME isogloss)
set(CPACK_PACKAGE_FILE_NAME isogloss-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The Isogloss authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "workbench for dialect and accent research")
set(CPACK_PACKAGE_DESCRIPTION "Label recordings in a table, by ear or on a map, train a model,
and hear the speakers behind each cell of the confusion matrix.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "ca-certificates, espeak-ng-data, fonts-inter, qt6-qpa-plugins")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS qt6-translations-l10n)
include(CPack)
