/* The many-lane kernel, per lane. */
#include "keccak_lanes.h"
#include "probe.h"

#define CALLS 32

static lanes64 state[25];

static void run(void)
{
    for (int i = 0; i < CALLS; i++)
        keccak_permute_lanes(state);
}

const struct probe probes[] = {
    {.name = "lanes", .run = run, .items = CALLS * LANES64},
    {0},
};
