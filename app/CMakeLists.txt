find_package(CLI11 REQUIRED)

find_sources(.)
add_program(isogloss ${sources})
target_link_libraries(isogloss PRIVATE isogloss_ui CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json PkgConfig::system)
# It is installed as it is built.
set_target_properties(isogloss PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON
                      INSTALL_RPATH ${private_run_path})
