find_package(CLI11 REQUIRED)

find_sources(.)
add_program(isogloss ${sources})
target_link_libraries(isogloss PRIVATE isogloss_ui CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
