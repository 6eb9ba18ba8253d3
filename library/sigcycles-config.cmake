# find_package(sigcycles) gives the targets sigcycles::shared and sigcycles::static.
include("${CMAKE_CURRENT_LIST_DIR}/sigcycles-targets.cmake")
