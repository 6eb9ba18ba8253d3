/* Sixteen states, on VAES. */
#ifndef GROUPS_H
#define GROUPS_H

#define GROUP_LANES 4
#define GROUPS      4

#include "groups_contract.h"

#endif
