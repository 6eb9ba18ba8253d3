/* One state at a time. */
#ifndef GROUPS_H
#define GROUPS_H

#define GROUP_LANES 1
#define GROUPS      1

#include "groups_contract.h"

#endif
