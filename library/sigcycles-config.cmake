# find_package(sigcycles) gives the targets sigcycles::shared and sigcycles::static.
get_filename_component(_sigcycles_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
if(NOT TARGET sigcycles::shared)
  add_library(sigcycles::shared SHARED IMPORTED)
  add_library(sigcycles::static STATIC IMPORTED)
  set_target_properties(sigcycles::shared PROPERTIES
    IMPORTED_LOCATION "${_sigcycles_prefix}/lib/libsigcycles.so.0" IMPORTED_SONAME libsigcycles.so.0)
  set_target_properties(sigcycles::static PROPERTIES
    IMPORTED_LOCATION "${_sigcycles_prefix}/lib/libsigcycles.a")
  set_target_properties(sigcycles::shared sigcycles::static PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "${_sigcycles_prefix}/include")
endif()
unset(_sigcycles_prefix)
