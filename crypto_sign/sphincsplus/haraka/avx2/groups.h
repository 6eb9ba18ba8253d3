/* Four states, on AES-NI. */
#ifndef GROUPS_H
#define GROUPS_H

#define GROUP_LANES 1
#define GROUPS      4

#include "groups_contract.h"

#endif
