/* A register holds the same block of GROUP_LANES states, and GROUPS registers are in flight. */
#ifndef GROUPS_H
#define GROUPS_H

#define GROUP_LANES 1
#define GROUPS      1

#endif
