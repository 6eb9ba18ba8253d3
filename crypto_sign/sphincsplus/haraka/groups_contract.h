/* What a back end's groups.h defines:
 *
 *     GROUP_LANES  a register holds the same block of this many states
 *     GROUPS       this many such groups are in flight, to hide the latency of an AES round */
#ifndef GROUPS_CONTRACT_H
#define GROUPS_CONTRACT_H

_Static_assert(GROUPS *GROUP_LANES <= 16, "the scheme is laid out for up to 16 lanes");

#endif
