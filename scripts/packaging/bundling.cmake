# Runs while installing. Copies libraries into lib/isogloss, where the program's run path leads, each with its licence.
cmake_policy(VERSION 3.22)
set(private_folder ${CMAKE_INSTALL_PREFIX}/lib/isogloss)
set(data_folder ${CMAKE_INSTALL_PREFIX}/share/isogloss)
set(licence_folder ${CMAKE_INSTALL_PREFIX}/share/doc/isogloss/licences)
set(staged $ENV{DESTDIR}${private_folder})

# The licences of those conda packages in `prefix` that own any of the files.
function(copy_conda_licences prefix)
  list(TRANSFORM ARGN REPLACE ".*/(.*)" "\"lib/\\1\"")
  list(TRANSFORM ARGN REPLACE "\\+" "[+]")
  list(JOIN ARGN | owned)
  file(GLOB records ${prefix}/conda-meta/*.json)
  foreach(record IN LISTS records)
    file(READ ${record} json)
    if(json MATCHES ${owned})
      cmake_path(GET record STEM LAST_ONLY package)
      string(JSON unpacked GET "${json}" extracted_package_dir)
      file(GLOB texts ${unpacked}/info/licenses/* ${unpacked}/share/licenses/*/*)
      if(NOT texts)
        set(texts ${prefix}/share/licenses/)  # GCC's runtimes share one.
      endif()
      file(INSTALL ${texts} DESTINATION ${licence_folder}/conda-forge/${package} MESSAGE_NEVER)
    endif()
  endforeach()
endfunction()

# Each is named by the source package and version, which say where its source code is to be had.
function(copy_debian_licences)
  execute_process(COMMAND dpkg-query --show [[--showformat=${Package} ${source:Package}_${source:Version}\n]] ${ARGN}
                  OUTPUT_VARIABLE lines ERROR_QUIET)
  string(REGEX MATCHALL "[^\n]+" lines "${lines}")
  foreach(line IN LISTS lines)
    string(REGEX MATCH "(.*) (.*_)([0-9]+:)?(.*)" parts ${line})
    file(REAL_PATH /usr/share/doc/${CMAKE_MATCH_1}/copyright text)
    file(INSTALL ${text} DESTINATION ${licence_folder}/debian/${CMAKE_MATCH_2}${CMAKE_MATCH_4} MESSAGE_NEVER)
  endforeach()
endfunction()

function(bundle_libtorch module prefix)
  # The program has loaded the system's zlib and libuv before libtorch could ask for its own. libcuda is the driver's.
  file(GET_RUNTIME_DEPENDENCIES MODULES ${module} RESOLVED_DEPENDENCIES_VAR libraries
       PRE_EXCLUDE_REGEXES "^lib(z|uv|cuda)\\." POST_EXCLUDE_REGEXES "^(/usr)?/lib")
  if(libraries MATCHES libmkl_core)
    message(WARNING "This libtorch uses MKL, so the copy is for your own use. scripts/package makes one to hand on.")
    # MKL loads the code for each kind of processor by name.
    file(GLOB loaded_by_name ${prefix}/lib/libmkl_avx* ${prefix}/lib/libmkl_def* ${prefix}/lib/libmkl_mc* ${prefix}/lib/libmkl_vml*)
  endif()
  if(libraries MATCHES libcudnn)
    file(GLOB cudnn_parts ${prefix}/lib/libcudnn_*.so.?)
  endif()
  file(INSTALL ${module} ${libraries} ${loaded_by_name} ${cudnn_parts} DESTINATION ${private_folder}
       FOLLOW_SYMLINK_CHAIN MESSAGE_NEVER)
  cmake_path(GET module FILENAME name)
  file(RPATH_SET FILE ${staged}/${name} NEW_RPATH $ORIGIN)
  file(GLOB copies ${staged}/*.so*)
  copy_conda_licences(${prefix} ${copies})
endfunction()

# All that the installed program needs from Debian, but for the C library.
function(bundle_system qt_plugins qt_translations)
  set(plugins platforms/libqxcb platforms/libqoffscreen imageformats/libqsvg imageformats/libqjpeg imageformats/libqgif
      iconengines/libqsvgicon platforminputcontexts/libcomposeplatforminputcontextplugin
      platforminputcontexts/libibusplatforminputcontextplugin)
  foreach(plugin IN LISTS plugins)
    cmake_path(GET plugin PARENT_PATH kind)
    file(INSTALL ${qt_plugins}/${plugin}.so DESTINATION ${private_folder}/plugins/${kind} MESSAGE_NEVER)
  endforeach()

  file(GLOB modules ${staged}/libisogloss* ${staged}/plugins/*/*)
  file(GLOB present RELATIVE ${staged} ${staged}/*.so*)
  list(TRANSFORM present REPLACE "\\+" "[+]")
  file(GET_RUNTIME_DEPENDENCIES EXECUTABLES $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/bin/isogloss MODULES ${modules}
       RESOLVED_DEPENDENCIES_VAR libraries
       PRE_EXCLUDE_REGEXES ${present} ^ld-linux "^lib(c|m|mvec|dl|rt|pthread|resolv)\\.so")
  foreach(library IN LISTS libraries)
    cmake_path(GET library FILENAME name)
    file(REAL_PATH ${library} real)
    file(INSTALL ${real} DESTINATION ${private_folder} RENAME ${name} MESSAGE_NEVER)
    file(RPATH_REMOVE FILE ${staged}/${name})  # One of its own would hide the program's.
    string(REGEX REPLACE ^/usr "" unmerged ${real})  # dpkg knows it by one name or the other.
    list(APPEND paths ${real} ${unmerged})
  endforeach()

  file(GLOB voices /usr/lib/*/espeak-ng-data)
  file(INSTALL ${voices} DESTINATION ${data_folder} MESSAGE_NEVER)
  foreach(style Regular Italic Medium SemiBold Bold)
    file(INSTALL /usr/share/fonts/opentype/inter/Inter-${style}.otf DESTINATION ${data_folder}/fonts MESSAGE_NEVER)
  endforeach()
  file(GLOB translations ${qt_translations}/qtbase_*.qm)
  file(INSTALL ${translations} DESTINATION ${data_folder}/translations MESSAGE_NEVER)

  execute_process(COMMAND dpkg-query --search ${paths} COMMAND cut -d: -f1 OUTPUT_VARIABLE owners ERROR_QUIET)
  string(REGEX MATCHALL "[^\n]+" owners "${owners}")
  list(LENGTH owners owned)
  list(LENGTH libraries copied)
  if(owned LESS copied)
    message(FATAL_ERROR "Some libraries are not Debian's, so their licences are unknown. See: ldd build/bin/isogloss")
  endif()
  copy_debian_licences(${owners} espeak-ng-data fonts-inter qt6-translations-l10n)
  file(INSTALL /usr/share/common-licenses DESTINATION ${licence_folder}/debian MESSAGE_NEVER)
endfunction()
